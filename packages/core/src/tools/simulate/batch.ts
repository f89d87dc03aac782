/** A simulation is cut into batches, which any thread or machine may play. Added up in order, they give one result. */
import type { Seating } from '../../bots/bots.js';
import type { Outcome } from '../../contract/choice.js';
import type { Metrics } from '../../laws/metrics-law.js';
import type { Failure } from '../failure.js';
import { type Counted, type GameCount, nameOfValue } from './event-counts.js';
import { confirmInPlace, type FastPlayer, fastPlayer } from './fast-player.js';
import type { GameResult } from './game-result.js';
import { HEARTBEAT } from './heartbeat.js';
import { type Lineup, lineupsOf, type Scenario, type SimulationPlan } from './lineup.js';
import { playPurely } from './play-purely.js';
import { addTally, countGame, countPair, emptyTally, type Tally } from './tally.js';

/** The games from `from` up to but not including `to`. */
export interface GameRange {
  readonly from: number;
  readonly to: number;
}

/** One game of a simulation. Its winners and scores are by player, whatever the rotation. */
export interface SimulatedGame extends Pick<GameResult, 'steps' | 'status'>, Outcome {
  /** Its number, from 0. */
  readonly game: number;
  /** Its own seed. */
  readonly seed: string;
  /** Whether it was played under the variant. */
  readonly variant: boolean;
  /** How many seats along the players were moved. */
  readonly rotation: number;

  /** The game's `metrics`, unless it has failed. */
  readonly metrics?: Metrics;
  /** For each count, how often the event came with each value. A value is given as JSON, unless it is a text that looks like no JSON. */
  readonly counts?: Readonly<Record<string, Readonly<Record<string, number>>>>;
  /** With `keep`: its record's text. */
  readonly record?: string | undefined;
}

/** What a batch, or a whole simulation, adds up to. */
export interface Sums {
  readonly tallies: readonly Tally[];
  /** Of the variant's numbers less the original's. */
  readonly paired: Tally;
  readonly failures: (Failure & Pick<SimulatedGame, 'seed' | 'variant'>)[];
}

/** A batch's result. */
export interface Batch extends Sums {
  readonly listed: readonly SimulatedGame[];
}

/** A fault usually fails thousands of games alike, so only the first few are kept. */
const MOST_FAILURES = 10;

/** The batches of a simulation. They depend on the number of games alone, so sums of fractions come out the same. */
export function* rangesOf(games: number): Generator<GameRange> {
  const size = Math.min(Math.ceil(games / 100), 10_000);
  for (let from = 0; from < games; from += size) yield { from, to: Math.min(games, from + size) };
}

/** The sums of no games. */
export function emptySums(scenarios: readonly Scenario[], { counted = [] }: SimulationPlan): Sums {
  const players = scenarios[0]!.game.seats(scenarios[0]!.setup).length;
  return {
    tallies: scenarios.map(() => emptyTally(players, counted.length)),
    paired: emptyTally(players, counted.length),
    failures: [],
  };
}

/** Adds the next batch to the sums. */
export function addBatch({ tallies, paired, failures }: Sums, batch: Sums): void {
  for (const [scenario, tally] of tallies.entries()) addTally(tally, batch.tallies[scenario]!);
  addTally(paired, batch.paired);
  failures.push(...batch.failures.slice(0, MOST_FAILURES - failures.length));
}

function outcomeByPlayer({ outcome }: GameResult, { players, seatOf }: Lineup): Outcome {
  const winners = (outcome?.winners ?? []).map((seat) => players[seat]!);
  return { winners, scores: outcome?.scores && seatOf.map((seat) => outcome.scores![seat]!) };
}

function measuredIn({ measured }: GameResult, counted: readonly Counted[]): Pick<SimulatedGame, 'metrics' | 'counts'> {
  if (!measured) return {};
  const timesOf = (count: GameCount): Record<string, number> =>
    Object.fromEntries([...count].map(([key, { times }]) => [nameOfValue(key), times]));
  const counts = Object.fromEntries(counted.map(({ name }, at) => [name, timesOf(measured.counts[at]!)]));
  const { metrics } = measured;
  return { ...(Object.keys(metrics).length > 0 && { metrics }), ...(counted.length > 0 && { counts }) };
}

/** How the players sit in one scenario and rotation, and the function that plays their games. */
interface ReadyLineup {
  readonly lineup: Lineup;
  readonly play: FastPlayer;
}

/** Further rotations are set up anew for each game, so that memory does not grow with the square of the seats. */
const KEPT_ROTATIONS = 32;

/** A function that plays batches. `heartbeat` always holds the step, the game and the variant that are being played. */
export function batchPlayer(
  scenarios: readonly Scenario[],
  bots: Seating,
  plan: SimulationPlan,
  heartbeat: Int32Array = new Int32Array(3),
): (range: GameRange) => Batch {
  const { list, counted = [] } = plan;
  const byRotation: ReadyLineup[][] = [];
  const lineups = scenarios.map((scenario) => lineupsOf(scenario, bots));
  const ready = (lineup: Lineup): ReadyLineup => ({ lineup, play: fastPlayer(lineup, plan, heartbeat) });

  return ({ from, to }) => {
    const sums = emptySums(scenarios, plan);
    const listed: SimulatedGame[] = [];
    const rotations = plan.rotate ? sums.tallies[0]!.wins.length : 1;
    const results: GameResult[] = [];
    for (let game = from; game < to; game++) {
      const seed = `${plan.seed}/${game}`;
      const rotation = game % rotations;
      const pair = byRotation[rotation] ?? lineups.map((lineupOf) => ready(lineupOf(rotation)));
      if (rotation < KEPT_ROTATIONS) byRotation[rotation] = pair;
      heartbeat[HEARTBEAT.game] = game;
      for (let index = 0; index < pair.length; index++) {
        heartbeat[HEARTBEAT.variant] = index;
        const { lineup, play } = pair[index]!;
        const fast = list === 'records' ? undefined : play(seed);
        if (fast && game === 0 && lineup.game.inPlace) confirmInPlace(lineup, seed, plan, heartbeat, fast);
        const slow = fast ? undefined : playPurely(lineup, seed, plan, heartbeat);
        const result = fast ?? slow!;
        results[index] = result;
        const variant = index > 0;
        countGame(sums.tallies[index]!, game, result, lineup);
        if (slow?.failure && sums.failures.length < MOST_FAILURES)
          sums.failures.push({ ...slow.failure(), seed, variant });
        if (!list) continue;
        const { steps, status } = result;
        const record = list === 'records' ? slow!.record() : undefined;
        listed.push({
          game,
          seed,
          variant,
          rotation,
          steps,
          status,
          ...outcomeByPlayer(result, lineup),
          ...measuredIn(result, counted),
          record,
        });
      }
      if (pair.length > 1) countPair(sums.paired, results[0]!, results[1]!, pair[0]!.lineup);
    }
    return { ...sums, listed };
  };
}
