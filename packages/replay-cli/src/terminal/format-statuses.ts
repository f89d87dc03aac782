/** How the commands that go through many records show each one, and the sum. */
import { colours, count, plain } from './output.js';

const STATUS_WIDTH = 13;

/** A record's status, with lines about it beside it. `badness` is the exit status that it calls for. */
export function formatStatus(
  status: string,
  badness: number,
  lines: readonly (string | false | null | undefined)[],
): string {
  const paint = badness > 0 ? colours.red : status === 'unchecked' ? colours.yellow : colours.green;
  return `${paint(status.padEnd(STATUS_WIDTH))}${plain(lines.filter(Boolean).join(`\n${' '.repeat(STATUS_WIDTH)}`))}\n`;
}

/** How many records have each status. Nothing, for one record. */
export function formatTally(records: readonly { readonly status: string }[]): string {
  const statuses = [...new Set(records.map(({ status }) => status))];
  const tally = statuses.map((status) => `${records.filter((record) => record.status === status).length} ${status}`);
  return records.length === 1 ? '' : `\n${count(records.length, 'record')}: ${tally.join(', ')}\n`;
}
