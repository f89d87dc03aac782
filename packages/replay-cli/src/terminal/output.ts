/** All text leaves the program through here, so that no control character from a file reaches the terminal. */

import picocolors from 'picocolors';
import { alignColumns } from '#core/games';
import { badInput, ProblemError } from '#core/problem';

/** Whoever read standard output has gone, as `head` does. */
export class ClosedPipe extends Error {}

/** Colours for standard output. They do nothing unless it is a terminal and `NO_COLOR` is unset. */
export const colours: ReturnType<typeof picocolors.createColors> = picocolors.createColors(
  Boolean(process.stdout.isTTY) && !process.env.NO_COLOR && process.env.TERM !== 'dumb',
);

// A failed write is dealt with where it is made.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

/** One line with control characters and direction overrides spelt out, in a way that JSON also reads. */
export function plainLine(text: string): string {
  return text.replaceAll(
    /[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Like `plainLine`, for text that has line ends. */
export function plain(text: string): string {
  return text.split('\n').map(plainLine).join('\n');
}

/** Writes to standard output text that is already plain, apart from our own colours. */
export function write(text: string): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.write(text, (error?: NodeJS.ErrnoException | null) => {
      if (!error) resolve();
      else if (error.code === 'EPIPE' || error.code === 'ERR_STREAM_DESTROYED') reject(new ClosedPipe());
      else reject(new ProblemError(badInput(`cannot write the output: ${error.message}`)));
    });
  });
}

/** Prints a result. */
export function print(text: string): Promise<void> {
  return write(`${plain(text)}\n`);
}

/** Prints a value as JSON. */
export function printJson(value: unknown): Promise<void> {
  return print(JSON.stringify(value, null, 2));
}

/** Writes many small pieces in few calls, waiting for a slow reader. */
export async function writeAll(pieces: Iterable<string>): Promise<void> {
  let waiting = '';
  try {
    for (const piece of pieces) {
      waiting += piece;
      if (waiting.length < 65_536) continue;
      const full = waiting;
      waiting = '';
      await write(full);
    }
  } finally {
    if (waiting) await write(waiting);
  }
}

/** Prints a warning or a note, on standard error. */
export function warn(text: string): void {
  process.stderr.write(`${plain(text)}\n`);
}

/** A word as a shell needs it typed, for commands that we suggest. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

/** Rows as columns, set to the right unless `onLeft` has their number. */
export function columns(rows: readonly (readonly string[])[], onLeft: readonly number[] = []): string {
  const cells = rows.map((row) => row.map(plainLine));
  return alignColumns(cells, onLeft);
}
