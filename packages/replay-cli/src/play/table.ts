/** What the people at one keyboard may do now, however they are asked. */
import { isLeft, left, right } from 'fp-ts/lib/Either.js';
import {
  asksSealed,
  choicesOf,
  labelledOptions,
  type Match,
  type Move,
  parseMove,
  promptsFor,
  seatToMove,
} from '#core/engine';
import { canUndo, type Recording, takeBack, takeText } from '#core/live';
import { badInput, catchProblem, type OrProblem, problemOf } from '#core/problem';

/** The game that the terminal plays. Its recording has only the text that the file lacks. */
export interface Session {
  recording: Recording;
}

/** Gives the text that the file lacks, and forgets it. */
export function drain(session: Session): string {
  const { text, rest } = takeText(session.recording);
  session.recording = rest;
  return text;
}

/** A game that waits for a person. */
export interface Table {
  readonly recording: Recording;
  /** The seats that no bot plays. */
  readonly people: readonly number[];
}

/** A move, or the seat that takes its last one back. */
export type Action = Move | { readonly undo: number };

/** The word for an undo. A decision with this label comes first. */
export const UNDO = 'undo';

/** Whether this text is that word. */
export const isUndo = (typed: string): boolean => new RegExp(`^\\s*${UNDO}[\\s,;]*$`, 'i').test(typed);

/** The undo of the person who decided last, or why there is none. */
export function undoAt({ recording, people }: Table): OrProblem<{ undo: number }> {
  const { next, step } = recording.match;
  const seat = people.find((person) => canUndo(recording, person)) ?? seatToMove(next)!;
  const problem = problemOf(() => takeBack(recording, seat));
  return problem ? left({ ...problem, step: step + 1 }) : right({ undo: seat });
}

/** What a person means by a line of text. */
export function parseAction(table: Table, typed: string): OrProblem<Action> {
  const { game, match } = table.recording;
  const move = catchProblem(() => parseMove(game, match, typed));
  if (isLeft(move)) return isUndo(typed) ? undoAt(table) : move;
  const { seat } = move.right;
  if (table.people.includes(seat)) return move;
  return left(badInput(`a bot plays for ${match.seats[seat]!.name}.`, { step: match.step + 1 }));
}

/** Whom it asks, and what. */
export function questionFor(match: Match, seat: number): string {
  const { name } = match.seats[seat]!;
  const prompt = promptsFor(match.next, seat)[0];
  return prompt ? `${name}, your decision. ${prompt}` : `${name}, your decision`;
}

/** The people who may move now, in turn or out of it. */
export function peopleWhoMayMove({ recording, people }: Table): number[] {
  return people.filter((seat) => choicesOf(recording.match.next, seat).length > 0);
}

/** Whether there is more to do than for one person to pick a plain decision in turn. */
export function hasMoreThanList(table: Table): boolean {
  const { game, match } = table.recording;
  return (
    peopleWhoMayMove(table).length > 1 ||
    promptsFor(match.next, seatToMove(match.next)!).length > 0 ||
    labelledOptions(game, match).some(({ form, optional }) => optional || form !== undefined)
  );
}

/** Whether the answer must be kept from another person at the keyboard. */
export const isSecret = ({ recording, people }: Table): boolean => people.length > 1 && asksSealed(recording.match);
