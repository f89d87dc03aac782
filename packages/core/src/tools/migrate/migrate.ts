import { isLeft } from 'fp-ts/lib/Either.js';
import type { Game, GameTypes } from '../../contract/game.js';
import { assertCall, type KeysOf } from '../../contract/validate-call.js';
import { type Wording, wordingIn } from '../../problem/format-problem.js';
import { catchProblem } from '../../problem/problem-error.js';
import { badInput } from '../../problem/problem.js';
import { parseRecord } from '../../record/parse-record.js';
import { lastVersionOf, type OpenRecord, openText } from '../../replay/open-record.js';
import { replayToEnd } from '../../replay/replay-checked.js';
import { firstChangedStep } from './changed-steps.js';
import { fromNow } from './from-now.js';
import { type MigrateOptions, type Migration, notMigrated } from './migration.js';
import { recordAgain } from './record-again.js';
import { renewStateDigests } from './renew-state-digests.js';

const withWarning = (first: Migration, second: string | undefined): Pick<Migration, 'warning'> =>
  second === undefined ? {} : { warning: first.warning ? `${first.warning} And ${second}` : second };

function withChangedStep({ record }: OpenRecord, migration: Migration): Migration {
  const changedFrom = migration.text && firstChangedStep(record, parseRecord(migration.text));
  return changedFrom ? { ...migration, changedFrom } : migration;
}

/** It throws a `ProblemError` if the record gets stuck. */
function migrationOf(opened: OpenRecord, text: string, options: MigrateOptions): Migration {
  const stop = replayToEnd(opened, options);
  if (stop.problem?.kind !== 'stateChanged')
    return options.fromNow
      ? fromNow(opened, text, options)
      : withChangedStep(opened, recordAgain(opened, text, stop, options));

  const renewed = renewStateDigests(opened, text, stop);
  if (options.fromNow) {
    const moved = fromNow(openText(opened.newest, renewed.text), renewed.text, options);
    return { ...renewed, text: moved.text ?? renewed.text, ...withWarning(renewed, moved.warning) };
  }
  const { game } = lastVersionOf(opened);
  const stays = `it has only new digests of its state, and is still under version ${game.version}. Migrate it again to move it on.`;
  return { ...renewed, ...withWarning(renewed, game === opened.newest ? undefined : stays) };
}

const OPTIONS: KeysOf<MigrateOptions> = { fromNow: true, strict: true, anyOutcome: true, maxSteps: true, file: true };

/** `migrate`, for a record that is already open. */
export function migrateOpened(opened: OpenRecord, text: string, options: MigrateOptions, word: Wording): Migration {
  const tried = catchProblem(() => migrationOf(opened, text, options));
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
 * A record whose state alone has changed gets new digests of it. Only a `migrated` result has a new text: otherwise keep the old one.
 */
export function migrate<T extends GameTypes>(game: Game<T>, text: string, options?: MigrateOptions): Migration;
export function migrate(game: Game, text: string, options: MigrateOptions = {}): Migration {
  assertCall(game, options, OPTIONS);
  const opened = catchProblem(() => openText(game, text));
  const word = wordingIn(options.file);
  return isLeft(opened)
    ? notMigrated('unreadable', opened.left, word)
    : migrateOpened(opened.right, text, options, word);
}
