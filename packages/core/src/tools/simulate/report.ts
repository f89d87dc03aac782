/** Turns a simulation's sums into rates and intervals. */
import type { Sums } from './batch.js';
import { type Counted, lowestValues, type ValueSums } from './event-counts.js';
import type { Scenario, SimulationPlan } from './lineup.js';
import type { Measures } from './measures.js';
import { type Interval, type Mean, meanOf, type Moments, wilson } from './statistics.js';
import type { Extreme, Tally } from './tally.js';

/** How often somebody won. The interval is Wilson's, of the win rate. */
export interface Wins {
  readonly name: string;
  readonly wins: number;
  readonly interval: Interval;
  /** Over the games that ended with scores. */
  readonly meanScore?: number;
}

/** How often an event comes with one value of its field. The value is null if no field is named, or the event lacks it. */
export interface Count {
  readonly value: unknown;
  readonly perGame: number;
  readonly interval: Interval;
  /** Where the event has a `seat`: how often the seats that had it in a game won that game. It shows a link, not a cause. */
  readonly winRate?: number;
  readonly winRateInterval?: Interval;
}

/** The figures of one variant. */
export interface Figures {
  readonly games: number;
  /** Over all games. */
  readonly meanSteps: number;
  /** The players, in the order of the setup. Under rotation, each is followed from seat to seat. */
  readonly seats: readonly Wins[];
  /** Under rotation: each seat, whoever sat there. */
  readonly positions?: readonly Wins[];
  readonly noWinner: number;
  readonly unfinished: number;
  readonly failed: number;
  /** The number of games with `from` to `to` steps, both included. */
  readonly lengths: readonly { readonly from: number; readonly to: number; readonly games: number }[];
  readonly shortest: { readonly seed: string; readonly steps: number };
  readonly longest: { readonly seed: string; readonly steps: number };
  /** The game's `metrics`, each as one mean or one for each player. Failed games are left out, as they are of `counts`. */
  readonly metrics?: Readonly<Record<string, Mean | readonly Mean[]>>;
  readonly counts?: Readonly<Record<string, readonly Count[]>>;
  /** The counts whose field has more than 1,000 values. Only the lowest are listed. */
  readonly countsCutShort?: readonly string[];
}

/** The mean of the variant's figure less the other's, over pairs of games with one seed. */
export interface Shift {
  readonly difference: number;
  readonly interval: Interval;
}

/** What `simulate` found. */
export interface SimulateReport extends Figures {
  readonly seed: string;
  readonly variant?: Figures;
  /** With a variant: the change in the length, in each player's win rate, in each metric, and in each count per game. */
  readonly paired?: {
    readonly steps: Shift;
    readonly seats: readonly (Shift & { readonly name: string })[];
    readonly metrics?: Readonly<Record<string, Shift | readonly Shift[]>>;
    readonly counts?: Readonly<Record<string, readonly (Shift & { readonly value: unknown })[]>>;
  };
  /** The first ten games that failed. */
  readonly failures: Readonly<Sums['failures']>;
}

const BINS = 12;

function shiftOf(moments: Moments, games: number): Shift {
  const { mean, interval } = meanOf(moments, games);
  return { difference: mean, interval };
}

function countOf(sums: ValueSums, games: number): Omit<Count, 'value'> {
  const { mean, interval } = meanOf(sums, games);
  const { seats, wins } = sums;
  return { perGame: mean, interval, ...(seats > 0 && { winRate: wins / seats, winRateInterval: wilson(wins, seats) }) };
}

/** The metrics and the counts, if there are any, with each figure as these two functions make it. */
function measuresOf<OfMetric, OfValue>(
  { games, metrics, counts }: Measures,
  counted: readonly Counted[],
  ofMetric: (moments: Moments, games: number) => OfMetric,
  ofValue: (sums: ValueSums, games: number) => OfValue,
): { metrics?: Record<string, OfMetric | OfMetric[]>; counts?: Record<string, (OfValue & { value: unknown })[]> } {
  const means = Object.entries(metrics).map(([name, metric]) => {
    const each = metric.moments.map((moments) => ofMetric(moments, metric.games));
    return [name, metric.byPlayer ? each : each[0]];
  });
  const rows = counted.map(({ name, field }, at) => {
    const { lowest } = lowestValues(counts[at]!);
    if (lowest.length === 0 && !field && games > 0) lowest.push(['null', { sum: 0, squares: 0, seats: 0, wins: 0 }]);
    return [name, lowest.map(([key, sums]) => ({ value: JSON.parse(key) as unknown, ...ofValue(sums, games) }))];
  });
  return {
    ...(means.length > 0 && { metrics: Object.fromEntries(means) }),
    ...(rows.length > 0 && { counts: Object.fromEntries(rows) }),
  };
}

function histogram({ lengths, shortest, longest }: Tally): Figures['lengths'] {
  const [first, last] = [shortest!.steps, longest!.steps];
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
  const cutShort = counted.filter((_, at) => lowestValues(tally.measures.counts[at]!).cutShort).map(({ name }) => name);
  const { games, noWinner, unfinished, failed, scored } = tally;
  const winsOf = (name: string, wins: number): Wins => ({ name, wins, interval: wilson(wins, games) });
  const example = (extreme: Extreme | null): Figures['shortest'] => ({
    seed: `${seed}/${extreme!.game}`,
    steps: extreme!.steps,
  });
  return {
    games,
    meanSteps: tally.steps / games,
    seats: game.seats(setup).map(({ name }, player) => ({
      ...winsOf(name, tally.wins[player]!),
      ...(scored > 0 && { meanScore: tally.scores[player]! / scored }),
    })),
    ...(rotate && { positions: tally.seatWins.map((wins, seat) => winsOf(`seat ${seat}`, wins)) }),
    noWinner,
    unfinished,
    failed,
    lengths: histogram(tally),
    shortest: example(tally.shortest),
    longest: example(tally.longest),
    ...measuresOf(tally.measures, counted, meanOf, countOf),
    ...(cutShort.length > 0 && { countsCutShort: cutShort }),
  };
}

/** The report of at least one game. */
export function reportOf(
  scenarios: readonly Scenario[],
  { tallies, paired, failures }: Sums,
  plan: SimulationPlan,
): SimulateReport {
  const [figures, variant] = scenarios.map((scenario, index) => figuresOf(scenario, tallies[index]!, plan)) as [
    Figures,
    Figures?,
  ];
  const { games, seats } = figures;
  const shiftAt = (at: number): Shift => shiftOf({ sum: paired.sums[at]!, squares: paired.squares[at]! }, games);
  const changes = {
    steps: shiftAt(0),
    seats: seats.map(({ name }, player) => ({ name, ...shiftAt(player + 1) })),
    ...measuresOf(paired.measures, plan.counted ?? [], shiftOf, shiftOf),
  };
  return { seed: plan.seed, ...figures, ...(variant && { variant, paired: changes }), failures };
}
