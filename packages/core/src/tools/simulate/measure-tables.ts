/** A report's metrics and counts as named rows, for the terminal and the page. */
import { quote } from '../../problem/format-problem.js';
import { MOST_VALUES } from './event-counts.js';
import type { Count, Figures, Shift, SimulateReport } from './report.js';
import type { Interval, Mean } from './statistics.js';

/** A figure with its interval. */
export interface MeasureRow {
  readonly name: string;
  readonly value: number;
  readonly interval: Interval;
}

/** What stands under a table of counts that has win rates. */
export const LINK_NOT_CAUSE =
  'A win rate by event shows a link, not a cause: seats that are ahead may be the ones that get the event. A variant shows a cause.';

/** What stands under the table of a variant's changes. */
export const VARIANT_SHOWS_CAUSE =
  'Only the variant differs within each pair of games, so it is the cause of these changes.';

/** A mean with two decimals, or with two digits if it would show as zero. */
export const formatMean = (value: number): string =>
  Math.abs(value) > 1e-9 && Math.abs(value) < 0.005 ? value.toPrecision(2) : value.toFixed(2);

/** How a count's value is shown. */
const nameOfValue = (value: unknown): string =>
  value === null ? '(none)' : typeof value === 'string' ? value : quote(value);

const isOnce = (rows: readonly { readonly value: unknown }[]): boolean => rows.length === 1 && rows[0]!.value === null;

/** One row for each metric, or for each metric and player. */
export function metricRows(
  metrics: Figures['metrics'] | NonNullable<SimulateReport['paired']>['metrics'],
  players: readonly { readonly name: string }[],
): MeasureRow[] {
  return Object.entries<Mean | Shift | readonly (Mean | Shift)[]>(metrics ?? {}).flatMap(([name, figures]) =>
    [figures].flat().map((figure, player) => ({
      name: Array.isArray(figures) ? `${name}, ${players[player]!.name}` : name,
      value: 'mean' in figure ? figure.mean : figure.difference,
      interval: figure.interval,
    })),
  );
}

/** The `most` values of a count that come most often, and what is to be said of the others. */
export function countRows(
  { counts, countsCutShort }: Figures,
  name: string,
  most: number,
): { rows: (Count & { readonly name: string })[]; notes: string[] } {
  const all = counts![name]!;
  const rows = all
    .toSorted((a, b) => b.perGame - a.perGame)
    .slice(0, most)
    .map((row) => ({ ...row, name: isOnce(all) ? 'all' : nameOfValue(row.value) }));
  const notes = [
    all.length === 0 && 'No such event came.',
    isOnce(all) && all[0]!.perGame > 0 && name.includes('.') && 'No event had a value in this field. Is it misspelt?',
    all.length > most && `…and ${all.length - most} more values, which the JSON has.`,
    countsCutShort?.includes(name) &&
      `The field has more values than these: only the lowest ${MOST_VALUES.toLocaleString('en')} were counted.`,
  ];
  return { rows, notes: notes.filter((note) => typeof note === 'string') };
}

/** What a variant changes in the metrics, and in the `most` values of each count that change most. */
export function changeRows({ paired, seats }: Pick<SimulateReport, 'paired' | 'seats'>, most: number): MeasureRow[] {
  const counts = Object.entries(paired?.counts ?? {}).flatMap(([name, rows]) =>
    rows
      .toSorted((a, b) => Math.abs(b.difference) - Math.abs(a.difference))
      .slice(0, most)
      .map(({ value, difference, interval }) => ({
        name: `${name}${isOnce(rows) ? '' : ` ${nameOfValue(value)}`}, per game`,
        value: difference,
        interval,
      })),
  );
  return [...metricRows(paired?.metrics, seats), ...counts];
}
