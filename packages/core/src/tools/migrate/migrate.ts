import { isLeft } from 'fp-ts/lib/Either.js';
import type { Game, GameTypes } from '../../contract/game.js';
import { type Wording, wordingIn } from '../../problem/format-problem.js';
import { catchProblem } from '../../problem/problem-error.js';
import { badInput } from '../../problem/problem.js';
import { type OpenRecord, openText } from '../../session/open-record.js';
import { fromNow } from './from-now.js';
import { type MigrateOptions, type Migration, notMigrated, type StrictMigration } from './migration.js';
import { recordAgain } from './record-again.js';

/** `migrate`, for a record that is already open. */
export function migrateOpened(
  opened: OpenRecord,
  text: string,
  options: MigrateOptions,
  word: Wording,
): StrictMigration {
  const tried = catchProblem(() => (options.fromNow ? fromNow : recordAgain)(opened, text, options));
  if (isLeft(tried)) return notMigrated(tried.left.kind === 'tooManySteps' ? 'unreadable' : 'stuck', tried.left, word);
  const { warning, text: _text, ...found } = tried.right;
  if (found.message) return { ...found, message: word(badInput(found.message)) };
  if (!warning) return tried.right;
  const said = word(badInput(warning));
  return options.strict ? { ...found, status: 'otherPosition', message: said } : { ...tried.right, warning: said };
}

/**
 * Records a game again under the newest rules, with the same seed and decisions: `rewrite` is asked for the whole list,
 * and `mend` where one does not fit. With `fromNow` its past stays, and only what follows is under the newest rules.
 * Only a `migrated` result has a new text: otherwise keep the old one.
 */
export function migrate<T extends GameTypes>(
  game: Game<T>,
  text: string,
  options?: MigrateOptions & { readonly strict?: false | undefined },
): Migration;
export function migrate<T extends GameTypes>(game: Game<T>, text: string, options: MigrateOptions): StrictMigration;
export function migrate(game: Game, text: string, options: MigrateOptions = {}): StrictMigration {
  const opened = openText(game, text);
  const word = wordingIn(options.file);
  return isLeft(opened)
    ? notMigrated('unreadable', opened.left, word)
    : migrateOpened(opened.right, text, options, word);
}
