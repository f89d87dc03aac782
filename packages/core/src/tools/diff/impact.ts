/** What one change does to many games. */
import { isLeft } from 'fp-ts/lib/Either.js';
import type { AnyGame, Game } from '../../contract/game.js';
import { assertCall } from '../../contract/validate-call.js';
import { type Wording, wordingIn } from '../../problem/format-problem.js';
import { catchProblem } from '../../problem/problem-error.js';
import type { OrProblem } from '../../problem/problem.js';
import { type OpenRecord, openText } from '../../replay/open-record.js';
import { diffVariant, VARIANT_OPTIONS, type VariantOptions } from './diff.js';
import type { FirstDifference } from './first-difference.js';

/** The record cannot be read, or else the variant cannot be made of its rules and setup. */
type NotCompared = 'unreadable' | 'badVariant';

/** What a variant does to one record. */
export interface Impact extends Partial<Pick<FirstDifference, 'step' | 'cause' | 'event' | 'field'>> {
  /** The record's file, or its name in `diffAll`. */
  readonly file: string;
  /** How the variant plays it. `badVariant`: the variant cannot be made of its rules and setup. */
  readonly status: 'identical' | 'sameOutcome' | 'otherOutcome' | 'stuck' | NotCompared;
  /** With `sameOutcome`: true if that is only because neither game has one. */
  readonly unfinished?: boolean | undefined;
  /** Why it is stuck, or was not compared. */
  readonly message?: string | undefined;
  /** The first step at which the record itself no longer plays as recorded. */
  readonly divergesAt?: number | undefined;
  /** The first step after which the record's state is known to differ from the one that was recorded. */
  readonly stateChangedAt?: number | undefined;
}

/** What a variant does to many records. */
export interface ImpactReport {
  /** How many of the records that were compared have each status. */
  readonly counts: {
    /** The variant plays the same game. */
    readonly identical: number;
    /** It plays another game, with the same outcome or with none. */
    readonly sameOutcome: number;
    /** It ends otherwise. */
    readonly otherOutcome: number;
    /** A recorded move no longer fits, or the rules fail. */
    readonly stuck: number;
  };
  /** The games that differ, by the event and field that first does, largest group first. */
  readonly groups: readonly (Pick<FirstDifference, 'event' | 'field'> & {
    /** How many games first differ so. */
    readonly games: number;
    /** One of them, and the step at which it does. */
    readonly example: Pick<Impact, 'file'> & Pick<FirstDifference, 'step'>;
  })[];
  /** What the variant does to each record. */
  readonly records: readonly Impact[];
}

/** What a variant does to a record, which may have failed to open. */
export function impactOn(
  file: string,
  opened: OrProblem<OpenRecord>,
  options: VariantOptions,
  word: Wording = wordingIn(file),
): Impact {
  if (isLeft(opened)) return { file, status: 'unreadable', message: word(opened.left) };
  const report = catchProblem(() => diffVariant(opened.right, options, false));
  if (isLeft(report)) {
    const status = report.left.kind === 'tooManySteps' ? 'unreadable' : 'badVariant';
    return { file, status, message: word(report.left) };
  }
  const { first, outcomeChanged, ends } = report.right;
  const { divergesAt, stateChangedAt } = ends.a;
  // A record that is stuck itself shows nothing of the variant from there on.
  const message = ends.b.message ?? ends.a.message;
  if (!first) return { file, status: message ? 'stuck' : 'identical', message, divergesAt, stateChangedAt };
  const { step, cause, event, field } = first;
  const status = message ? 'stuck' : outcomeChanged ? 'otherOutcome' : 'sameOutcome';
  const unfinished = (status === 'sameOutcome' && !ends.a.outcome) || undefined;
  return { file, status, step, cause, event, field, unfinished, message, divergesAt, stateChangedAt };
}

/** The counts and the groups of these records. Each group's example is the game that differs soonest. */
export function sumUp(records: readonly Impact[]): ImpactReport {
  const counts = { identical: 0, sameOutcome: 0, otherOutcome: 0, stuck: 0 };
  const groups = new Map<string, ImpactReport['groups'][number]>();
  for (const { file, status, step, event = null, field = null } of records) {
    if (status !== 'unreadable' && status !== 'badVariant') counts[status]++;
    if (step === undefined) continue;
    const key = JSON.stringify([event, field]);
    const { games = 0, example = { file, step } } = groups.get(key) ?? {};
    groups.set(key, { event, field, games: games + 1, example: step < example.step ? { file, step } : example });
  }
  return { counts, groups: [...groups.values()].sort((a, b) => b.games - a.games), records };
}

/** Compares each record with itself under a variant. `records` holds their texts by name. */
export function diffAll(
  game: AnyGame,
  records: Readonly<Record<string, string>>,
  variant: VariantOptions,
): ImpactReport {
  assertCall(game, variant, VARIANT_OPTIONS);
  return sumUp(
    Object.entries(records).map(([file, text]) =>
      impactOn(
        file,
        catchProblem(() => openText(game as Game, text)),
        variant,
      ),
    ),
  );
}
