import { left, right } from 'fp-ts/lib/Either.js';
import type { Game } from '../contract/game.js';
import { sameJson } from '../json/json.js';
import { parseJson } from '../json/limits.js';
import { quote } from '../problem/format-problem.js';
import { callAtStep } from '../problem/problem-error.js';
import { badInput, type OrProblem } from '../problem/problem.js';
import { legalMoves, type Move } from './choices.js';
import type { Position } from './runner.js';

/** How people read and type a decision. */
export function labelOf(game: Game, decision: unknown): string {
  const label = game.label?.(decision) ?? decision;
  return typeof label === 'string' ? label : JSON.stringify(label);
}

/** Every move that may be made now, with its label. What the game's `label` throws becomes a `ProblemError`. */
export function labelledMoves(
  game: Game,
  { next, step }: Pick<Position, 'next' | 'step'>,
): { move: Move; label: string }[] {
  return callAtStep(step, () => legalMoves(next).map((move) => ({ move, label: labelOf(game, move.decision) })));
}

/** Normalising a run of accents takes quadratic time, so longer texts are compared as they are. */
const LONGEST_NORMALISED = 10_000;

function loosely(text: string): string {
  return (text.length > LONGEST_NORMALISED ? text : text.normalize()).trim().replaceAll(/\s+/g, ' ').toLowerCase();
}

/**
 * The legal move that was typed. An exact label comes first; then one that differs in letter case,
 * spacing or a spreadsheet's empty cells; then the decision's JSON.
 */
export function parseMove(game: Game, position: Pick<Position, 'next' | 'step'>, typed: string): OrProblem<Move> {
  const options = labelledMoves(game, position);
  const step = position.step + 1;
  const loose = loosely(typed.replace(/(?<![\s,;])[\s,;]+$/, ''));
  const ways: ((option: (typeof options)[number]) => boolean)[] = [
    ({ label }) => label === typed.trim(),
    ({ label }) => loosely(label) === loose,
    ({ move, label }) => label === json || sameJson(move.decision, json),
  ];
  const json = options.some(ways[0]!) ? undefined : parseJson(typed);
  const fits = options.filter(ways.find((way) => options.some(way)) ?? (() => false));
  if (fits.length === 1) return right(fits[0]!.move);
  if (fits.length === 0)
    return left({ kind: 'illegal', decision: typed.trim(), legal: options.map(({ label }) => label), step });
  return left(badInput(`${quote(typed)} could be ${fits.map(({ label }) => quote(label)).join(' or ')}.`, { step }));
}
