import { type Either, left, right } from 'fp-ts/lib/Either.js';
import type { DecisionOf, Game, GameTypes } from '../contract/game.js';
import { sameJson } from '../json/json.js';
import { parseJson } from '../json/limits.js';
import { quote } from '../problem/format-problem.js';
import { badInput, type Problem } from '../problem/problem.js';

/** How people read and type a decision. */
export function labelOf<T extends GameTypes>(game: Game<T>, decision: DecisionOf<T>): string {
  const label = game.label?.(decision) ?? decision;
  return typeof label === 'string' ? label : JSON.stringify(label);
}

/** Normalising a run of accents takes quadratic time, so longer texts are compared as they are. */
const LONGEST_NORMALISED = 10_000;

function loosely(text: string): string {
  return (text.length > LONGEST_NORMALISED ? text : text.normalize()).trim().replaceAll(/\s+/g, ' ').toLowerCase();
}

/**
 * The legal decision that was typed. An exact label comes first; then one that differs in letter case,
 * spacing or a spreadsheet's empty cells; then the decision's JSON.
 */
export function parseDecision<T extends GameTypes>(
  game: Game<T>,
  legal: readonly DecisionOf<T>[],
  typed: string,
): Either<Problem, DecisionOf<T>> {
  const options = legal.map((decision) => ({ decision, label: labelOf(game, decision) }));
  const loose = loosely(typed.replace(/(?<![\s,;])[\s,;]+$/, ''));
  const json = parseJson(typed);
  const fits = [
    options.filter(({ label }) => label === typed.trim()),
    options.filter(({ label }) => loosely(label) === loose),
    options.filter(({ decision, label }) => label === json || sameJson(decision, json)),
  ].find((found) => found.length > 0);
  if (!fits) return left({ kind: 'illegal', decision: typed.trim(), legal: options.map(({ label }) => label) });
  if (fits.length === 1) return right(fits[0]!.decision);
  return left(badInput(`${quote(typed)} could be ${fits.map(({ label }) => quote(label)).join(' or ')}.`));
}
