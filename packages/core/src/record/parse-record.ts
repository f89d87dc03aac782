import type { JsonObject } from '../json/json.js';
import { type Line, linesOf } from '../json/text-lines.js';
import { quote } from '../problem/format-problem.js';
import { refuse, refuseInput } from '../problem/problem-error.js';
import { badInput, type Problem } from '../problem/problem.js';
import { DIGEST_LENGTH } from './digest.js';
import { NOT_JSON, parseJsonLine, pastLimits } from './json-lines.js';
import {
  type Checkpoint,
  type DecisionLine,
  type Failed,
  FORMAT,
  FORMAT_WITH_CHANCE,
  FORMAT_WITH_NEW_VERSIONS,
  type Header,
  type KnownLine,
  misspeltKeyIn,
  type NewVersionLine,
  recognise,
} from './line-kinds.js';
import { parseSeatedLine, type Seated } from './seated-line.js';

/** Something read from a record, with the number of its line. */
export type OnLine<Fields> = Fields & { readonly line: number };

/** What a record says, before any rule has run. */
export interface ParsedRecord {
  header: OnLine<Header>;
  draws: number[];
  decisions: OnLine<DecisionLine>[];
  /** One that an undo has cut short has no chain. A `stateDigest` that no longer counts is left out. */
  checkpoints: OnLine<Omit<Checkpoint, 'chain'> & { readonly chain?: string }>[];
  newVersions: OnLine<NewVersionLine>[];
  /** A line that format 1 skips, and that format 2 would read as a change of rules. */
  skippedNewVersion?: number;
  /**
   * How many decisions were undone, and the lines that no longer count for that: the undos, and what they took back.
   * The last undo went back to step `backTo`, and `upTo` is the furthest step that any took back, or -1.
   */
  undone: { count: number; lines: number[]; backTo: number; upTo: number };
  /** The last step that has a digest. */
  checked: number;
  /** The step at which the record ends, if its last line says so. */
  end?: number | undefined;
  /** The failure, if it is the last line. One that play went on from is history. */
  failed?: OnLine<Failed> | undefined;
  /** The line of the latest failure, whether or not play went on from it. */
  lastFailure?: number;
  /** The players that the last such line seats. */
  seated?: Seated | undefined;
  /** The number of the last line, if it was cut off while being written. */
  torn?: number;
  /** The first key that is skipped, though it looks like a known one. */
  misspelling?: Problem | undefined;
}

function parseHeader(first: Line | undefined): OnLine<Header> {
  if (!first) refuseInput('not a turnlog record: it is empty.');
  const { line, text } = first;
  const fields = parseJsonLine(text);
  if (typeof fields === 'string' && fields !== NOT_JSON) refuseInput(fields, { line });
  if (typeof fields !== 'string' && 'events' in fields) refuseInput('this is an event log, not a record.', { line });
  if (typeof fields === 'string' || !('turnlog' in fields)) {
    refuseInput(`not a turnlog record: its first line must be one JSON object, {"turnlog":${FORMAT},…}.`, { line });
  }
  const format = fields.turnlog;
  if (typeof format === 'number' && format > FORMAT_WITH_CHANCE) refuse({ kind: 'newerFormat', format, line });
  if (format !== FORMAT && format !== FORMAT_WITH_NEW_VERSIONS && format !== FORMAT_WITH_CHANCE)
    refuseInput(`unknown record format ${quote(format)}.`, { line });
  const known = recognise(fields);
  if (typeof known === 'string') refuseInput(known, { line });
  // In an older format the key is somebody's own field.
  const chance = format === FORMAT_WITH_CHANCE ? fields.chance : undefined;
  if (chance !== undefined && (chance !== 'chacha20' || fields.seed === undefined))
    refuseInput('"chance" must be "chacha20", in a game that has a "seed".', { line });
  return { ...(known!.fields as Header), chance, line };
}

/** Takes the last decision off the record, with the digests from its step on. */
function applyUndo(record: ParsedRecord, step: number, line: number): string | undefined {
  const { checkpoints, undone } = record;
  const decision = record.decisions.pop();
  if (!decision || step === 0 || (decision.step ?? step) !== step)
    return `step ${step} cannot be undone: it is not that of the last decision.`;
  if (step <= (record.newVersions.at(-1)?.after ?? 0))
    return `step ${step} cannot be undone: the rules have changed since.`;
  undone.count++;
  undone.backTo = step - 1;
  undone.upTo = Math.max(undone.upTo, record.checked, step);
  undone.lines.push(decision.line, line);
  while (record.checked >= step) {
    const { digests, line: at } = checkpoints.pop()!;
    record.checked = checkpoints.at(-1)?.through ?? 0;
    undone.lines.push(at);
    if (record.checked >= step - 1) continue;
    checkpoints.push({
      through: step - 1,
      digests: digests.slice(0, (step - 1 - record.checked) * DIGEST_LENGTH),
      line: at,
    });
    record.checked = step - 1;
  }
  return undefined;
}

