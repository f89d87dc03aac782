import { type Either, isLeft, left, right } from 'fp-ts/lib/Either.js';
import type { Game, GameTypes, InputOf } from '../contract/game.js';
import { scripted } from '../engine/dice.js';
import { CHANCE, chanceOf, type ChanceOptions, type Match, startParsed, takeStep } from '../engine/match.js';
import { storableSetup } from '../engine/parse-setup.js';
import { type Move, outcomeOf, type Step } from '../engine/rules.js';
import { badNext, lawOf } from '../laws/laws.js';
import { catchProblem } from '../problem/problem-error.js';
import { badInput, type Problem } from '../problem/problem.js';
import { formatLine } from '../record/line-kinds.js';
import { formatFailedEnd, type RecordDraft, writeCheckpoint, writeHeader, writeStep } from '../record/write-record.js';

/** The key of a recording's record. Users get at it through `save` and `append`. */
export const RECORD: unique symbol = Symbol('record');

/** A game in progress together with its record. It never changes: playing gives a new one. */
export interface Recording<T extends GameTypes = GameTypes> {
  /** The rules in use, which for an old record are a `previous` version. */
  readonly game: Game<T>;
  readonly match: Match<T>;
  readonly [RECORD]: RecordDraft;
}

/** How a recorded game starts. */
export type RecordingOptions<T extends GameTypes> = ChanceOptions & { readonly setup?: InputOf<T> };

/** The recording of a match whose record is `draft`. */
export function recordingOf<T extends GameTypes>(game: Game<T>, match: Match<T>, draft: RecordDraft): Recording<T> {
  return Object.freeze({ game, match, [RECORD]: draft });
}

function withLine<T extends GameTypes>(recording: Recording<T>, line: string, closed: boolean): Recording<T> {
  const draft = recording[RECORD];
  return recordingOf(recording.game, recording.match, { ...draft, text: draft.text + line, closed });
}

/** The recording with a checkpoint as its last line. */
export function close<T extends GameTypes>(recording: Recording<T>): Recording<T> {
  const { game, match } = recording;
  return recordingOf(game, match, writeCheckpoint(recording[RECORD], match.step, outcomeOf(match.next)));
}

/** The record's text, closed by a checkpoint. */
export function save<T extends GameTypes>(recording: Recording<T>): string {
  return close(recording)[RECORD].text;
}

/** The text so far, and the recording without it, for callers who store it elsewhere. */
export function drain<T extends GameTypes>(recording: Recording<T>): [text: string, rest: Recording<T>] {
  const draft = recording[RECORD];
  return [draft.text, recordingOf(recording.game, recording.match, { ...draft, text: '' })];
}

/** A recording at step 0. If a rule throws before that, the problem comes with the failed `record`. */
export function startRecording<T extends GameTypes>(
  game: Game<T>,
  options: RecordingOptions<T>,
): Either<Problem, Recording<T>> {
  const chance = chanceOf(options);
  if (isLeft(chance)) return chance;
  const setup = storableSetup(game, options.setup);
  if (isLeft(setup)) return setup;
  const header = catchProblem(() => writeHeader(game, setup.right, options));
  if (isLeft(header)) return header;
  const draft = header.right;
  const match = startParsed(game, setup.right, chance.right);
  if (isLeft(match)) return left({ ...match.left, record: draft.text + formatFailedEnd(match.left) });
  const recording = recordingOf(game, match.right, draft);
  const stuck = badNext(match.right);
  return stuck ? left(withFailedRecord(recording, stuck)) : right(recording);
}

/** A scripted game with its list cut to the first `keep` numbers (default: all), and `draws` added. */
export function changeDraws<T extends GameTypes>(
  recording: Recording<T>,
  draws: readonly number[],
  keep: number = Infinity,
): Either<Problem, Recording<T>> {
  const chance = recording.match[CHANCE];
  if (!('script' in chance)) return left(badInput('this game has a seed, so it takes no draws.'));
  const checked = chanceOf({ draws });
  if (isLeft(checked)) return checked;
  const kept = chance.script.slice(0, Math.max(keep, chance.used));
  const dropDraws = chance.script.length - kept.length || undefined;
  if (draws.length === 0 && !dropDraws) return right(recording);
  const match = Object.freeze({ ...recording.match, [CHANCE]: scripted(kept.concat(draws), chance.used) });
  return right(withLine({ ...recording, match }, formatLine({ draws, dropDraws }), false));
}

/** Takes one step and records it. If the game is at fault, the problem comes with the failed `record`. */
export function recordStep<T extends GameTypes>(
  recording: Recording<T>,
  move?: Move<T>,
): Either<Problem, { recording: Recording<T>; step: Step<T> }> {
  const { game } = recording;
  const taken = takeStep(game, recording.match, move);
  if (isLeft(taken)) return left(withFailedRecord(recording, taken.left, move));
  const { match, step } = taken.right;
  const stuck = badNext(match);
  if (stuck) return left(withFailedRecord(recording, stuck, move));

  const draft = catchProblem(() => writeStep(recording[RECORD], step));
  if (isLeft(draft)) return left({ ...draft.left, step: step.step });
  return right({ recording: recordingOf(game, match, draft.right), step });
}

/** If the game is at fault, adds the failed `record` to the problem. */
export function withFailedRecord<T extends GameTypes>(before: Recording<T>, problem: Problem, move?: Move<T>): Problem {
  if (lawOf(problem) === undefined) return problem;
  return { ...problem, record: save(before) + formatFailedEnd(problem, move) };
}
