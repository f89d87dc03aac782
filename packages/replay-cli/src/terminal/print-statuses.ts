/** How the commands that go through many records show each one, and the sum. */
import { count } from '#core/games';
import { EXIT } from './exit.js';
import { colours, plain, print, printJson, warn, write } from './output.js';

const STATUS_WIDTH = 13;

/** What became of one record. */
interface Status {
  readonly file: string;
  readonly status: string;
  readonly message?: string;
  readonly warning?: string;
}

/** The exit status that a record calls for, and the lines to show beside its status. */
export type Explained = readonly [exit: number, ...lines: (string | false | null | undefined)[]];

/** Prints each record's status as it comes and then their numbers, or else all as JSON. The worst sets the exit status. */
export async function printStatuses<One extends Status>(
  all: AsyncIterable<One>,
  json: boolean | undefined,
  explainOne: (record: One) => Explained,
): Promise<void> {
  const records = [];
  const tally = new Map<string, number>();
  for await (const record of all) {
    const { file, status, message } = record;
    const [exit, ...lines] = status === 'unreadable' ? [EXIT.badInput, file] : explainOne(record);
    const isWarned = status === 'migrated' && record.warning !== undefined;
    const paint = exit > 0 ? colours.red : status === 'unchecked' || isWarned ? colours.yellow : colours.green;
    const counted = isWarned ? `${status} with a warning` : status;
    const told = plain(lines.filter(Boolean).join(`\n${' '.repeat(STATUS_WIDTH)}`));
    records.push(record);
    tally.set(counted, (tally.get(counted) ?? 0) + 1);
    process.exitCode = Math.max(Number(process.exitCode ?? EXIT.ok), exit);
    if (!json) await write(`${paint(`${status} `.padEnd(STATUS_WIDTH))}${told}\n`);
    if (status === 'unreadable') warn(message!);
  }
  const numbers = [...tally].map(([status, number]) => `${number} ${status}`);
  if (json) await printJson({ records });
  else if (records.length !== 1) await print(`\n${count(records.length, 'record')}: ${numbers.join(', ')}`);
}
