/** A simulation is cut into batches, which any thread or machine may play. Added up in order, they give one result. */
import { copy, sameJson } from '../../json/json.js';
import type { Seating } from '../../session/bots.js';
import type { Failure } from '../failure.js';
import { HEARTBEAT } from './heartbeat.js';
import { type Lineup, lineupOf, type Scenario } from './lineup.js';
import { type GameResult, quickPlayer, recordedGame } from './play-one-game.js';
import {
  addPaired,
  addTally,
  countGame,
  countPair,
  emptyPaired,
  emptyTally,
  type Paired,
  type Tally,
} from './tally.js';

/** What is simulated, apart from its rules and bots. */
export interface SimulationPlan {
  readonly seed: string;
  readonly rotate: boolean;
  readonly maxSteps: number;
  /** Whether each game is listed, and whether with its record. */
  readonly list?: 'results' | 'records' | undefined;
}

/** The games from `from` up to but not including `to`. */
export interface GameRange {
  readonly from: number;
  readonly to: number;
}

/** One game of a simulation. Its winners and scores are by player, whatever the rotation. */
export interface SimulatedGame {
  readonly game: number;
  readonly seed: string;
  readonly variant: boolean;
  readonly rotation: number;
  readonly steps: number;
  readonly status: GameResult['status'];
  readonly winners: readonly number[];
  readonly scores?: readonly number[] | undefined;
  readonly record?: string | undefined;
}

/** What a batch, or a whole simulation, adds up to. */
export interface Sums {
  readonly tallies: readonly Tally[];
  readonly paired: Paired;
  readonly failures: (Failure & { readonly seed: string; readonly variant: boolean })[];
}

/** A batch's result. */
export interface Batch extends Sums {
  readonly listed: readonly SimulatedGame[];
}

/** A fault usually fails thousands of games alike, so only the first few are kept. */
const MOST_FAILURES = 10;

/** A bot that changes its view does so in most games, so only the first few are searched for that. */
const GUARDED_GAMES = 10;

/** The batches of a simulation. They depend on the number of games alone, so sums of fractions come out the same. */
export function* rangesOf(games: number): Generator<GameRange> {
  const size = Math.min(Math.ceil(games / 100), 10_000);
  for (let from = 0; from < games; from += size) yield { from, to: Math.min(games, from + size) };
}

/** The sums of no games. */
export function emptySums(scenarios: readonly Scenario[]): Sums {
  const players = scenarios[0]!.game.seats(scenarios[0]!.setup).length;
  return { tallies: scenarios.map(() => emptyTally(players)), paired: emptyPaired(players), failures: [] };
}

/** Adds the next batch to the sums. */
export function addBatch({ tallies, paired, failures }: Sums, batch: Sums): void {
  for (const [scenario, tally] of tallies.entries()) addTally(tally, batch.tallies[scenario]!);
  addPaired(paired, batch.paired);
  failures.push(...batch.failures.slice(0, MOST_FAILURES - failures.length));
}

function byPlayer({ outcome }: GameResult, { players }: Lineup): Pick<SimulatedGame, 'winners' | 'scores'> {
  const winners = (outcome?.winners ?? []).map((seat) => players[seat]!);
  return { winners, scores: outcome?.scores && players.map((_, player) => outcome.scores![players.indexOf(player)]!) };
}

/** For each scenario: how the players sit in one rotation, and the function that plays its games. */
interface Tables {
  readonly lineups: readonly Lineup[];
  readonly players: readonly ReturnType<typeof quickPlayer>[];
}

/** A function that plays batches. `heartbeat` always holds the step, the game and the variant that are being played. */
export function batchPlayer(
  scenarios: readonly Scenario[],
  bots: Seating,
  plan: SimulationPlan,
  heartbeat: Int32Array = new Int32Array(3),
): (range: GameRange) => Batch {
  // V8 reads frozen arrays slowly, which cost Monopoly 8 % of its speed. So the games get a copy of the setup that
  // is not frozen, and if a faulty rule changes it, they are played again on the real one, where that rule throws.
  const lent: (readonly [unknown, unknown])[] = [];
  const thaw = (setup: unknown): unknown => lent[lent.push([setup, copy(setup)]) - 1]![1];
  const tablesOn = (lend: typeof thaw): ((rotation: number) => Tables) => {
    const made: Tables[] = [];
    return (rotation) => {
      if (made[rotation]) return made[rotation];
      const lineups = scenarios.map((scenario) => lineupOf(scenario, bots, rotation));
      const players = lineups.map((lineup) =>
        quickPlayer({ ...lineup, setup: lend(lineup.setup) }, plan.maxSteps, heartbeat),
      );
      return (made[rotation] = { lineups, players });
    };
  };
  let thawed = tablesOn(thaw);
  return (range) => {
    const batch = playGames(scenarios, thawed, plan, range, heartbeat);
    if (lent.every(([setup, copied]) => sameJson(setup, copied))) return batch;
    lent.length = 0;
    thawed = tablesOn(thaw);
    return playGames(
      scenarios,
      tablesOn((setup) => setup),
      plan,
      range,
      heartbeat,
    );
  };
}

function playGames(
  scenarios: readonly Scenario[],
  tablesOf: (rotation: number) => Tables,
  plan: SimulationPlan,
  { from, to }: GameRange,
  heartbeat: Int32Array,
): Batch {
  const { maxSteps, list } = plan;
  const sums = emptySums(scenarios);
  const listed: SimulatedGame[] = [];
  const rotations = plan.rotate ? sums.tallies[0]!.wins.length : 1;
  const results: GameResult[] = [];

  for (let game = from; game < to; game++) {
    const seed = `${plan.seed}/${game}`;
    const rotation = game % rotations;
    const { lineups, players } = tablesOf(rotation);
    heartbeat[HEARTBEAT.game] = game;
    for (let scenario = 0; scenario < scenarios.length; scenario++) {
      heartbeat[HEARTBEAT.variant] = scenario;
      const lineup = lineups[scenario]!;
      const result = (results[scenario] = players[scenario]!(seed, game < GUARDED_GAMES));
      countGame(sums.tallies[scenario]!, game, result, lineup);
      const wanted = list === 'records' || (result.status === 'failed' && sums.failures.length < MOST_FAILURES);
      const again = wanted ? recordedGame(lineup, seed, maxSteps, heartbeat) : undefined;
      const variant = scenario > 0;
      if (again?.law !== undefined && sums.failures.length < MOST_FAILURES)
        sums.failures.push({ ...again, seed, variant });
      if (!list) continue;
      const record = list === 'records' ? again?.record : undefined;
      listed.push({
        game,
        seed,
        variant,
        rotation,
        steps: result.steps,
        status: result.status,
        ...byPlayer(result, lineup),
        record,
      });
    }
    if (scenarios.length > 1) countPair(sums.paired, results, lineups);
  }
  return { ...sums, listed };
}
