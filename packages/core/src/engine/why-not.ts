/** The game's `whyNot`. It is asked wherever a new move is made, and never by `takeStep`, which also takes recorded ones. */
import type { Draw } from '../contract/chance.js';
import type { Choice } from '../contract/choice.js';
import type { Game } from '../contract/game.js';
import { sameJson } from '../json/json.js';
import { quote } from '../problem/format-problem.js';
import { callAtStep, problemAt, ProblemError, refuse } from '../problem/problem-error.js';
import type { Problem } from '../problem/problem.js';
import { choicesOf, findDecision, illegalIn, type Move, sample } from './choices.js';
import { canBeFilled, everyFill } from './forms.js';
import { gameOf, type Match } from './match.js';
import { openSetup } from './secrets.js';
import { acceptIn, StepError } from './step.js';

/** `whyNot`, for one choice in one position: the sentence that forbids a decision which fits the choice, if any does. */
export type Veto = (decision: unknown) => string | undefined;

/** A `Match`, or as much of one as the fast runner has. */
type PartOfMatch = Pick<Match, 'state' | 'setup' | 'step'>;

/** How many random decisions are tried before sampling gives up. */
const TRIES = 1000;

/** The veto of a choice. There is none unless the game has `whyNot` and the choice has forms. */
export function vetoOf(game: Game, { state, setup, step }: PartOfMatch, choice: Choice): Veto | undefined {
  const { whyNot, view } = game;
  if (!whyNot || !choice.forms) return undefined;
  const { seat, legal, prompt } = choice;
  const context = { seat, setup: openSetup(game, setup), prompt };
  let seen: unknown;
  return (decision) => {
    if (legal.some((listed) => sameJson(listed, decision))) return undefined;
    try {
      seen ??= view ? view(state, seat, setup) : state;
      const why: unknown = whyNot(seen, decision, context);
      if (!why || typeof why === 'string') return (why as string) || undefined;
      throw new Error(`"whyNot" must return a sentence or nothing, and returns ${quote(why)}`);
    } catch (error) {
      throw new StepError(problemAt(step + 1, error), { move: { seat, decision }, draws: [] });
    }
  };
}

/** The veto of one of a match's choices. */
export const vetoIn = (match: Match, choice: Choice): Veto | undefined => vetoOf(gameOf(match), match, choice);

function* inOrder({ legal, forms = [] }: Pick<Choice, 'legal' | 'forms'>): Generator {
  yield* legal;
  for (const form of forms.filter(canBeFilled)) yield* everyFill(form);
}

/** A random decision that the veto allows. If none is found, there may still be one. With no veto it draws as `sample` does. */
export function findAllowed(
  choice: Pick<Choice, 'legal' | 'forms'>,
  draw: Draw,
  veto: Veto | undefined,
  tries: number = TRIES,
): unknown {
  if (!veto) return sample(choice, draw);
  // Beside the random tries, the decisions are gone through in order. That settles a small form, either way.
  const ordered = inOrder(choice);
  let first: unknown;
  for (let tried = 0; tried < tries; tried++) {
    const decision = sample(choice, draw);
    if (veto(decision) === undefined) return decision;
    if (first !== undefined) continue;
    const next = ordered.next();
    if (next.done) break;
    if (veto(next.value) === undefined) first = next.value;
  }
  return first;
}

/** A bot's `sample()`: `findAllowed`, which throws the problem `noneAllowed` if it finds nothing. */
export function sampleAllowed(choice: Choice, draw: Draw, veto: Veto | undefined): unknown {
  const decision = findAllowed(choice, draw, veto);
  return decision === undefined ? refuse({ kind: 'noneAllowed', seat: choice.seat }) : decision;
}

/** Whether this is what `sampleAllowed` throws. It is no fault of the game's, nor of a bot's. */
export const isNoneAllowed = (error: unknown): boolean =>
  error instanceof ProblemError && error.cause.kind === 'noneAllowed';

/** The decision as the choice has it. Throws the problem `illegal` if it does not fit, or the veto forbids it. */
export function acceptDecision(choice: Choice, decision: unknown, veto: Veto | undefined): unknown {
  const found = findDecision(choice, decision);
  if (found === undefined) refuse(illegalIn([choice], decision));
  const cause = veto?.(found);
  return cause === undefined ? found : refuse(forbidden([choice], found, cause));
}

function forbidden(choices: readonly Choice[], decision: unknown, cause: string): Problem {
  const { blank: _blank, ...illegal } = illegalIn(choices, decision);
  return { ...illegal, cause };
}

/** The problem of a move that fits a choice of its seat, where `whyNot` forbids it in each one that it fits. */
export function whyForbidden(match: Match, { seat, decision }: Move): Problem | undefined {
  if (!gameOf(match).whyNot) return undefined;
  const problem = whyForbiddenBy(choicesOf(match.next, seat ?? null), decision, (choice) => vetoIn(match, choice));
  return problem && { ...problem, step: match.step + 1 };
}

/** `whyForbidden`, for one seat's choices and their vetoes. */
export function whyForbiddenBy(
  choices: readonly Choice[],
  decision: unknown,
  vetoFor: (choice: Choice) => Veto | undefined,
): Problem | undefined {
  let first: string | undefined;
  for (const choice of choices) {
    const found = findDecision(choice, decision);
    if (found === undefined) continue;
    const cause = vetoFor(choice)?.(found);
    if (cause === undefined) return undefined;
    first ??= cause;
  }
  return first === undefined ? undefined : forbidden(choices, decision, first);
}

/** The game's own sentence, if this is the problem of a move that `whyNot` forbids. */
export function sentenceIn(problem: Problem | undefined): string | undefined {
  return problem?.kind === 'illegal' && !problem.blank ? problem.cause : undefined;
}

/** A new move, as it is. It throws if `whyNot` forbids it. Any other fault of the move comes first. */
export function unlessForbidden(match: Match, move: Move): Move {
  if (!gameOf(match).whyNot) return move;
  const problem = whyForbidden(
    match,
    callAtStep(match.step + 1, () => acceptIn(match, move)!),
  );
  return problem ? refuse(problem) : move;
}
