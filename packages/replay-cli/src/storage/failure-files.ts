/** Saving the games that `check`, `explore` and `simulate` have found. */
import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Failure } from '#core/tools';
import { EXIT, reportAndGoOn } from '../terminal/exit.js';
import type { Saved } from '../terminal/format-failure.js';
import { OutputFile, writeWhole } from './output-file.js';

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
