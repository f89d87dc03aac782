/** The kinds of line in a record. docs/record-format.md describes them. */
import leven from 'leven';
import type { Outcome } from '../contract/choice.js';
import { isJsonObject, type JsonObject } from '../json/json.js';
import { quote } from '../problem/format-problem.js';
import { refuseInput } from '../problem/problem-error.js';
import { limitPassed } from './json-lines.js';

/** The format of a record that needs nothing newer. It is also the version of the generator and the digests. */
export const FORMAT = 1;

/** The format of a record whose rules change on the way. */
export const FORMAT_WITH_NEW_VERSIONS = 2;

/** The format of a record that names its generator. It is the newest. */
export const FORMAT_WITH_CHANCE = 3;

/** The first line. A scripted game has no seed. */
export interface Header {
  readonly turnlog: number;
  readonly game: string;
  readonly version: number;
  readonly seed?: string | undefined;
  /** The generator of a long seed. Without it, the seed has seedrandom's. */
  readonly chance?: 'chacha20' | undefined;
  readonly setup?: unknown;
}

/** A decision. One written by hand may leave out the step and the seat. */
export interface DecisionLine {
  readonly step?: number | undefined;
  readonly seat?: number | undefined;
  readonly decision: unknown;
}

/** The digests of the steps since the checkpoint before, and the chain over the whole game so far. */
export interface Checkpoint {
  readonly through: number;
  readonly digests: string;
  readonly chain: string;
  readonly stateDigest?: string | undefined;
  readonly outcome?: Outcome | undefined;
}

/** The step at which a game failed, and the law that it broke. */
export interface Failed {
  readonly step: number;
  readonly law: string;
  /** What was wrong, as a sentence, for where a replay cannot show it again. */
  readonly cause?: unknown;
  /** For a secret that was given away: the change that makes the twin. */
  readonly twin?: unknown;
}

/** A change to a scripted game's list: `dropDraws` numbers come off its end, then `draws` go on. */
interface DrawsLine {
  readonly draws: readonly number[];
  readonly dropDraws?: number | undefined;
}

/** Takes back the last decision, which was made at this step, and all that came after it. */
interface UndoLine {
  readonly undoneStep: number;
}

/** After this step, as soon as no rule waits, the game goes on under this version. A name or setup that stays is left out. */
export interface NewVersionLine {
  readonly newVersion: number;
  readonly after: number;
  readonly game?: string | undefined;
  readonly setup?: unknown;
}

interface LineKinds {
  turnlog: Header;
  decision: DecisionLine;
  through: Checkpoint;
  failed: { readonly failed: Failed };
  draws: DrawsLine;
  undoneStep: UndoLine;
  newVersion: NewVersionLine;
}

const DRAWS_A_LINE = 100_000;

/**
 * A line as it is stored, with its line end. `unknown` fields are those kept from a record that is being rewritten.
 * A long list of draws takes several lines. Any other line that no reader would take throws a `ProblemError`.
 */
export function formatLine(line: LineKinds[keyof LineKinds], unknown?: JsonObject): string {
  if ('draws' in line && line.draws.length > DRAWS_A_LINE) {
    let lines = formatLine({ ...line, draws: line.draws.slice(0, DRAWS_A_LINE) }, unknown);
    for (let at = DRAWS_A_LINE; at < line.draws.length; at += DRAWS_A_LINE)
      lines += formatLine({ draws: line.draws.slice(at, at + DRAWS_A_LINE) });
    return lines;
  }
  const text = JSON.stringify(unknown ? { ...line, ...unknown } : line);
  const fault = limitPassed(text);
  if (fault) refuseInput(`cannot record the ${'turnlog' in line ? 'setup' : 'step'}, as ${fault}`);
  return `${text}\n`;
}

type Shape = readonly [fits: (value: unknown) => boolean, wanted: string];

const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) >= 0;
const count: Shape = [isCount, 'a whole number'];
const string: Shape = [(value) => typeof value === 'string', 'a string, in quotes'];
const optional = ([fits, wanted]: Shape): Shape => [(value) => value === undefined || fits(value), wanted];

