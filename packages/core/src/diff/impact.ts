/** What one change does to many games. */
import { formatProblem } from '../engine/format-problem.js';
import type { AnyGame, Game } from '../engine/game.js';
import { placed } from '../engine/problem.js';
import { orThrow, Refusal } from '../engine/refusal.js';
import { type OpenRecord, openText } from '../record/open-record.js';
import type { FirstDifference } from './compare.js';
import { diffVariant, type VariantOptions } from './diff.js';

/** What a variant does to one record. */
export interface Effect extends Partial<Pick<FirstDifference, 'step' | 'cause' | 'event' | 'field'>> {
  readonly file: string;
  readonly status: 'identical' | 'sameOutcome' | 'otherOutcome' | 'stuck' | 'unreadable';
  /** Why it is stuck or unreadable. */
  readonly message?: string | undefined;
  /** The first step at which the record itself no longer plays as recorded. */
  readonly divergesAt?: number | undefined;
}

/** What a variant does to many records. */
export interface ImpactReport {
  readonly counts: Readonly<Record<Exclude<Effect['status'], 'unreadable'>, number>>;
  /** The games that differ, by the event and field that first does, largest group first. */
  readonly groups: readonly (Pick<FirstDifference, 'event' | 'field'> & {
    readonly games: number;
    readonly example: { readonly file: string; readonly step: number };
  })[];
  readonly records: readonly Effect[];
}

/** What a variant does to the record that `open` gives. If that throws a `Refusal`, the record is unreadable. */
export function effectOn(file: string, open: () => OpenRecord, options: VariantOptions): Effect {
  try {
    const { first, outcomeChanged, ends } = diffVariant(open(), options, false);
    const { divergesAt } = ends.a;
    if (!first) return { file, status: 'identical', divergesAt };
    const { step, cause, event, field } = first;
    const { message } = ends.b;
    return {
      file,
      status: message ? 'stuck' : outcomeChanged ? 'otherOutcome' : 'sameOutcome',
      step,
      cause,
      event,
      field,
      message,
      divergesAt,
    };
  } catch (error) {
    if (error instanceof Refusal)
      return { file, status: 'unreadable', message: formatProblem(placed(error.cause, { file })) };
    throw error;
  }
}

/** The counts and the groups of these effects. Each group's example is the game that differs soonest. */
export function impactOf(records: readonly Effect[]): ImpactReport {
  const counts = { identical: 0, sameOutcome: 0, otherOutcome: 0, stuck: 0 };
  const groups = new Map<string, ImpactReport['groups'][number]>();
  for (const { file, status, step, event = null, field = null } of records) {
    if (status !== 'unreadable') counts[status]++;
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
  return impactOf(
    Object.entries(records).map(([file, text]) => effectOn(file, () => orThrow(openText(game as Game, text)), variant)),
  );
}
