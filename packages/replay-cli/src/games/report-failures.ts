/** Saving and showing the games in which a law broke, for every command that looks for them. */
import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { count } from '#core/games';
import { LAWS } from '#core/problem';
import type { Failure } from '#core/tools';
import { isModulePath } from '../loader/import-module.js';
import { OutputFile, writeWhole } from '../storage/output-file.js';
import { EXIT, reportAndGoOn, usersFrames } from '../terminal/exit.js';
import { flagsAsTyped, TURNLOG } from '../terminal/flags.js';
import { colours, plain, plainLine, shellWord } from '../terminal/output.js';

/** A failure whose `record` is the file that holds it, or null if that could not be written. */
export type Saved<Found extends Failure> = Omit<Found, 'record' | 'twin'> & {
  readonly record: string | null;
  readonly twin?: string | null;
};

/** The file in a folder that already has this very text, if one can be seen: a folder may be written and yet not read. */
async function fileWith(folder: string, text: string): Promise<string | undefined> {
  const bytes = Buffer.from(text);
  for (const name of await readdir(folder).catch(() => [])) {
    const file = join(folder, name);
    const stats = await stat(file).catch(() => undefined);
    if (stats?.size !== bytes.length) continue;
    const there = await readFile(file).catch(() => undefined);
    if (there?.equals(bytes)) return file;
  }
  return undefined;
}

/** Writes a game to a new file in a folder, unless it is there already, and gives its path. If it cannot, it says so and gives null. */
export async function saveRecord(folder: string, stem: string, text: string): Promise<string | null> {
  try {
    const known = await fileWith(folder, text);
    if (known) return known;
    const output = await OutputFile.createIn(folder, stem);
    await writeWhole(output, text);
    return output.file;
  } catch (error) {
    reportAndGoOn(error);
    return null;
  }
}

/** Writes each failure's record to a new file. Any failure sets the exit status. */
export async function saveFailures<Found extends Failure>(
  game: string,
  failures: readonly Found[],
  folder: string,
): Promise<Saved<Found>[]> {
  if (failures.length > 0) process.exitCode ||= EXIT.found;
  const saved = [];
  for (const failure of failures) {
    const stem = `${game}-${failure.law.toLowerCase()}`;
    const record = await saveRecord(folder, stem, failure.record);
    saved.push({
      ...failure,
      record,
      ...(failure.twin && {
        twin: await saveRecord(folder, `${record ? basename(record, '.jsonl') : stem}-twin`, failure.twin),
      }),
    });
  }
  return saved;
}

const NOT_REPLAYED: Readonly<Record<string, string>> = {
  [LAWS.deterministic]: 'Chance from outside the game may not show again in the record.',
  [LAWS.saving]: 'A replay never stops to save, so the record may not show this again.',
  [LAWS.legalBots]: 'A replay runs no bot, so the record shows only the game up to the fault.',
};

/** How to replay a record of the game that was typed as `name`. */
export function replayCommand(record: string, name: string, verb: string): string {
  return `${verb} it with: ${TURNLOG} replay ${shellWord(record)}${flagsAsTyped({ game: isModulePath(name) && name })}`;
}

/** A saved failure, ready to write. `name` is the game as it was typed. */
export function formatFailure(
  { law, steps, message, lastSteps, stack, record, twin, test }: Saved<Failure>,
  name: string,
  howToSee?: string,
): string {
  const lines = [
    message,
    ...usersFrames(stack),
    ...(lastSteps.length > 0 ? ['', ...lastSteps.map((line) => `  ${line}`)] : []),
    '',
    record === null
      ? 'Its record could not be saved. Name another folder with --out.'
      : (howToSee ?? replayCommand(record, name, 'Repeat')),
    ...(record ? [`Test it with: ${test}`] : []),
    ...(twin ? [`Its twin is ${shellWord(twin)}.`] : []),
    ...(twin && record
      ? [`See both with: ${TURNLOG} web ${shellWord(record)}${flagsAsTyped({ game: isModulePath(name) && name })}`]
      : []),
    ...(Object.hasOwn(NOT_REPLAYED, law) ? [NOT_REPLAYED[law]] : []),
  ];
  return `${colours.red(colours.bold(`FAILED: ${plainLine(law)}`))} (${count(steps, 'step')})\n${plain(lines.join('\n'))}\n\n`;
}
