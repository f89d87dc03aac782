import { left, right } from 'fp-ts/lib/Either.js';
import type { Game } from '../contract/game.js';
import type { Position } from '../engine/runner.js';
import { quote } from '../problem/format-problem.js';
import type { OrProblem } from '../problem/problem.js';
import { brokenLaw, LAWS } from './laws.js';

/** A game's `metrics` by name. A list goes by seat. */
export type Metrics = Readonly<Record<string, number | readonly number[]>>;

/** The metrics of a game's last position, or the problem with the first that throws or is no number. */
export function metricsOf({ metrics = {} }: Game, { state, setup, seats, step }: Position): OrProblem<Metrics> {
  const values: [string, Metrics[string]][] = [];
  for (const [name, measure] of Object.entries(metrics)) {
    let value: unknown;
    try {
      value = measure(state, setup);
    } catch (error) {
      const cause = `the metric ${quote(name)} threw ${String(error)}`;
      return left({ kind: 'brokeLaw', law: LAWS.metrics, step, cause, error });
    }
    const list = Array.isArray(value) && [...(value as unknown[])];
    if (list ? list.length !== seats.length || !list.every(Number.isFinite) : !Number.isFinite(value)) {
      const given = list ? `[${String(list)}]` : typeof value === 'number' ? value : quote(value);
      const wanted = `a finite number, or one for each of the ${seats.length} seats`;
      return left(brokenLaw(LAWS.metrics, step, `the metric ${quote(name)} gave ${given}, and must give ${wanted}.`));
    }
    values.push([name, (list || value) as Metrics[string]]);
  }
  return right(Object.fromEntries(values));
}
