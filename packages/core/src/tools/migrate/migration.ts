import type { Wording } from '../../problem/format-problem.js';
import type { Problem } from '../../problem/problem.js';
import type { VerifyOptions } from '../../replay/verify.js';

/** What became of a record. Later releases may add statuses and fields. */
export interface Migration {
  /** Only a `migrated` record has a new `text`. `otherOutcome` and `otherPosition` are refusals, which `anyOutcome` and `strict` govern. */
  readonly status: 'unchanged' | 'migrated' | 'otherOutcome' | 'otherPosition' | 'stuck' | 'unreadable';
  /** The new record, if it is `migrated`. */
  readonly text?: string;
  /** The step at which it is `stuck`. */
  readonly step?: number | undefined;
  /** Why it was left as it is. */
  readonly message?: string;
  /** For an unfinished game: the paths at which its state now differs from the old one, upgraded. `''` is all of it. */
  readonly positionChanged?: readonly string[];
  /** The first recorded step that the new record is not known to repeat. If there is one, keep the old record too. */
  readonly changedFrom?: number;
  /** How many of its decisions were not played. */
  readonly dropped?: number;
  /** For a `migrated` record that is not quite the game it was: what differs, as a sentence. Keep the old one too. */
  readonly warning?: string;
}

/** How `migrate` works. */
export interface MigrateOptions extends VerifyOptions {
  /** Take a game that ends otherwise too. */
  readonly anyOutcome?: boolean | undefined;
  /** Keep an unfinished game's past under its old rules, and go on under the newest. Finished games are `unchanged`. */
  readonly fromNow?: boolean | undefined;
  /** Leave a record that would get a warning as it is, as `otherPosition`. */
  readonly strict?: boolean | undefined;
}

/** The migration of a record that has this problem. */
export function notMigrated(status: Migration['status'], problem: Problem, word: Wording): Migration {
  return { status, step: problem.step, message: word(problem) };
}
