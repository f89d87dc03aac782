/** The law "Same as before": other rules give the same choices, draws, events and states. */
import type { Drawn } from '../contract/chance.js';
import type { Game } from '../contract/game.js';
import type { DrawSource } from '../engine/dice.js';
import { type Match, MatchRules, RULES, startMatch, withFields } from '../engine/match.js';
import { parseSetup } from '../engine/parse-setup.js';
import { moveOf, takeStep, type Transition } from '../engine/step.js';
import { differences } from '../json/paths.js';
import { formatCause, quote } from '../problem/format-problem.js';
import { LAWS } from '../problem/law-names.js';
import { problemIn } from '../problem/problem-error.js';
import type { Fault, Law } from './law.js';

/** What the rules have made of a step: each part by the name that a message gives it. */
type Results = Partial<Record<'draws' | 'events' | 'state' | 'next' | 'seats', unknown>>;

const resultsOfStart = ({ seats, state, next }: Match): Results => ({ seats, state, next });

const resultsOfStep = ({ drawn, step, after: { state, next } }: Transition): Results => ({
  draws: drawn,
  events: step.events,
  state,
  next,
});

function differs(before: () => Results, now: Results): Fault {
  try {
    const [first] = differences(before(), now);
    return first && `${first.path} was ${quote(first.a)}, and is now ${quote(first.b)}.`;
  } catch (error) {
    return `only the rules before fail here: ${formatCause(problemIn(error))}`;
  }
}

/** The same draws, pulled into whatever range is asked for. */
function likeDraws(drawn: readonly Drawn[]): DrawSource {
  let used = 0;
  return {
    draw(min, max) {
      // A rule that draws until it likes the result must not be given the same one for ever.
      const value = drawn[used]?.value ?? min + (used % (max - min + 1));
      used++;
      return Math.min(max, Math.max(min, value));
    },
  };
}

/** The laws that compare a game with these older rules. They parse the setup as it was `given`, so they have their own defaults. */
export function sameAsBefore(old: Game, given: unknown): Law[] {
  const rules = new MatchRules(old);
  let parsed: unknown;
  const setup = (): unknown => (parsed ??= parseSetup(old, given));
  // Up to this step the two have agreed, so the old rules can go on from today's match.
  const oldStep = ({ before, step, drawn }: Transition): Transition =>
    takeStep(withFields(before, { setup: setup(), [RULES]: rules }), moveOf(step), likeDraws(drawn));
  const name = LAWS.sameAsBefore;
  return [
    {
      name,
      scope: 'start',
      level: 'search',
      ask: (start) => differs(() => resultsOfStart(startMatch(old, setup())), resultsOfStart(start)),
    },
    {
      name,
      scope: 'step',
      level: 'search',
      ask: (transition) => differs(() => resultsOfStep(oldStep(transition)), resultsOfStep(transition)),
    },
  ];
}
