import { isLeft } from 'fp-ts/lib/Either.js';
import type { AnyGame, Game } from '../../contract/game.js';
import { assertCall, type KeysOf } from '../../contract/validate-call.js';
import { CHANCE, startParsed } from '../../engine/match.js';
import { refuse, refuseInput, unwrap } from '../../problem/problem-error.js';
import { botsFor, type Seating } from '../../session/bots.js';
import { differentGames, lastVersionOf, type OpenRecord, openText, versionsOf } from '../../session/open-record.js';
import type { ReadLimits } from '../../session/recorded-moves.js';
import { recordedOutcome } from '../../session/replay-lenient.js';
import { replayToEnd } from '../../session/replay-strict.js';
import { carryOver } from '../carry-over.js';
import { applyVariant, type Variant } from '../variant.js';
import { type Side, sideOfRecord } from './compared-game.js';
import { compare, type CompareOptions, type DiffReport } from './first-difference.js';
import { type EventLog, isEventLog, parseEventLog, sideOfEventLog } from './parse-event-log.js';

/** How two games are compared. */
export type DiffOptions = CompareOptions & Pick<ReadLimits, 'maxSteps'>;

/** A variant to compare a game with. */
export interface VariantOptions extends Variant, DiffOptions {
  /** Let bots go on where the recorded decisions stop fitting. */
  readonly auto?: boolean | undefined;
  /** The bots that go on, by seat. Naming any implies `auto`. Default: each seat's usual one. They may be of any types, as the variant may. */
  readonly bots?: Readonly<Record<number, string | ((...args: never[]) => unknown)>> | undefined;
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

/** The report in place if the records' digests confirm it, and else the one from pure steps. */
function confirmed(reportOf: (inPlace: boolean) => DiffReport): DiffReport {
  const report = reportOf(true);
  const differs = [report.ends.a, report.ends.b].some((end) => (end.divergesAt ?? end.stateChangedAt) !== undefined);
  return differs ? reportOf(false) : report;
}

/** Compares two records or event logs, which must be of one game. */
export function diffGames(a: OpenRecord | EventLog, b: OpenRecord | EventLog, options: DiffOptions): DiffReport {
  const problem = 'game' in a && 'game' in b && differentGames(a.game, b.game);
  if (problem) refuse(problem);
  const sideOf = (one: OpenRecord | EventLog, inPlace: boolean): Side =>
    'game' in one
      ? sideOfRecord(one, { maxSteps: options.maxSteps, checkDigests: true, inPlace })
      : sideOfEventLog(one);
  return confirmed((inPlace) => compare(sideOf(a, inPlace), sideOf(b, inPlace), options));
}

/** The record under a variant. Its last version gives way to the other rules, and its earlier ones to those that they keep. */
function underVariant(opened: OpenRecord, variant: Variant): OpenRecord {
  const others = variant.withGame ? versionsOf(variant.withGame as Game) : [];
  const versions = [{ game: opened.game, setup: opened.start.setup, after: 0 }, ...opened.coming];
  const [first, ...coming] = versions.map(({ game, setup, after }, at) => {
    const isLast = at === opened.coming.length;
    const withGame = isLast ? variant.withGame : others.find(({ version }) => version === game.version);
    const varied = applyVariant(game, setup, { ...variant, withGame });
    // An earlier version may lack the setting.
    return isLeft(varied) && !isLast ? { game, setup, after } : { ...unwrap(varied), after };
  });
  const { game, setup } = first!;
  return { ...opened, game, coming, start: unwrap(startParsed(game, setup, opened.start[CHANCE])) };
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
  const kept = [opened, ...opened.coming].slice(0, -1).map((earlier) => earlier.game.version);
  const carried = game.version > lastVersionOf(opened).game.version && carryOver(opened, game, setup, kept);
  // A record with no last checkpoint must be played to know whether it ends.
  const played = record.end === undefined ? replayToEnd(opened, { maxSteps }) : undefined;
  const finished = played
    ? !played.problem && played.position.next.kind === 'over'
    : recordedOutcome(record) !== undefined;
  return confirmed((inPlace) => {
    const recorded = sideOfRecord(opened, { maxSteps, checkDigests: true, inPlace });
    const varied = sideOfRecord(other, { ...carried, maxSteps, checkDigests: false, bots, finished });
    return compare(recorded, varied, options, { states: options.withGame !== undefined, aligned });
  });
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
  const open = (text: string): OpenRecord => unwrap(openText(game as Game, text));
  if (typeof b !== 'string') return diffVariant(open(a), b);
  const read = (text: string): OpenRecord | EventLog => (isEventLog(text) ? unwrap(parseEventLog(text)) : open(text));
  return diffGames(read(a), read(b), options);
}
