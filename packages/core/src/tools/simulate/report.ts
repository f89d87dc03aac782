/** Turns a simulation's sums into rates and intervals. */
import type { Sums } from './batch.js';
import { type Counted, lowestValues, type ValueSums } from './event-counts.js';
import type { Scenario, SimulationPlan } from './lineup.js';
import { type Interval, type Mean, meanOf, reachOf, tango, wilson, wilsonOfSeats } from './statistics.js';
import { filledTo, type Sum, zeros } from './sum.js';
import type { Extreme, Tally } from './tally.js';

/** How often somebody won. */
export interface Wins {
  /** The name of the player or the seat. */
  readonly name: string;
  /** The games won. A shared win counts for each winner. */
  readonly wins: number;
  /** Of the win rate, from 0 to 1. */
  readonly interval: Interval;
  /** The mean score, over the games that ended with scores. */
  readonly meanScore?: number;
}

/** How often an event comes with one value of its field. */
export interface Count {
  /** The field's value. It is null if no field is named, or the event lacks it. */
  readonly value: unknown;
  /** The mean number of such events in a game. */
  readonly perGame: number;
  /** Of `perGame`. */
  readonly interval: Interval;
  /** Where the event has a `seat`: how often the seats that had it in a game won that game. It shows a link, not a cause. */
  readonly winRate?: number;
  /** Of `winRate`. */
  readonly winRateInterval?: Interval;
}

/** One game, and how long it was. */
export interface GameOfLength {
  /** The seed that plays it again. */
  readonly seed: string;
  /** Its number of steps. */
  readonly steps: number;
}

/** The figures of one variant. */
export interface Figures {
  /** The games played, however they ended. */
  readonly games: number;
  /** The mean length, over all games. */
  readonly meanSteps: number;
  /** The players, in the order of the setup. Under rotation, each is followed from seat to seat. */
  readonly seats: readonly Wins[];
  /** Under rotation: each seat, whoever sat there. */
  readonly positions?: readonly Wins[];
  /** The finished games that nobody won. */
  readonly noWinner: number;
  /** The games that stopped at `maxSteps`, or where no allowed move was found. */
  readonly unfinished: number;
  /** Those of them, if there are any, in which sampling found no decision that `whyNot` allows. There may still be one. */
  readonly noneAllowed?: number;
  /** The games in which a law was broken. */
  readonly failed: number;
  /** The games, if there are any, in which optional moves were on offer, but only to bots without `outOfTurn`. */
  readonly optionalSkipped?: number;
  /** Where bots search: the share of those decisions at which no imagined game came to an end or an `evaluate`. */
  readonly searchSkipped?: number;
  /** A histogram of the games' lengths. */
  readonly lengths: readonly {
    /** The fewest steps in this bin. */
    readonly from: number;
    /** The most steps in it. */
    readonly to: number;
    /** The games of such a length. */
    readonly games: number;
  }[];
  /** The game with the fewest steps. */
  readonly shortest: GameOfLength;
  /** The game with the most steps. */
  readonly longest: GameOfLength;
  /** The game's `metrics`, each as one mean or one for each player. Failed games are left out, as they are of `counts`. */
  readonly metrics?: Readonly<Record<string, Mean | readonly Mean[]>>;
  /** For each `count` that was asked for, a row for each value. */
  readonly counts?: Readonly<Record<string, readonly Count[]>>;
  /** The counts whose field has more than 1,000 values. Only the lowest are listed. */
  readonly countsCutShort?: readonly string[];
}

/** The mean of the variant's figure less the other's, over pairs of games with one seed. With no pairs, its numbers are NaN, or null in JSON. */
export interface Shift {
  /** Above 0, the variant's figure is the higher. */
  readonly difference: number;
  /** Of `difference`. */
  readonly interval: Interval;
}

/** What `simulate` found. */
export interface SimulateReport extends Figures {
  /** Game `i`, from 0, had the seed `seed/i`. */
  readonly seed: string;
  /** With `with` or `withGame`: the same figures for the variant. */
  readonly variant?: Figures;
  /** With a variant: what it changes, over the pairs of games with one seed. */
  readonly paired?: {
    /** The pairs that these figures are of. */
    readonly games: number;
    /** The other pairs, of which a game failed or did not finish. */
    readonly leftOut: number;
    /** The change in a game's length. */
    readonly steps: Shift;
    /** The change in each player's win rate. */
    readonly seats: readonly (Shift & Pick<Wins, 'name'>)[];
    /** The change in each metric. */
    readonly metrics?: Readonly<Record<string, Shift | readonly Shift[]>>;
    /** The change in each count, per game. */
    readonly counts?: Readonly<Record<string, readonly (Shift & Pick<Count, 'value'>)[]>>;
  };
  /** The first ten games that failed. */
  readonly failures: Readonly<Sums['failures']>;
}

const BINS = 12;

/** A mean of the first tally. The others are those of the games behind a difference: they show how large a change can be. */
function meanIn(tallies: readonly Tally[], pick: (tally: Tally) => Sum, unit: number = 1): Mean {
  const sums = tallies.map(pick);
  return meanOf(sums[0]!, reachOf(sums, unit));
}

const shiftOf = ({ mean, interval }: Mean): Shift => ({ difference: mean, interval });