/** Each kind of line is known by the key that it is listed under here. */
const SHAPES: { readonly [Kind in keyof LineKinds]: Readonly<Record<string, Shape>> } = {
  turnlog: { turnlog: count, game: string, version: count, seed: optional(string) },
  decision: { step: optional(count), seat: optional(count) },
  through: {
    through: count,
    digests: string,
    chain: [(value) => typeof value === 'string' && /^[01][\da-f]{13}$/.test(value), '14 hexadecimal digits'],
    stateDigest: optional(string),
    outcome: optional([
      (value) => isJsonObject(value) && [value.winners, value.scores ?? []].every(Array.isArray),
      '{"winners":[…]}',
    ]),
  },
  failed: {
    failed: [
      (value) => isJsonObject(value) && isCount(value.step) && typeof value.law === 'string',
      '{"step":…,"law":…}',
    ],
  },
  draws: {
    draws: [(value) => Array.isArray(value) && value.every(Number.isSafeInteger), 'a list of whole numbers'],
    dropDraws: optional(count),
  },
  undoneStep: { undoneStep: count },
  newVersion: { newVersion: count, after: count, game: optional(string) },
};

const KINDS = Object.keys(SHAPES) as (keyof LineKinds)[];

/** The kind of a line, if this format knows it. */
export function kindOf(fields: JsonObject, format: number = FORMAT_WITH_CHANCE): keyof LineKinds | undefined {
  const kind = KINDS.find((key) => key in fields);
  return kind === 'newVersion' && format < FORMAT_WITH_NEW_VERSIONS ? undefined : kind;
}

function keysOf(kind: keyof LineKinds, fields: JsonObject): string[] {
  const keys = [kind, ...Object.keys(SHAPES[kind])];
  if (kind === 'turnlog' || kind === 'newVersion') keys.push('setup');
  if (fields.turnlog === FORMAT_WITH_CHANCE) keys.push('chance');
  return keys;
}

/** The fields of a line that this format does not know. For a line of no known kind, that is the line itself. */
export function unknownFields(fields: JsonObject, format?: number): JsonObject {
  const kind = kindOf(fields, format);
  if (!kind) return fields;
  const known = keysOf(kind, fields);
  return Object.fromEntries(Object.entries(fields).filter(([key]) => !known.includes(key)));
}

const sortedLetters = (word: string): string => word.split('').sort().join('');

/** Whether two words differ by one letter at most, or by two that have changed places. Letter case does not count. */
function isSlipFor(key: string, known: string): boolean {
  const typed = key.toLowerCase();
  const meant = known.toLowerCase();
  const distance = leven(typed, meant, { maxDistance: 3 });
  return distance < 2 || (distance === 2 && sortedLetters(typed) === sortedLetters(meant));
}

/** Unknown keys are skipped. This says so of one that looks like a slip for a key that its line lacks. */
export function misspeltKeyIn(fields: JsonObject): string | undefined {
  const kind = kindOf(fields);
  const known: string[] = kind ? keysOf(kind, fields) : KINDS;
  for (const key of Object.keys(fields)) {
    if (known.includes(key)) continue;
    const meant = known.find((one) => !(one in fields) && isSlipFor(key, one));
    if (meant) return `${quote(key)} is not known, and is skipped. Did you mean "${meant}"?`;
  }
  return undefined;
}

/** A line with its kind. */
export type KnownLine = { [Kind in keyof LineKinds]: { kind: Kind; fields: LineKinds[Kind] } }[keyof LineKinds];

/** The line with its kind, or what is wrong with it, or nothing if it is of no known kind. */
export function recognise(fields: JsonObject, format: number = FORMAT): KnownLine | string | undefined {
  const kind = kindOf(fields, format);
  if (!kind) return undefined;
  for (const [field, [fits, wanted]] of Object.entries(SHAPES[kind])) {
    if (!fits(fields[field])) return `"${field}" must be ${wanted}.`;
  }
  return { kind, fields } as unknown as KnownLine;
}
