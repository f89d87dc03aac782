/** Puts a record's text together from the steps of a game. */
import type { Outcome } from '../contract/choice.js';
import type { Game } from '../contract/game.js';
import type { Move } from '../engine/choices.js';
import type { Chance, Scripted, Seeded } from '../engine/dice.js';
import type { Step } from '../engine/step.js';
import type { JsonObject } from '../json/json.js';
import { causeOfFailure } from '../problem/format-problem.js';
import { lawOf, leakOf } from '../problem/law-names.js';
import type { Problem } from '../problem/problem.js';
import { DIGEST_LENGTH, digestHeader, digestState, digestStep, formatChain } from './digest.js';
import { parseJsonLine } from './json-lines.js';
import {
  FORMAT,
  FORMAT_WITH_CHANCE,
  FORMAT_WITH_NEW_VERSIONS,
  formatLine,
  type Header,
  type NewVersionLine,
} from './line-kinds.js';
import type { Seated } from './seated-line.js';

/** A record while it is being written. */
export interface RecordDraft {
  readonly text: string;
  readonly chain: number;
  /** The digests of the steps since the last checkpoint. */
  readonly digests: string;
  /** Whether the last line says where the record ends, as a checkpoint does. */
  readonly closed: boolean;
  /** Whether the text that it was loaded from lacks its last line end, which the next `append` must make up for. */
  readonly lacksLineEnd?: boolean | undefined;
  /** Whether lines of the text that it was loaded from are left out, so that nothing may be appended to that text. */
  readonly cutShort?: boolean | undefined;
  /** The players that it notes. */
  readonly seated?: Seated | undefined;
  /** The last state that has a digest: its step, and its length as text. */
  readonly lastState?: { readonly step: number; readonly length: number } | undefined;
}

/** The most steps between two checkpoints. */
export const CHECKPOINT_EVERY = 4096;

/** Hashing this many characters of a state takes about as long as playing and recording the simplest step. */
const CHARACTERS_A_STEP = 1024;

/** A state of up to this many characters is hashed in less time than it takes to store a move. */
const SMALL_STATE = 4096;

/** Whether a digest of the state would cost no more than the steps since the last one did, going by that state's length. */
export function isStateDigestDue({ lastState }: RecordDraft, step: number): boolean {
  return !lastState || lastState.length <= SMALL_STATE + (step - lastState.step) * CHARACTERS_A_STEP;
}

/** The header, and a scripted game's draws. */
export function writeHeader(
  { name, version }: Pick<Game, 'name' | 'version'>,
  setup: unknown,
  chance: Chance,
  unknown?: JsonObject,
): RecordDraft {
  const { seed, generator, script: draws }: Partial<Seeded & Scripted> = chance;
  const format = generator === 'chacha20' ? { turnlog: FORMAT_WITH_CHANCE, chance: generator } : { turnlog: FORMAT };
  const header: Header = { ...format, game: name, version, seed, setup };
  const text = formatLine(header, unknown) + (draws?.length ? formatLine({ draws }) : '');
  return { text, chain: digestHeader(header), digests: '', closed: false };
}

/** What a checkpoint says of the game. Where the state is not at hand, it gets no digest. */
type CheckpointFacts = { readonly step: number; readonly state: unknown; readonly outcome?: Outcome | undefined };

/** The record with a checkpoint as its last line. `step` is the last one that was written. */
export function writeCheckpoint(draft: RecordDraft, { step, state, outcome }: CheckpointFacts): RecordDraft {
  const { text, chain, digests, closed, lastState } = draft;
  const owesState = state !== undefined && lastState !== undefined && lastState.step !== step;
  if (closed && digests === '' && !owesState) return draft;
  const digested = state === undefined ? undefined : digestState(state);
  const line = formatLine({
    through: step,
    digests,
    chain: formatChain(chain),
    stateDigest: digested?.digest,
    outcome,
  });
  const newest = digested ? { step, length: digested.length } : lastState;
  return { ...draft, text: text + line, digests: '', closed: true, lastState: newest };
}

/** The record with one more step, which has led to `state`, and a checkpoint if one is due. */
export function writeStep(before: RecordDraft, step: Step, state: unknown, unknown?: JsonObject): RecordDraft {
  const { seat, decision } = step;
  const { digest, chain } = digestStep(step, before.chain);
  const text =
    seat === undefined ? before.text : before.text + formatLine({ step: step.step, seat, decision }, unknown);
  const closed = before.closed && seat === undefined;
  const { lacksLineEnd, cutShort, seated, lastState } = before;
  // A spread here would take a tenth of a long game's time.
  const after = {
    text,
    chain,
    digests: before.digests + digest,
    closed,
    lacksLineEnd,
    cutShort,
    seated,
    lastState,
  } satisfies Record<keyof RecordDraft, unknown>;
  const due = step.outcome !== undefined || after.digests.length >= CHECKPOINT_EVERY * DIGEST_LENGTH;
  return due ? writeCheckpoint(after, { ...step, state }) : after;
}

/** The record with the steps after `back`, up to `last`, taken back. `chain` is what it was before them. */
export function writeUndo(draft: RecordDraft, back: CheckpointFacts, last: number, chain: number): RecordDraft {
  const digests = draft.digests.slice(0, Math.max(0, draft.digests.length - (last - back.step) * DIGEST_LENGTH));
  const text = draft.text + formatLine({ undoneStep: back.step + 1 });
  return writeCheckpoint({ ...draft, text, chain, digests, closed: false }, back);
}

/** A whole, closed record with a change of version at its end. Of all that was there, only the header's format changes. */
export function writeNewVersion(draft: RecordDraft, change: NewVersionLine): RecordDraft {
  const cut = draft.text.indexOf('\n');
  const old = parseJsonLine(draft.text.slice(0, cut)) as JsonObject;
  const header = { ...old, turnlog: Math.max(old.turnlog as number, FORMAT_WITH_NEW_VERSIONS) };
  return { ...draft, text: JSON.stringify(header) + draft.text.slice(cut) + formatLine(change), closed: false };
}

/** A checkpoint's line with another digest of the state, or with none. */
export function withStateDigest(checkpoint: string, stateDigest: string | undefined): string {
  return JSON.stringify({ ...(parseJsonLine(checkpoint) as JsonObject), stateDigest });
}

const LONGEST_CAUSE = 1000;

/** The lines that end a failed record. The failing step gets its move but no digest, so it plays once it is mended. */
export function formatFailedEnd(problem: Problem, move?: Move): string {
  const step = problem.step!;
  const leak = leakOf(problem);
  const decision = move ? formatLine({ step, seat: move.seat, decision: move.decision }) : '';
  const cause = causeOfFailure(problem).slice(0, LONGEST_CAUSE);
  return decision + formatLine({ failed: { step, law: lawOf(problem)!, cause, ...(leak && { twin: leak.change }) } });
}

/** The closed record of these steps. With `states`, one for each step from 0, its checkpoints have their digests. */
export function formatRecord(
  game: Game,
  setup: unknown,
  chance: Chance,
  steps: readonly Step[],
  states: readonly unknown[] = [],
): string {
  const header = writeHeader(game, setup, chance);
  const draft = steps.reduce((before, step) => writeStep(before, step, states[step.step]), header);
  return writeCheckpoint(draft, { step: steps.length, state: states[steps.length] }).text;
}
