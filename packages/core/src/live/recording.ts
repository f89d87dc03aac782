/** A match together with its record. Recording a game is a fold over its steps. */
import type { Game, GameTypes, InputOf } from '../contract/game.js';
import { type Move, outcomeOf } from '../engine/choices.js';
import { scripted } from '../engine/dice.js';
import {
  CHANCE,
  chanceOf,
  type ChanceOptions,
  gameOf,
  type Match,
  scriptOf,
  startMatch,
  withFields,
} from '../engine/match.js';
import { storableSetup } from '../engine/parse-setup.js';
import { moveOf, type Transition } from '../engine/step.js';
import { atLevel, brokenAtStart, brokenByStep } from '../laws/law.js';
import { BUILT_IN_LAWS } from '../laws/laws.js';
import { assertUpgraded } from '../laws/own-laws.js';
import { lawOf } from '../problem/law-names.js';
import { atPlace, problemIn, refuse, refuseInput } from '../problem/problem-error.js';
import type { Problem } from '../problem/problem.js';
import { formatLine } from '../record/line-kinds.js';
import {
  formatFailedEnd,
  isStateDigestDue,
  type RecordDraft,
  writeCheckpoint,
  writeHeader,
  writeStep,
} from '../record/write-record.js';
import { afterStep, NO_HISTORY, type UndoHistory } from './undo-history.js';

/** The key of a recording's record. */
export const RECORD: unique symbol = Symbol('record');
/** The key of the decisions that it could take back. */
export const UNDO: unique symbol = Symbol('undo');
/** The key of the steps of the call that made it. */
export const LAST_STEPS: unique symbol = Symbol('last steps');

/** A game in progress together with its record. It never changes: playing gives a new one. */
export interface Recording<T extends GameTypes = GameTypes> {
  /** The rules in use, which for an old record are a `previous` version. */
  readonly game: Game<T>;
  /** Where the game stands. */
  readonly match: Match<T>;
  readonly [RECORD]: RecordDraft;
  readonly [UNDO]: UndoHistory;
  /** What `stepsFor` tells from. */
  readonly [LAST_STEPS]: readonly Transition[];
}

/** How a recorded game starts. */
export type RecordingOptions<T extends GameTypes = GameTypes> = ChanceOptions & { readonly setup?: InputOf<T> };

/** The recording of a match whose record is `draft`. */
export function recordingOf(
  match: Match,
  draft: RecordDraft,
  history: UndoHistory,
  lastSteps: readonly Transition[] = [],
): Recording {
  return Object.freeze({ game: gameOf(match), match, [RECORD]: draft, [UNDO]: history, [LAST_STEPS]: lastSteps });
}

/** The same game with another record. */
export function withDraft(recording: Recording, draft: RecordDraft): Recording {
  return recordingOf(recording.match, draft, recording[UNDO]);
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

/** The record's text so far, and the recording without it: for a caller who keeps the text, and wants only what is added. */
export function takeText(recording: Recording): { text: string; rest: Recording } {
  const draft = recording[RECORD];
  return { text: draft.text, rest: withDraft(recording, { ...draft, text: '' }) };
}

/** Throws the problem of the step after this recording. If the game is at fault, it gets the failed `record`. */
export function refuseWithRecord(before: Recording, problem: Problem, move?: Move): never {
  if (lawOf(problem) === undefined) refuse(problem);
  return refuse({ ...problem, record: save(before) + formatFailedEnd(problem, move) });
}

/** A recording at step 0. If a rule throws before that, the problem comes with the failed `record`. */
export function startRecording(game: Game, options: RecordingOptions): Recording {
  const chance = chanceOf(options);
  const setup = storableSetup(game, options.setup);
  const draft = writeHeader(game, setup, chance);
  let match: Match;
  try {
    match = startMatch(game, setup, chance);
  } catch (error) {
    const problem = problemIn(error);
    refuse({ ...problem, record: draft.text + formatFailedEnd(problem) });
  }
  const recording = recordingOf(match, draft, NO_HISTORY);
  const problem = brokenAtStart(LAWS_OF_PLAY, match);
  return problem ? refuseWithRecord(recording, problem) : recording;
}

const LAWS_OF_PLAY = atLevel(BUILT_IN_LAWS, 'play');

/** The recording with one more step. It throws if no game can go on from there. */
export function recordStep(recording: Recording, transition: Transition): Recording {
  const { step, after } = transition;
  const problem = brokenByStep(LAWS_OF_PLAY, transition);
  if (problem) refuseWithRecord(recording, problem, moveOf(step));
  if (step.newVersion !== undefined) assertUpgraded(after);
  const before = recording[RECORD];
  const draft = atPlace({ step: step.step }, () => writeStep(before, step, after.state));
  return recordingOf(after, draft, afterStep(recording[UNDO], transition, before.chain));
}

/** A scripted game with its list cut to the first `keep` numbers (default: all), and `draws` added. */
export function changeDraws(recording: Recording, draws: readonly number[], keep: number = Infinity): Recording {
  const chance = scriptOf(recording.match) ?? refuseInput('this game has a seed, so it takes no draws.');
  chanceOf({ draws });
  const kept = chance.script.slice(0, Math.max(keep, chance.used));
  const dropDraws = chance.script.length - kept.length || undefined;
  if (draws.length === 0 && !dropDraws) return recording;
  const match = withFields(recording.match, { [CHANCE]: scripted(kept.concat(draws), chance.used) });
  const draft = recording[RECORD];
  const text = draft.text + formatLine({ draws, dropDraws });
  return recordingOf(match, { ...draft, text, closed: false }, recording[UNDO]);
}