function countOf({ mean, interval: [low, high] }: Mean, sums: ValueSums | undefined): Omit<Count, 'value'> {
  const times = { perGame: mean, interval: [Math.max(0, low), high] as const };
  if (!sums?.seats.total) return times;
  const winRate = sums.wins.total / sums.seats.total;
  return { ...times, winRate, winRateInterval: wilsonOfSeats(winRate, sums.seats) };
}

/** The metrics and the counts of the first tally, if there are any, with each figure as these two functions make it. */
function measuresOf<OfMetric, OfValue>(
  tallies: readonly Tally[],
  counted: readonly Counted[],
  ofMetric: (mean: Mean) => OfMetric,
  ofValue: (mean: Mean, sums: ValueSums | undefined) => OfValue,
): { metrics?: Record<string, OfMetric | OfMetric[]>; counts?: Record<string, (OfValue & { value: unknown })[]> } {
  const { games, wins, metrics, counts } = tallies[0]!;
  const means = Object.entries(metrics).map(([key, { byPlayer, sums }]) => {
    const each = sums.map((_, player) => ofMetric(meanIn(tallies, (tally) => tally.metrics[key]!.sums[player]!)));
    return [JSON.parse(key), byPlayer ? each : each[0]];
  });
  const rows = counted.map(({ name, field }, at) => {
    const keys = field || games.measured === 0 ? lowestValues(counts[at]!).lowest.map(([key]) => key) : ['null'];
    const rowOf = (key: string): OfValue & { value: unknown } => {
      const times = (tally: Tally): Sum =>
        filledTo(tally.games.measured, tally.counts[at]!.sums[key]?.times ?? zeros());
      // An event that has not come yet may come to every seat at once.
      return { value: JSON.parse(key), ...ofValue(meanIn(tallies, times, wins.length), counts[at]!.sums[key]) };
    };
    return [name, keys.map(rowOf)];
  });
  return {
    ...(means.length > 0 && { metrics: Object.fromEntries(means) }),
    ...(rows.length > 0 && { counts: Object.fromEntries(rows) }),
  };
}

function histogram({ lengths, shortest, longest }: Tally): Figures['lengths'] {
  const first = shortest!.steps;
  const last = longest!.steps;
  const width = Math.ceil((last - first + 1) / BINS);
  const bins = Array.from({ length: Math.floor((last - first) / width) + 1 }, (_, bin) => ({
    from: first + bin * width,
    to: first + (bin + 1) * width - 1,
    games: 0,
  }));
  for (const [steps, games] of Object.entries(lengths))
    bins[Math.floor((Number(steps) - first) / width)]!.games += games;
  return bins;
}

function figuresOf({ game, setup }: Scenario, tally: Tally, { seed, rotate, counted = [] }: SimulationPlan): Figures {
  const cutShort = counted.filter((_, at) => lowestValues(tally.counts[at]!).cutShort).map(({ name }) => name);
  const { all: games, noWinner, unfinished, noneAllowed, failed, optionalSkipped } = tally.games;
  const winsOf = (name: string, { total }: Sum): Wins => ({ name, wins: total, interval: wilson(total, games) });
  const example = ({ game: number, steps }: Extreme): Figures['shortest'] => ({ seed: `${seed}/${number}`, steps });
  return {
    games,
    meanSteps: tally.steps.total / games,
    seats: game.seats(setup).map(({ name }, player) => {
      const score = tally.scores[player]!;
      return { ...winsOf(name, tally.wins[player]!), ...(score.games > 0 && { meanScore: score.total / score.games }) };
    }),
    ...(rotate && { positions: tally.seatWins.map((wins, seat) => winsOf(`seat ${seat}`, wins)) }),
    noWinner,
    unfinished,
    ...(noneAllowed > 0 && { noneAllowed }),
    failed,
    ...(optionalSkipped > 0 && { optionalSkipped }),
    ...(tally.searches.all > 0 && { searchSkipped: tally.searches.skipped / tally.searches.all }),
    lengths: histogram(tally),
    shortest: example(tally.shortest!),
    longest: example(tally.longest!),
    ...measuresOf([tally], counted, (mean) => mean, countOf),
    ...(cutShort.length > 0 && { countsCutShort: cutShort }),
  };
}

function changesOf(
  { paired, tallies }: Sums,
  figures: Figures,
  { counted = [] }: SimulationPlan,
): SimulateReport['paired'] {
  const games = paired.games.all;
  const unknown: Shift = { difference: NaN, interval: [NaN, NaN] };
  const winsOf = (wins: Sum): Shift => ({ difference: wins.total / games, interval: tango(filledTo(games, wins)) });
  return {
    games,
    leftOut: figures.games - games,
    steps: games > 0 ? shiftOf(meanIn([paired, ...tallies], ({ steps }) => steps)) : unknown,
    seats: figures.seats.map(({ name }, player) => ({ name, ...(games > 0 ? winsOf(paired.wins[player]!) : unknown) })),
    ...measuresOf([paired, ...tallies], counted, shiftOf, shiftOf),
  };
}

/** The report of at least one game. */
export function reportOf(scenarios: readonly Scenario[], sums: Sums, plan: SimulationPlan): SimulateReport {
  const [figures, variant] = scenarios.map((scenario, at) => figuresOf(scenario, sums.tallies[at]!, plan));
  return {
    seed: plan.seed,
    ...figures!,
    ...(variant && { variant, paired: changesOf(sums, figures!, plan) }),
    failures: sums.failures,
  };
}
