/** The law "Same as before": other rules give the same choices, draws, events and states. */
import { flatMap, isLeft, map } from 'fp-ts/lib/Either.js';
import type { Drawn } from '../contract/chance.js';
import type { Game } from '../contract/game.js';
import { CHANCE, type Match, startParsed, type StepResult, takeStep } from '../engine/match.js';
import { parseSetup } from '../engine/parse-setup.js';
import type { Trace } from '../engine/rule-caller.js';
import { moveOf, type Position, type Step } from '../engine/runner.js';
import { withParts } from '../engine/with-parts.js';
import { differences } from '../json/paths.js';
import { formatCause, quote } from '../problem/format-problem.js';
import type { OrProblem, Problem } from '../problem/problem.js';
import { brokenLaw, LAWS } from './laws.js';

const BEFORE = Symbol('the rules before');

/** The same game, marked so that the laws compare it with these rules. */
export const comparedWith = (game: Game, before: Game): Game => withParts(game, { [BEFORE]: before });

/** The rules that a game is compared with, if it is. */
export const rulesBefore = (game: Game): Game | undefined => (game as { [BEFORE]?: Game })[BEFORE];

const setups = new WeakMap<Game, { readonly given: unknown; readonly parsed: OrProblem<unknown> }>();

/** The setup as the old rules parse it. They may have defaults of their own. */
function setupFor(old: Game, given: unknown): OrProblem<unknown> {
  if (!setups.has(old) || setups.get(old)!.given !== given) setups.set(old, { given, parsed: parseSetup(old, given) });
  return setups.get(old)!.parsed;
}

/** What the two rules have made of a step: each part by the name that a message gives it. */
type Parts = Partial<Record<'draws' | 'events' | 'state' | 'next' | 'seats', unknown>>;

function differs(step: number, before: OrProblem<Parts>, now: Parts): Problem | undefined {
  if (isLeft(before)) {
    const cause = formatCause(before.left);
    return brokenLaw(LAWS.sameAsBefore, step, `only the rules before fail here: ${cause}`);
  }
  const [first] = differences(before.right, now);
  return (
    first && brokenLaw(LAWS.sameAsBefore, step, `${first.path} was ${quote(first.a)}, and is now ${quote(first.b)}.`)
  );
}

/** How the old rules start otherwise, if they do. */
export function startsOtherwise(game: Game, start: Match): Problem | undefined {
  const old = rulesBefore(game);
  if (!old) return undefined;
  const parts = ({ seats, state, next }: Match): Parts => ({ seats, state, next });
  const before = flatMap(setupFor(old, start.setup), (setup) => startParsed(old, setup, start[CHANCE]));
  return differs(0, map(parts)(before), parts(start));
}

/** How the old rules take this step otherwise, if they do. Up to `from`, the two must have agreed. `onMatch` gets their match. */
export function goesOtherwise(
  game: Game,
  from: Match,
  { match, step }: { readonly match: Position; readonly step: Step },
  drawn: readonly Drawn[],
  onMatch?: (match: Match) => void,
): Problem | undefined {
  const old = rulesBefore(game);
  if (!old) return undefined;
  const trace: Trace = { drawn: [], events: [] };
  const draw = (min: number, max: number): number => {
    // A rule that draws until it likes the result must not be given the same one for ever.
    const at = trace.drawn.length;
    return Math.min(max, Math.max(min, drawn[at]?.value ?? min + (at % (max - min + 1))));
  };
  const taken = flatMap(setupFor(old, from.setup), (setup) =>
    takeStep(old, { ...from, setup }, moveOf(step), { draw, save: () => from[CHANCE] }, trace),
  );
  if (!isLeft(taken)) onMatch?.({ ...taken.right.match, setup: from.setup });
  const before = map(({ match: { state, next } }: StepResult) => ({
    draws: trace.drawn,
    events: trace.events,
    state,
    next,
  }));
  return differs(step.step, before(taken), { draws: drawn, events: step.events, state: match.state, next: match.next });
}
