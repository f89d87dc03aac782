import type { Game, GameTypes } from '../../contract/game.js';
import { assertCall, type KeysOf } from '../../contract/validate-call.js';
import { assertGame } from '../../contract/validate-game.js';
import { storableSetup } from '../../engine/parse-setup.js';
import { inputOf } from '../../engine/step.js';
import { refuseInput } from '../../problem/problem-error.js';
import { type OpenRecord, openText } from '../../replay/open-record.js';
import { replayChecked } from '../../replay/replay-checked.js';
import type { CheckOptions, FullCheckOptions } from './check-options.js';
import { type CheckPart, checkPart, type GameSoFar } from './check-part.js';
import { type CheckReport, CheckTally } from './check-report.js';
import { CHECK_DEFAULTS } from './one-run.js';

const OPTIONS: KeysOf<CheckOptions> = {
  setup: true,
  runs: true,
  seed: true,
  maxSteps: true,
  bots: true,
  from: true,
  against: true,
  bail: true,
  onProgress: true,
};

/** How many random runs make one part. */
export const RUNS_A_PART = 40;

/** There is a search for each so many runs, with a quarter of the steps that they could take. */
const RUNS_A_SEARCH = 200;

/** A record as a game to play on from. It throws if the record does not replay. */
export function gameSoFar(opened: OpenRecord): GameSoFar {
  const { newest, start, record } = opened;
  const steps = replayChecked(opened, record.failed ? { to: Math.max(record.failed.step - 1, 0) } : {});
  return { setup: storableSetup(newest, start.setup), script: Array.from(steps, ({ step }) => inputOf(step)) };
}

/** The parts of a check, in their order. Where the runs never end, each search is longer than the one before. */
export function* partsOfCheck({ runs, maxSteps }: FullCheckOptions, from: readonly GameSoFar[]): Generator<CheckPart> {
  const stepsFor = (some: number): number => Math.ceil((Math.min(some, RUNS_A_SEARCH) * maxSteps) / 4);
  for (let first = 0; first < runs; first += RUNS_A_PART) {
    yield { kind: 'runs', first, runs: Math.min(RUNS_A_PART, runs - first) };
    const index = first / RUNS_A_SEARCH;
    if (!Number.isInteger(index)) continue;
    const steps = stepsFor(runs - first) * (runs === Infinity ? index + 1 : 1);
    yield { kind: 'search', index, steps };
    for (const [at, game] of from.entries())
      yield { kind: 'search', index: index * from.length + at, steps: Math.ceil(steps / from.length), from: game };
  }
}

/**
 * Property-tests a game: plays random games and a guided search under the laws, and shrinks each game that breaks one.
 * Saving, bots and what shows the game are tried in some of the runs.
 * It throws if the setup, a record, or a bot's name or seat, is not valid.
 */
export function check<T extends GameTypes>(game: Game<T>, options?: NoInfer<CheckOptions<T>>): CheckReport;
export function check(game: Game, given: CheckOptions = {}): CheckReport {
  assertCall(game, given, OPTIONS);
  const { runs = CHECK_DEFAULTS.runs, maxSteps = CHECK_DEFAULTS.maxSteps, seed = '0', from = [] } = given;
  assertGame(game);
  if (given.against !== undefined) assertGame(given.against);
  if (!Number.isSafeInteger(runs) || runs < 1) refuseInput('runs must be a whole number from 1 up.');
  const options = { ...given, runs, maxSteps, seed };
  const tally = new CheckTally(game, options);
  for (const part of partsOfCheck(
    options,
    from.map((text) => gameSoFar(openText(game, text))),
  )) {
    tally.add(checkPart(game, options, part, tally.known));
    if (tally.isDone) break;
  }
  return tally.report(options.bots);
}
