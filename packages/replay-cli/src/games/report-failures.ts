/** Saving and showing the games in which a law broke, for every command that looks for them. */
import { count, type Failure, LAWS } from '#core';
import { isModulePath } from '../loader/import-module.js';
import { RecordFile } from '../storage/record-file.js';
import { EXIT, usersFrames } from '../terminal/exit.js';
import { flagsAsTyped } from '../terminal/flags.js';
import { colours, plain, plainLine, shellWord } from '../terminal/output.js';

/** Writes each failure's record to a new file, which then stands in its `record`. Any failure sets the exit status. */
export async function saveFailures<Found extends Failure>(
  game: string,
  failures: readonly Found[],
  folder: string,
): Promise<Found[]> {
  const saved = [];
  for (const failure of failures) {
    const file = await RecordFile.createIn(folder, `${game}-${failure.law.toLowerCase()}`);
    file.append(failure.record, { sync: true });
    file.close();
    saved.push({ ...failure, record: file.file });
    process.exitCode = EXIT.found;
  }
  return saved;
}

const NOT_REPLAYED: Readonly<Record<string, string>> = {
  [LAWS.returns]: 'The replay will stall at that step too, and Ctrl-C ends it.',
  [LAWS.deterministic]: 'Chance from outside the game may not show again in the record.',
  [LAWS.saving]: 'A replay never stops to save, so the record may not show this again.',
  [LAWS.legalBots]: 'A replay runs no bot, so the record shows only the game up to the fault.',
};

/** A saved failure, ready to write. `name` is the game as it was typed. */
export function formatFailure({ law, steps, message, lastSteps, stack, record }: Failure, name: string): string {
  const lines = [
    message,
    ...usersFrames(stack),
    ...(lastSteps.length > 0 ? ['', ...lastSteps.map((line) => `  ${line}`)] : []),
    '',
    `Repeat it with: turnlog replay ${shellWord(record)}${flagsAsTyped({ game: isModulePath(name) && name })}`,
    ...(Object.hasOwn(NOT_REPLAYED, law) ? [NOT_REPLAYED[law]] : []),
  ];
  return `${colours.red(colours.bold(`FAILED: ${plainLine(law)}`))} (${count(steps, 'step')})\n${plain(lines.join('\n'))}\n\n`;
}
