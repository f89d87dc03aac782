import type { Game } from '../contract/game.js';
import { gameOf, type Match } from '../engine/match.js';
import { quote } from '../problem/format-problem.js';
import { brokenLaw, LAWS } from '../problem/law-names.js';
import { problemOf, refuse } from '../problem/problem-error.js';
import { type Fault, lastMatchOf, type LawContext, type PlayedGame } from './law.js';

/** A game's `metrics` by name. A list goes by seat. */
export type Metrics = Readonly<Record<string, number | readonly number[]>>;

/** The metrics of a game's last position. It throws the problem with the first that throws or is no number. */
export function metricsOf(
  { metrics = {} }: Game,
  { state, setup, seats, step }: Omit<Match, symbol | 'next'>,
): Metrics {
  const values: [string, Metrics[string]][] = [];
  for (const [name, measure] of Object.entries(metrics)) {
    let value: unknown;
    try {
      value = measure(state, setup);
    } catch (error) {
      const cause = `the metric ${quote(name)} threw ${String(error)}`;
      refuse({ kind: 'brokeLaw', law: LAWS.metrics, step, cause, error });
    }
    const bySeat = Array.isArray(value) && [...(value as unknown[])];
    if (bySeat ? bySeat.length !== seats.length || !bySeat.every(Number.isFinite) : !Number.isFinite(value)) {
      const given = bySeat ? `[${String(bySeat)}]` : typeof value === 'number' ? value : quote(value);
      const wanted = `a finite number, or one for each of the ${seats.length} seats`;
      refuse(brokenLaw(LAWS.metrics, step, `the metric ${quote(name)} gave ${given}, and must give ${wanted}.`));
    }
    values.push([name, (bySeat || value) as Metrics[string]]);
  }
  return Object.fromEntries(values);
}

/** The law "Metrics are numbers". */
export function badMetrics(played: PlayedGame, { measuresUnfinished }: LawContext): Fault {
  const last = lastMatchOf(played);
  return last.next.kind === 'over' || measuresUnfinished ? problemOf(() => metricsOf(gameOf(last), last)) : undefined;
}
