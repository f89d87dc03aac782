import type { AnyGame, Game } from '../../contract/game.js';
import { CHANCE, startParsed } from '../../engine/match.js';
import { ProblemError, unwrap } from '../../problem/problem-error.js';
import { badInput } from '../../problem/problem.js';
import { botsFor, type Seating } from '../../session/bots.js';
import { differentGames, type OpenRecord, openText } from '../../session/open-record.js';
import { recordedOutcome } from '../../session/replay-lenient.js';
import { verifyOpened } from '../../session/verify.js';
import { applyVariant, type Variant } from '../variant.js';
import { compare, type CompareOptions, type DiffReport } from './compare.js';
import { isEventLog, sideOfEventLog } from './event-log.js';
import { type Side, sideOfRecord } from './side.js';

/** How two games are compared. */
export interface DiffOptions extends CompareOptions {
  /** How many steps a game may take past its last decision. Default: 2,000,000. */
  readonly maxSteps?: number | undefined;
}

/** The variant's rules may have other types than the record's, so its bots may have any. */
type AnyBot = (...args: never[]) => unknown;

/** A variant to compare a game with. */
export interface VariantOptions extends Variant, DiffOptions {
  /** Let bots go on where the recorded decisions stop fitting. */
  readonly auto?: boolean | undefined;
  /** The bots that go on, by seat. Naming any implies `auto`. Default: each seat's usual one. */
  readonly bots?: Readonly<Record<number, string | AnyBot>> | undefined;
}

/** Compares two sides, which must be of one game. */
export function diffSides(a: Side, b: Side, options: DiffOptions): DiffReport {
  const problem = differentGames(a.origin?.game, b.origin?.game);
  if (problem) throw new ProblemError(problem);
  return compare(a, b, options);
}

/** Compares a record with itself under a variant: the same seed, and the same decisions. */
export function diffVariant(opened: OpenRecord, options: VariantOptions, aligned: boolean = true): DiffReport {
  if (!options?.with && !options?.withGame) throw new ProblemError(badInput('a variant needs "with" or "withGame".'));
  const { record } = opened;
  const { maxSteps } = options;
  const { game, setup } = unwrap(applyVariant(opened.game, opened.start.setup, options));
  const start = unwrap(startParsed(game, setup, opened.start[CHANCE]));
  const bots =
    options.auto || options.bots ? botsFor(game, start.seats, options.bots as Seating | undefined) : undefined;
  // A record with no last checkpoint must be played to know whether it ends.
  const finished =
    record.end === undefined ? verifyOpened(opened, { maxSteps }).finished : recordedOutcome(record) !== undefined;
  const recorded = sideOfRecord(opened, { maxSteps, checkDigests: true });
  const varied = sideOfRecord({ game, record, start }, { maxSteps, checkDigests: false, bots, finished });
  return compare(recorded, varied, options, { states: options.withGame !== undefined, aligned });
}

/**
 * Compares two records or event logs, or a record with itself under a variant.
 * It throws if a text cannot be read, or the variant is not valid.
 */
export function diff(game: AnyGame, a: string, b: string, options?: DiffOptions): DiffReport;
export function diff(game: AnyGame, record: string, variant: VariantOptions): DiffReport;
export function diff(game: AnyGame, a: string, b: string | VariantOptions, options: DiffOptions = {}): DiffReport {
  const open = (text: string): OpenRecord => unwrap(openText(game as Game, text));
  if (typeof b !== 'string') return diffVariant(open(a), b);
  const sideOf = (text: string): Side =>
    isEventLog(text)
      ? unwrap(sideOfEventLog(text))
      : sideOfRecord(open(text), { maxSteps: options.maxSteps, checkDigests: true });
  return diffSides(sideOf(a), sideOf(b), options);
}
