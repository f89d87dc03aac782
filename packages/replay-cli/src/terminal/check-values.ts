import type { Command } from 'commander';
import { refuseInput } from '#core/problem';

/** The flags that name a file or a folder to write. */
const WRITTEN = ['--out', '--csv', '--html', '--keep'];

/**
 * Refuses a flag's value that is surely a slip: another flag, or `-` as a place to write.
 * It reads the words as typed, because commander gives the same for `--out --x` and `--out=--x`.
 */
export function checkValues(command: Command, words: readonly string[]): void {
  for (let at = 0; at < words.length && words[at] !== '--'; at++) {
    const [flag = '', joined] = words[at]!.split(/=(.*)/s);
    if (!command.options.some(({ long, required }) => required && long === flag)) continue;
    const value = joined ?? words[++at] ?? '';
    if (joined === undefined && /^(--|-[hV]$)/.test(value))
      refuseInput(`${flag} needs a value, but ${value} follows it. If that is the value, write ${flag}=${value}`);
    if (value === '-' && WRITTEN.includes(flag))
      refuseInput(`${flag} cannot write to "-", which is standard input. Give a path, such as ./- or /dev/stdout.`);
  }
}
