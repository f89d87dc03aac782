/** What the people at one keyboard may do now, however they are asked. */
import { isLeft, left, right } from 'fp-ts/lib/Either.js';
import type { Game } from '#core/contract';
import { badInput, catchProblem, formatProblem, type OrProblem, type Problem } from '#core/problem';
import {
  labelledOptions,
  type Move,
  type MatchOnScreen,
  promptsFor,
  readMove,
  seatToMove,
  type SeatView,
  type Table,
} from '#core/screen';

/** The people at the keyboard, while the game waits for one of them. */
export interface People {
  /** The rules in use. */
  readonly game: Game;
  /** What they know together. */
  readonly position: MatchOnScreen;
  /** Each one's table and what it has told last, by seat. */
  readonly places: ReadonlyMap<number, { readonly table: Table; readonly seen: SeatView }>;
}

/** A move, or the seat that takes its last one back. `place` is where it was read. */
export type Action = (Move | { readonly undo: number }) & { readonly place?: Pick<Problem, 'file' | 'line'> };

/** The word for an undo. A decision with this label comes first. */
export const UNDO = 'undo';

/** Whether this text is that word. */
export const isUndo = (typed: string): boolean => new RegExp(`^\\s*${UNDO}[\\s,;]*$`, 'i').test(typed);

/** The first person whom the game waits for. */
export const firstAsked = ({ position }: People): number => seatToMove(position.next)!;

/** What a person has been told. */
export const seenBy = ({ places }: People, seat: number): SeatView => places.get(seat)!.seen;

/** The person who may take a decision back. */
export const undoerOf = ({ places }: People): number | undefined =>
  [...places].find(([, { seen }]) => seen.canUndo)?.[0];

/** Sends an action to its person's table. */
export function act({ places }: People, action: Action): Promise<OrProblem<void>> {
  return 'undo' in action
    ? places.get(action.undo)!.table.undo()
    : places.get(action.seat)!.table.move(action.decision);
}

/** Where nobody may undo, the reason. A table gives it only when it is tried. */
export async function whyNoUndo(people: People): Promise<string> {
  const tried = await act(people, { undo: firstAsked(people) });
  return isLeft(tried) ? formatProblem(tried.left) : '';
}

/** What a person means by a line of text. */
export function parseAction(people: People, typed: string): OrProblem<Action> {
  const { game, position, places } = people;
  const move = catchProblem(() => readMove(game, position, typed));
  if (!isLeft(move)) return move;
  if (isUndo(typed)) return right({ undo: undoerOf(people) ?? firstAsked(people) });
  const other = move.left.kind === 'wrongSeat' && !places.has(move.left.seat) && position.seats[move.left.seat];
  return other ? left(badInput(`a bot plays for ${other.name}.`, { step: position.step + 1 })) : move;
}

/** Whom it asks, and what. */
export function questionFor({ position }: People, seat: number): string {
  const { name } = position.seats[seat]!;
  const prompt = promptsFor(position.next, seat)[0];
  return prompt ? `${name}, your decision. ${prompt}` : `${name}, your decision`;
}

/** Whether each of several people has a view that the others may not see. */
export const haveOwnViews = ({ game, places }: People): boolean => places.size > 1 && game.view !== undefined;

/** The people who may ask for the keyboard. With views of their own that is everyone, since who has a move may be a secret. */
export function peopleWhoMayMove(people: People): number[] {
  return [...people.places].flatMap(([seat, { seen }]) =>
    haveOwnViews(people) || seen.choices.length > 0 ? seat : [],
  );
}

/** Whether there is more to do than for one person to pick a plain decision in turn. */
export function hasMoreThanList(people: People): boolean {
  const { game, position } = people;
  return (
    peopleWhoMayMove(people).length > 1 ||
    promptsFor(position.next, firstAsked(people)).length > 0 ||
    labelledOptions(game, position).some(({ form, optional }) => optional || form !== undefined)
  );
}

/** Whether the answer must be kept from another person at the keyboard. */
export const isSecret = (people: People): boolean =>
  people.places.size > 1 && seenBy(people, firstAsked(people)).sealed === true;
