import { isLeft, left, right } from 'fp-ts/lib/Either.js';
import type { Game, GameTypes, InputOf } from '../contract/game.js';
import { type Move, outcomeOf } from '../engine/choices.js';
import { scripted } from '../engine/dice.js';
import { CHANCE, chanceOf, type ChanceOptions, type Match, scriptOf, startParsed } from '../engine/match.js';
import { storableSetup } from '../engine/parse-setup.js';
import { badNext, lawOf } from '../laws/laws.js';
import { catchProblem } from '../problem/problem-error.js';
import { badInput, type OrProblem, type Problem } from '../problem/problem.js';
import { formatLine } from '../record/line-kinds.js';
import {
  formatFailedEnd,
  isStateDigestDue,
  type RecordDraft,
  writeCheckpoint,
  writeHeader,
} from '../record/write-record.js';
import type { Changing, NewVersion } from './new-versions.js';
import { NO_HISTORY, type UndoHistory } from './undo-history.js';

/** The key of a recording's record. Users get at it through `save` and `append`. */
export const RECORD: unique symbol = Symbol('record');

/** The key of the decisions that a recording could take back. */
export const UNDO: unique symbol = Symbol('undo');

/** The key of the versions that a recording has yet to change to. */
export const COMING: unique symbol = Symbol('coming');

/** A game in progress together with its record. It never changes: playing gives a new one. */
export interface Recording<T extends GameTypes = GameTypes> {
  /** The rules in use, which for an old record are a `previous` version. */
  readonly game: Game<T>;
  readonly match: Match<T>;
  readonly [RECORD]: RecordDraft;
  readonly [UNDO]: UndoHistory;
  readonly [COMING]: readonly NewVersion[];
}

/** How a recorded game starts. */
export type RecordingOptions<T extends GameTypes = GameTypes> = ChanceOptions & { readonly setup?: InputOf<T> };

/** The recording of a match whose record is `draft`. */
export function recordingOf({ game, match, coming }: Changing, draft: RecordDraft, history: UndoHistory): Recording {
  return Object.freeze({ game, match, [RECORD]: draft, [UNDO]: history, [COMING]: coming });
}

/** A recording's game, without its record. */
export function changingOf({ game, match, [COMING]: coming }: Recording): Changing {
  return { game, match, coming };
}

/** The same game with another record. */
export function withDraft(recording: Recording, draft: RecordDraft): Recording {
  return recordingOf(changingOf(recording), draft, recording[UNDO]);
}

/** The recording with a checkpoint as its last line. */
export function close(recording: Recording): Recording {
  const { step, state, next } = recording.match;
  return withDraft(recording, writeCheckpoint(recording[RECORD], { step, state, outcome: outcomeOf(next) }));
}

/** The recording with a digest for every step so far, and with one for its state if that is due. */
export function checkpoint(recording: Recording): Recording {
  const { step, next } = recording.match;
  const draft = recording[RECORD];
  if (isStateDigestDue(draft, step)) return close(recording);
  return withDraft(recording, writeCheckpoint(draft, { step, state: undefined, outcome: outcomeOf(next) }));
}

/** The record's text, closed by a checkpoint. */
export function save<T extends GameTypes>(recording: Recording<T>): string;
export function save(recording: Recording): string {
  return close(recording)[RECORD].text;
}

/** A recording at step 0. If a rule throws before that, the problem comes with the failed `record`. */
export function startRecording(game: Game, options: RecordingOptions): OrProblem<Recording> {
  const chance = chanceOf(options);
  if (isLeft(chance)) return chance;
  const setup = storableSetup(game, options.setup);
  if (isLeft(setup)) return setup;
  const header = catchProblem(() => writeHeader(game, setup.right, chance.right));
  if (isLeft(header)) return header;
  const draft = header.right;
  const match = startParsed(game, setup.right, chance.right);
  if (isLeft(match)) return left({ ...match.left, record: draft.text + formatFailedEnd(match.left) });
  const recording = recordingOf({ game, match: match.right, coming: [] }, draft, NO_HISTORY);
  const stuck = badNext(match.right);
  return stuck ? left(withFailedRecord(recording, stuck)) : right(recording);
}

/** A scripted game with its list cut to the first `keep` numbers (default: all), and `draws` added. */
export function changeDraws(
  recording: Recording,
  draws: readonly number[],
  keep: number = Infinity,
): OrProblem<Recording> {
  const chance = scriptOf(recording.match);
  if (!chance) return left(badInput('this game has a seed, so it takes no draws.'));
  const checked = chanceOf({ draws });
  if (isLeft(checked)) return checked;
  const kept = chance.script.slice(0, Math.max(keep, chance.used));
  const dropDraws = chance.script.length - kept.length || undefined;
  if (draws.length === 0 && !dropDraws) return right(recording);
  const match = Object.freeze({ ...recording.match, [CHANCE]: scripted(kept.concat(draws), chance.used) });
  const draft = recording[RECORD];
  const text = draft.text + formatLine({ draws, dropDraws });
  return right(withDraft({ ...recording, match }, { ...draft, text, closed: false }));
}

/** If the game is at fault, adds the failed `record` to the problem. */
export function withFailedRecord(before: Recording, problem: Problem, move?: Move): Problem {
  if (lawOf(problem) === undefined) return problem;
  return { ...problem, record: save(before) + formatFailedEnd(problem, move) };
}
