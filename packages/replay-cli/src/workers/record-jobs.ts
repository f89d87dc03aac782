/** What `verify`, `diff` and `migrate` do with one record file. Flags and results are plain data, so any thread can do it. */
import { existsSync, realpathSync } from 'node:fs';
import { isLeft } from 'fp-ts/lib/Either.js';
import type { Game } from '#core/contract';
import { ProblemError, refuseInput, wordingIn } from '#core/problem';
import { type Verdict, verdictOf, verifyOpened, versionsOf } from '#core/replay';
import { type Impact, impactOn, type VariantOptions } from '#core/tools/diff';
import { migrateOpened, type MigrateOptions, type Migration, notMigrated } from '#core/tools/migrate';
import { botsFromFlags } from '../games/bot-flags.js';
import { usersGame, variantFromFlags } from '../games/load-game.js';
import { openFile } from '../games/open-records.js';
import { OutputFile, writeWhole } from '../storage/output-file.js';
import { readText, STANDARD_INPUT } from '../storage/read-file.js';
import { explain } from '../terminal/explain-problem.js';
import type { SharedFlags } from '../terminal/flags.js';

/** The verdict on a file. */
async function verifyFile(file: string, flags: SharedFlags): Promise<Verdict & { file: string }> {
  const opened = await openFile(file, await usersGame(flags));
  const word = wordingIn(file, explain);
  return { file, ...(isLeft(opened) ? verdictOf(opened.left, word) : verifyOpened(opened.right, flags, word)) };
}

/** The flags of `diff` with a variant. */
export interface DiffFlags extends SharedFlags {
  readonly ignore?: readonly string[];
  readonly context: number;
}

/** The variant that `diff` is asked for, and the rules that the records were played under. */
export async function variantOfDiff(flags: DiffFlags): Promise<{ options: VariantOptions; game: Game | undefined }> {
  const { ignore, context, maxSteps, auto } = flags;
  const variant = await variantFromFlags(flags);
  const options = { ...variant, ignore, context, maxSteps, auto, bots: flags.bot && (await botsFromFlags(flags)) };
  // New rules that keep the old ones in `previous` need no --game.
  const [older, ...previous] = variant?.withGame ? versionsOf(variant.withGame as Game).slice(1) : [];
  return { options, game: (await usersGame(flags)) ?? (older && { ...older, previous }) };
}

/** What the variant does to a file. */
async function diffFile(file: string, flags: DiffFlags): Promise<Impact> {
  const { options, game } = await variantOfDiff(flags);
  const opened = await openFile(file, game);
  return impactOn(file, opened, options, wordingIn(file, explain));
}

/** The flags of `migrate`. */
export type MigrateFlags = SharedFlags & Pick<MigrateOptions, 'anyOutcome' | 'fromNow' | 'strict'>;

/** Keeps a record's old text beside it, under a name that no command takes for a record, and gives that name. */
async function keepOriginal(file: string, text: string): Promise<string> {
  for (let copy = 1; ; copy++) {
    const original = `${file}.original${copy > 1 ? `-${copy}` : ''}`;
    if (existsSync(original)) continue;
    await writeWhole(original, text, { copyOf: [file] });
    return original;
  }
}

/** What became of a file. It is `notWritten` if the record is good, and its new text could not be put in place. */
export interface FileMigration extends Omit<Migration, 'status' | 'text'> {
  readonly file: string;
  readonly status: Migration['status'] | 'notWritten';
  readonly original?: string | undefined;
}

/** Whether the two names lead to one file, as they may through a link. */
const isSameFile = (a: string, b: string): boolean =>
  existsSync(a) && existsSync(b) && realpathSync(a) === realpathSync(b);

/** Migrates a file to `target`, which may be the file itself. A record that is up to date is copied there. */
async function migrateFile(
  { file, target }: { file: string; target: string },
  flags: MigrateFlags,
): Promise<FileMigration> {
  const game = await usersGame(flags);
  const word = wordingIn(file, explain);
  let locked;
  try {
    if (existsSync(target) || target === STANDARD_INPUT)
      locked = await (target === file ? OutputFile.reopen(file) : OutputFile.create(target, { force: true }));
    const opened = await openFile(file, game);
    if (isLeft(opened)) return { file, ...notMigrated('unreadable', opened.left, word) };
    const old = opened.right.text;
    const { text = old, ...migration } = migrateOpened(opened.right, old, flags, word);
    if (migration.status === 'otherOutcome') migration.message += ' Take it anyway with --any-outcome.';
    if (migration.message) return { file, ...migration };

    const there = locked && !locked.isStream ? await readText(target, 'record') : undefined;
    if (there && !isLeft(there) && there.right === text) return { file, ...migration };
    if (locked && target !== file && !flags.force)
      refuseInput('this file exists. Overwrite it with --force.', { file: target });
    const isOtherGame = migration.warning !== undefined || migration.changedFrom !== undefined;
    const original = isOtherGame && isSameFile(file, target) ? await keepOriginal(file, old) : undefined;
    await writeWhole(locked ?? target, text, { copyOf: [file] });
    return { file, ...migration, original };
  } catch (error) {
    if (error instanceof ProblemError) return { file, status: 'notWritten', message: word(error.cause) };
    throw error;
  } finally {
    locked?.close();
  }
}

/** What can be done with each record of a folder. */
export const RECORD_JOBS = { verifyFile, diffFile, migrateFile };

/** Does one job for each of a few records, on this thread. */
export async function someRecords(task: {
  name: keyof typeof RECORD_JOBS;
  items: readonly unknown[];
  flags: unknown;
}): Promise<unknown[]> {
  const job = RECORD_JOBS[task.name] as (item: unknown, flags: unknown) => Promise<unknown>;
  const results = [];
  for (const item of task.items) results.push(await job(item, task.flags));
  return results;
}