function addNewVersion(record: ParsedRecord, change: OnLine<NewVersionLine>): string | undefined {
  const { checkpoints, checked } = record;
  if (change.after !== checked || checkpoints.length === 0)
    return `a new version must follow a checkpoint through step ${change.after}.`;
  record.newVersions.push(change);
  return undefined;
}

/** Mending a failure may change every state before it, and a new version gives the state of its step another shape. */
function withoutOutdatedStates(record: ParsedRecord): ParsedRecord {
  const changeAfter = new Map(record.newVersions.map(({ after, line }) => [after, line]));
  const checkpoints = record.checkpoints.map((checkpoint) => {
    const outdatedBy = Math.max(record.lastFailure ?? 0, changeAfter.get(checkpoint.through) ?? 0);
    return checkpoint.line < outdatedBy ? { ...checkpoint, stateDigest: undefined } : checkpoint;
  });
  return { ...record, checkpoints };
}

/** Adds a line to the record, or says why it cannot stand here. */
function addLine(record: ParsedRecord, { kind, fields }: KnownLine, line: number): string | undefined {
  record.end = undefined;
  record.failed = undefined;
  switch (kind) {
    case 'turnlog':
      return 'a second header. A file holds one game.';
    case 'decision':
      record.decisions.push({ line, step: fields.step, seat: fields.seat, decision: fields.decision });
      return undefined;
    case 'draws':
      if (record.header.seed !== undefined) return 'a game has a seed or draws, not both.';
      if ((fields.dropDraws ?? 0) > record.draws.length) return '"dropDraws" is more than the list holds.';
      record.draws.length -= fields.dropDraws ?? 0;
      for (const value of fields.draws) record.draws.push(value);
      return undefined;
    case 'through': {
      const length = (fields.through - record.checked) * DIGEST_LENGTH;
      // A recording that has been saved, and is then appended to, repeats the digests of the checkpoint that `save` wrote.
      const saved = record.checkpoints.at(-1)?.digests ?? '';
      const repeats =
        length >= 0 && fields.digests.length === saved.length + length && fields.digests.startsWith(saved);
      const digests = repeats ? fields.digests.slice(saved.length) : fields.digests;
      if (digests.length !== length) {
        return `this checkpoint must hold the digests of steps ${record.checked + 1} to ${fields.through}. It is damaged, or a line before it is missing.`;
      }
      record.checkpoints.push({ ...fields, digests, line });
      record.checked = fields.through;
      record.end = fields.through;
      return undefined;
    }
    case 'undoneStep':
      return applyUndo(record, fields.undoneStep, line);
    case 'newVersion':
      return addNewVersion(record, { ...fields, line });
    case 'failed':
      if (fields.failed.step < record.checked) return 'the failure comes before the last checkpoint.';
      record.failed = { ...fields.failed, line };
      record.lastFailure = line;
      record.end = fields.failed.step;
      return undefined;
  }
}

/** Reads a record's text, skipping the lines and fields that it does not know. */
export function parseRecord(whole: string): ParsedRecord {
  const lines = linesOf(whole);
  const header = parseHeader(lines.next().value as Line | undefined);
  const tooMuch = pastLimits(whole);
  if (tooMuch) refuse(tooMuch);

  const record: ParsedRecord = {
    header,
    draws: [],
    decisions: [],
    checkpoints: [],
    newVersions: [],
    checked: 0,
    undone: { count: 0, lines: [], backTo: 0, upTo: -1 },
  };
  const noteMisspelling = (fields: JsonObject, line: number): void => {
    const misspelling = record.misspelling ? undefined : misspeltKeyIn(fields);
    if (misspelling) record.misspelling = badInput(misspelling, { line });
  };
  noteMisspelling({ ...header }, header.line);
  for (const { line, text, ended } of lines) {
    const fields = parseJsonLine(text);
    if (fields === NOT_JSON && !ended) return withoutOutdatedStates({ ...record, torn: line });
    const known = typeof fields === 'string' ? fields : recognise(fields, record.header.turnlog);
    const fault = typeof known === 'object' ? addLine(record, known, line) : known;
    if (fault) refuseInput(fault, { line });
    noteMisspelling(fields as JsonObject, line);
    if (known) continue;
    record.seated = parseSeatedLine(fields as JsonObject) ?? record.seated;
    if ('newVersion' in (fields as JsonObject)) record.skippedNewVersion ??= line;
  }
  return withoutOutdatedStates(record);
}

/** What was left out in reading a record, and should be told. */
export function warningsOf({ misspelling, torn }: ParsedRecord): Problem[] {
  const cutOff =
    torn && badInput('the last line was cut off while it was being written, and is left out.', { line: torn });
  return [...(misspelling ? [misspelling] : []), ...(cutOff ? [cutOff] : [])];
}
