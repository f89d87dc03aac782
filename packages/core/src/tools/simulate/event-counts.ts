/** `--count`: how often an event comes, for each value of one of its fields, and how the seats that had it fared. */
import type { Game, GameEvent } from '../../contract/game.js';
import { canonical } from '../../json/canonical.js';
import { parseJson } from '../../json/limits.js';
import { parsePath, type Path, valueAt } from '../../json/paths.js';
import { refuse, refuseInput } from '../../problem/problem-error.js';
import { addSum, type Sum, zeros } from './sum.js';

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

/** A value's name, from its JSON. A text needs no quotes, unless it could be taken for another value, as "1" could for 1. */
export function nameOfValue(key: string): string {
  const value: unknown = JSON.parse(key);
  return typeof value === 'string' && parseJson(value) === undefined ? value : key;
}

/** One value, over the games that had it: its times, the seats that had it, and those of them that won. */
export type ValueSums = Readonly<Record<'times' | 'seats' | 'wins', Sum>>;

/**
 * The values of one count. Only the lowest are kept, so memory stays flat. A value that is among the lowest of all games is
 * among the lowest of every batch, so its sums are exact.
 */
export interface CountedValues {
  sums: Record<string, ValueSums>;
  size: number;
  /** Set once values have been left out: the highest that is still kept. */
  highest?: string;
}

/** How many values of one field are reported. */
export const MOST_VALUES = 1000;

/** The values of no games. */
export const noValues = (): CountedValues => ({ sums: {}, size: 0 });

function sizeOfKey(key: string): number {
  const number = Number(key);
  return Number.isNaN(number) ? Infinity : number;
}

/** Numbers by their size, and after them all else by its JSON. */
function compareKeys(a: string, b: string): number {
  const one = sizeOfKey(a);
  const other = sizeOfKey(b);
  return one === other ? Number(a > b) - Number(a < b) : one - other;
}

/** The lowest values, in order, and whether there were more. */
export function lowestValues({ sums, highest }: CountedValues): { lowest: [string, ValueSums][]; cutShort: boolean } {
  const all = Object.entries(sums).sort(([a], [b]) => compareKeys(a, b));
  return { lowest: all.slice(0, MOST_VALUES), cutShort: highest !== undefined || all.length > MOST_VALUES };
}

/** The sums to which a game with this value is added. There are none for a value that is too high to be kept. */
export function sumsOfValue(values: CountedValues, key: string): ValueSums | undefined {
  if (values.size >= 2 * MOST_VALUES) {
    const { lowest } = lowestValues(values);
    Object.assign(values, { sums: Object.fromEntries(lowest), size: MOST_VALUES, highest: lowest.at(-1)![0] });
  }
  if (values.highest !== undefined && compareKeys(key, values.highest) > 0) return undefined;
  if (!values.sums[key]) {
    values.sums[key] = { times: zeros(), seats: zeros(), wins: zeros() };
    values.size++;
  }
  return values.sums[key];
}

/** Adds the values of later games. */
export function addValues(into: CountedValues, later: CountedValues): void {
  for (const [key, more] of Object.entries(later.sums)) {
    const sums = sumsOfValue(into, key);
    if (sums) for (const part of ['times', 'seats', 'wins'] as const) addSum(sums[part], more[part]);
  }
  if (later.highest !== undefined && (into.highest === undefined || compareKeys(later.highest, into.highest) < 0))
    into.highest = later.highest;
}
