/** `--count`: how often an event comes, for each value of one of its fields, and how the seats that had it fared. */
import type { Game, GameEvent } from '../../contract/game.js';
import { canonical } from '../../json/json.js';
import { parsePath, type Path, valueAt } from '../../json/paths.js';
import { refuse, refuseInput } from '../../problem/problem-error.js';
import type { Moments } from './statistics.js';

/** What is counted: `TYPE` or `TYPE.FIELD`, taken apart. */
export interface Counted {
  readonly name: string;
  readonly type: string;
  readonly field: Path | undefined;
}

/** What is to be counted in games of these rules. It throws if none of them has such an event. */
export function parseCounted(names: readonly string[], games: readonly Game[]): Counted[] {
  if (!Array.isArray(names)) refuseInput(`"count" must be a list, as in ['gained.card'].`);
  const known = [...new Set(games.flatMap(({ evolve }) => Object.keys(evolve)))];
  return [...new Set<string>(names)].map((name) => {
    // A type may have dots of its own.
    const [type] = known.filter((one) => `${name}.`.startsWith(`${one}.`)).sort((a, b) => b.length - a.length);
    if (type === undefined) refuse({ kind: 'unknownName', what: 'event type', name: name.split('.')[0]!, known });
    return { name, type, field: name === type ? undefined : parsePath(name.slice(type.length)) };
  });
}

/** One game's events of one kind, by their value as canonical JSON: how many, and which seats had them. */
export type GameCount = Map<string, { times: number; readonly seats: Set<number> }>;

/** Empty counts for one game, and the function that adds an event to them. */
export function countEvents(counted: readonly Counted[]): { counts: GameCount[]; add: (event: GameEvent) => void } {
  const counts = counted.map((): GameCount => new Map());
  function add(event: GameEvent): void {
    for (let at = 0; at < counted.length; at++) {
      const { type, field } = counted[at]!;
      if (event.type !== type) continue;
      const key = canonical(field && valueAt(event, field));
      const seen = counts[at]!.get(key) ?? { times: 0, seats: new Set() };
      const { seat } = event as { seat?: unknown };
      counts[at]!.set(key, seen);
      seen.times++;
      if (typeof seat === 'number') seen.seats.add(seat);
    }
  }
  return { counts, add };
}

/** One value over many games: its times, the seats that had it in a game, and those of them that won. */
export interface ValueSums extends Moments {
  seats: number;
  wins: number;
}

/**
 * The values of one count. Only the lowest are kept, so memory stays flat. A value that is among the lowest of all games is
 * among the lowest of every batch, so its sums are exact.
 */
export interface CountSums {
  values: Record<string, ValueSums>;
  size: number;
  /** Set once values have been left out: the highest that is still kept. */
  highest?: string;
}

/** How many values of one field are reported. */
export const MOST_VALUES = 1000;

export const emptyCountSums = (): CountSums => ({ values: {}, size: 0 });

/** Numbers by their size, and after them all else by its JSON. */
function compareKeys(a: string, b: string): number {
  const [one, other] = [Number(a), Number(b)].map((number) => (Number.isNaN(number) ? Infinity : number));
  return one === other ? Number(a > b) - Number(a < b) : one! - other!;
}

/** The lowest values, in order, and whether there were more. */
export function lowestValues({ values, highest }: CountSums): { lowest: [string, ValueSums][]; cutShort: boolean } {
  const all = Object.entries(values).sort(([a], [b]) => compareKeys(a, b));
  return { lowest: all.slice(0, MOST_VALUES), cutShort: highest !== undefined || all.length > MOST_VALUES };
}

function addValue(into: CountSums, key: string, { sum, squares, seats, wins }: ValueSums): void {
  if (into.highest !== undefined && compareKeys(key, into.highest) > 0) return;
  const known = into.values[key];
  if (known) {
    known.sum += sum;
    known.squares += squares;
    known.seats += seats;
    known.wins += wins;
    return;
  }
  into.values[key] = { sum, squares, seats, wins };
  if (++into.size < 2 * MOST_VALUES) return;
  const { lowest } = lowestValues(into);
  Object.assign(into, { values: Object.fromEntries(lowest), size: MOST_VALUES, highest: lowest.at(-1)![0] });
}

/** Adds a game with these winning seats. */
export function addGameCount(into: CountSums, count: GameCount, winners: readonly number[]): void {
  for (const [key, { times, seats }] of count) {
    const wins = winners.filter((seat) => seats.has(seat)).length;
    addValue(into, key, { sum: times, squares: times * times, seats: seats.size, wins });
  }
}

/** Adds the variant's times less the original's. */
export function addCountDifference(into: CountSums, original: GameCount, variant: GameCount): void {
  for (const key of new Set([...original.keys(), ...variant.keys()])) {
    const sum = (variant.get(key)?.times ?? 0) - (original.get(key)?.times ?? 0);
    addValue(into, key, { sum, squares: sum * sum, seats: 0, wins: 0 });
  }
}

/** Adds the sums of later games. */
export function addCountSums(into: CountSums, later: CountSums): void {
  for (const [key, sums] of Object.entries(later.values)) addValue(into, key, sums);
  if (later.highest !== undefined && (into.highest === undefined || compareKeys(later.highest, into.highest) < 0))
    into.highest = later.highest;
}
