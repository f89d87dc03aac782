import { botsFor, type Seating } from '../../bots/bots.js';
import type { AnyGame, Game } from '../../contract/game.js';
import { assertCall, type KeysOf } from '../../contract/validate-call.js';
import { CHANCE, startMatch } from '../../engine/match.js';
import { withVersions } from '../../engine/new-versions.js';
import { refuseInput, unlessProblem } from '../../problem/problem-error.js';
import {
  assertSameGame,
  lastVersionOf,
  type OpenRecord,
  openText,
  versionsIn,
  versionsOf,
} from '../../replay/open-record.js';
import { type ReadLimits, recordedOutcome } from '../../replay/play-decisions.js';
import { replayToEnd } from '../../replay/replay-checked.js';
import { carryOver } from '../carry-over.js';
import { applyVariant, type Variant } from '../variant.js';
import { type Side, sideOfRecord } from './compared-game.js';
import { compare, type CompareOptions, type DiffReport } from './first-difference.js';
import { type EventLog, isEventLog, parseEventLog, sideOfEventLog } from './parse-event-log.js';

type AnyBot = (...args: never[]) => unknown;

/** How two games are compared. */
export type DiffOptions = CompareOptions & Pick<ReadLimits, 'maxSteps'>;

/** A variant to compare a game with. */
export interface VariantOptions extends Variant, DiffOptions {
  /** Let bots go on where the recorded decisions stop fitting. */
  readonly auto?: boolean | undefined;
  /** The bots that go on, by seat. Naming any implies `auto`. Default: each seat's usual one. They may be of any types, as the variant may. */
  readonly bots?:
    | Readonly<Record<number, string | AnyBot | { readonly decide: AnyBot; readonly outOfTurn?: AnyBot | undefined }>>
    | undefined;
}

const DIFF_OPTIONS: KeysOf<DiffOptions> = { ignore: true, context: true, maxSteps: true };

/** The options that a variant may have. */
export const VARIANT_OPTIONS: KeysOf<VariantOptions> = {
  ...DIFF_OPTIONS,
  with: true,
  withGame: true,
  auto: true,
  bots: true,
};

/** Compares two records or event logs, which must be of one game. */
export function diffGames(a: OpenRecord | EventLog, b: OpenRecord | EventLog, options: DiffOptions): DiffReport {
  if ('record' in a && 'record' in b) assertSameGame(a.newest, b.newest);
  const sideOf = (one: OpenRecord | EventLog): Side =>
    'record' in one ? sideOfRecord(one, { maxSteps: options.maxSteps, checkDigests: true }) : sideOfEventLog(one);
  return compare(sideOf(a), sideOf(b), options);
}

/** The record under a variant. Its last version gives way to the other rules, and its earlier ones to those that they keep. */
function underVariant(opened: OpenRecord, variant: Variant): OpenRecord {
  const others = variant.withGame ? versionsOf(variant.withGame as Game) : [];
  const versions = versionsIn(opened);
  const [first, ...coming] = versions.map((version) => {
    const { game, setup, after } = version;
    if (version === versions.at(-1)) return { ...applyVariant(game, setup, variant), after };
    const withGame = others.find((other) => other.version === game.version);
    // An earlier version may lack the setting.
    return { ...version, ...unlessProblem(() => applyVariant(game, setup, { ...variant, withGame })) };
  });
  return { ...opened, start: withVersions(startMatch(first!.game, first!.setup, opened.start[CHANCE]), coming) };
}

/** Compares a record with itself under a variant: the same seed, and the same decisions. */
export function diffVariant(opened: OpenRecord, options: VariantOptions, aligned: boolean = true): DiffReport {
  if (!options?.with && !options?.withGame) refuseInput('a variant needs "with" or "withGame".');
  const { record } = opened;
  const { maxSteps } = options;
  const other = underVariant(opened, options);
  const { game, setup } = lastVersionOf(other);
  const bots =
    options.auto || options.bots ? botsFor(game, game.seats(setup), options.bots as Seating | undefined) : undefined;
  const kept = versionsIn(opened)
    .slice(0, -1)
    .map((earlier) => earlier.game.version);
  const carried = game.version > lastVersionOf(opened).game.version && carryOver(opened, game, setup, kept);
  // A record with no last checkpoint must be played to know whether it ends.
  const played = record.end === undefined ? replayToEnd(opened, { maxSteps }) : undefined;
  const finished = played
    ? !played.problem && played.match.next.kind === 'over'
    : recordedOutcome(record) !== undefined;
  const recorded = sideOfRecord(opened, { maxSteps, checkDigests: true });
  const varied = sideOfRecord(other, { ...carried, maxSteps, checkDigests: false, bots, finished });
  return compare(recorded, varied, options, { states: options.withGame !== undefined, aligned });
}

/**
 * Compares two records or event logs, or a record with itself under a variant.
 * It throws if a text cannot be read, or the variant is not valid.
 */
export function diff(game: AnyGame, a: string, b: string, options?: DiffOptions): DiffReport;
export function diff(game: AnyGame, record: string, variant: VariantOptions): DiffReport;
export function diff(game: AnyGame, a: string, b: string | VariantOptions, options: DiffOptions = {}): DiffReport {
  if (typeof b === 'string') assertCall(game, options, DIFF_OPTIONS);
  else assertCall(game, b, VARIANT_OPTIONS);
  const open = (text: string): OpenRecord => openText(game as Game, text);
  if (typeof b !== 'string') return diffVariant(open(a), b);
  const read = (text: string): OpenRecord | EventLog => (isEventLog(text) ? parseEventLog(text) : open(text));
  return diffGames(read(a), read(b), options);
}
