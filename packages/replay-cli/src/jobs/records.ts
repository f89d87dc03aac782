/** What `verify`, `diff` and `migrate` do with one record file. Flags and results are plain data, so any thread can do it. */
import { existsSync } from 'node:fs';
import { isLeft } from 'fp-ts/lib/Either.js';
import type { VariantOptions } from '#core/diff/diff';
import type { Impact } from '#core/diff/impact';
import type { Game } from '#core/engine/game';
import { badInput } from '#core/engine/problem';
import { orThrow, Refusal } from '#core/engine/refusal';
import { versionsOf } from '#core/record/open-record';
import { type Verdict, verdictOf, verifyOpened } from '#core/record/verify';
import type { Migration } from '#core/variant/migrate';
import { readText } from '../files/read.js';
import { openFile } from '../files/records.js';
import type { ReaderFlags } from '../flags.js';
import { usersGame } from '../games/module.js';
import { type VariantFlags, variantFromFlags } from '../games/variant.js';
import { botsFromFlags, type SeatingFlags } from '../table/seating.js';

/** The verdict on a file. */
export async function verifyFile(file: string, flags: ReaderFlags): Promise<Verdict & { file: string }> {
  const opened = await openFile(file, await usersGame(flags));
  return {
    file,
    ...(isLeft(opened) ? verdictOf(opened.left) : verifyOpened(opened.right, { maxSteps: flags.maxSteps, file })),
  };
}

/** The flags of `diff` with a variant. */
export interface DiffFlags extends ReaderFlags, VariantFlags, SeatingFlags {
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
export async function diffFile(file: string, flags: DiffFlags): Promise<Impact> {
  const { impactOn } = await import('#core/diff/impact');
  const { options, game } = await variantOfDiff(flags);
  const opened = await openFile(file, game, flags);
  return impactOn(file, opened, options);
}

/** The flags of `migrate`. */
export interface MigrateFlags extends ReaderFlags {
  readonly anyOutcome?: boolean;
  readonly force?: boolean;
}

/** Migrates a file to `target`, which may be the file itself. A record that is up to date is copied there. */
export async function migrateFile(
  { file, target }: { file: string; target: string },
  flags: MigrateFlags,
): Promise<Migration & { file: string }> {
  const [{ leftAsItIs, migrateOpened }, { RecordFile }, { replaceFile }] = await Promise.all([
    import('#core/variant/migrate'),
    import('../files/record-file.js'),
    import('../files/replace.js'),
  ]);
  const game = await usersGame(flags);
  let locked;
  try {
    if (existsSync(target)) locked = await RecordFile.reopen(target);
    const opened = orThrow(await openFile(file, game));
    const { text = opened.text, ...migration } = migrateOpened(opened.newest, opened, opened.text, { ...flags, file });
    const there = readText(target, 'record');
    if (!migration.message && (isLeft(there) || there.right !== text)) {
      if (locked && target !== file && !flags.force)
        throw new Refusal(badInput('this file exists. Overwrite it with --force.', { file: target }));
      replaceFile(target, text, 'record');
    }
    return { file, ...migration };
  } catch (error) {
    if (error instanceof Refusal) return { file, ...leftAsItIs('unreadable', error.cause, file) };
    throw error;
  } finally {
    locked?.close();
  }
}
