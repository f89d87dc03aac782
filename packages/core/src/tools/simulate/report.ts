/** Turns a simulation's sums into rates and intervals. */
import type { Sums } from './batch.js';
import type { Scenario } from './lineup.js';
import type { Extreme, Paired, Tally } from './tally.js';

/** The ends of a 95 % interval. */
export type Interval = readonly [low: number, high: number];

/** How often somebody won. The interval is Wilson's, of the win rate. */
export interface Wins {
  readonly name: string;
  readonly wins: number;
  readonly interval: Interval;
  /** Over the games that ended with scores. */
  readonly meanScore?: number;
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
  /** With a variant: the change in the length, and in each player's win rate. */
  readonly paired?: { readonly steps: Shift; readonly seats: readonly (Shift & { readonly name: string })[] };
  /** The first ten games that failed. */
  readonly failures: Readonly<Sums['failures']>;
}

const Z = 1.959963984540054;
const BINS = 12;

function wilson(wins: number, games: number): Interval {
  const centre = wins + (Z * Z) / 2;
  const spread = Z * Math.sqrt((wins * (games - wins)) / games + (Z * Z) / 4);
  return [
    wins === 0 ? 0 : (centre - spread) / (games + Z * Z),
    wins === games ? 1 : (centre + spread) / (games + Z * Z),
  ];
}

/** The normal interval of a mean. One game says nothing of the spread, so it is taken to be as large as the figure. */
function shiftOf({ sums, squares }: Paired, index: number, games: number): Shift {
  const difference = sums[index]! / games;
  const variance =
    games > 1 ? Math.max(0, squares[index]! - sums[index]! * difference) / (games - 1) : Math.max(1, squares[index]!);
  const margin = Z * Math.sqrt(variance / games);
  return { difference, interval: [difference - margin, difference + margin] };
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

function figuresOf({ game, setup }: Scenario, tally: Tally, seed: string, rotate: boolean): Figures {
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
  };
}

/** The report of at least one game. */
export function reportOf(
  scenarios: readonly Scenario[],
  { tallies, paired, failures }: Sums,
  { seed, rotate }: { seed: string; rotate: boolean },
): SimulateReport {
  const [figures, variant] = scenarios.map((scenario, index) => figuresOf(scenario, tallies[index]!, seed, rotate)) as [
    Figures,
    Figures?,
  ];
  const { games, seats } = figures;
  const changes = {
    steps: shiftOf(paired, 0, games),
    seats: seats.map(({ name }, player) => ({ name, ...shiftOf(paired, player + 1, games) })),
  };
  return { seed, ...figures, ...(variant && { variant, paired: changes }), failures };
}
