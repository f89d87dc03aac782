/** From a record's file to a record with its rules. */
import { isLeft, left, right } from 'fp-ts/lib/Either.js';
import type { Game } from '#core/contract';
import { BUNDLED_NAMES } from '#core/games';
import { atPlace, catchProblem, formatProblem, type OrProblem, placed, unwrap } from '#core/problem';
import { parseRecord, warningsOf } from '#core/record';
import { assertNotEndless, openRecord, type OpenRecord } from '#core/replay';
import { type EventLog, isEventLog, parseEventLog } from '#core/tools/diff';
import { readText } from '../storage/read-file.js';
import type { SharedFlags } from '../terminal/flags.js';
import { warn } from '../terminal/output.js';
import { BUNDLED } from './bundled.js';
import { usersGame } from './load-game.js';

/** A record file that is ready to be played again. */
interface OpenFile extends OpenRecord {
  readonly text: string;
}

/**
 * Reads a record, and finds its rules: in the game of `--game` if it has that name, else among the bundled ones.
 * A pipe cannot be read twice, so pass what was `read` from one.
 */
export async function openFile(
  file: string,
  usersGame: Game | undefined,
  read?: OrProblem<string>,
): Promise<OrProblem<OpenFile>> {
  read ??= await readText(file, 'record');
  if (isLeft(read)) return read;
  const text = read.right;
  const record = catchProblem(() => parseRecord(text));
  if (isLeft(record)) return left(placed(record.left, { file }));
  const { header } = record.right;
  for (const warning of warningsOf(record.right)) warn(formatProblem(placed(warning, { file })));

  const games = [usersGame, await BUNDLED.get(header.game)?.load()].filter((game) => game !== undefined);
  return catchProblem(() => ({ ...atPlace({ file }, () => openRecord(games, record.right, BUNDLED_NAMES)), text }));
}

/** Reads a file that may be a record or an event log. */
export async function openGameFile(
  file: string,
  flags: SharedFlags,
  text?: string,
): Promise<OrProblem<OpenFile | EventLog>> {
  text ??= unwrap(await readText(file, 'record'));
  if (isEventLog(text)) return catchProblem(() => atPlace({ file }, () => parseEventLog(text)));
  const opened = await openFile(file, await usersGame(flags), right(text));
  if (!isLeft(opened)) atPlace({ file }, () => assertNotEndless(opened.right, flags));
  return opened;
}
