import { isLeft } from 'fp-ts/lib/Either.js';
import type { Next } from '../contract/choice.js';
import type { DecisionOf, EventOf, Game, GameTypes, StateOf } from '../contract/game.js';
import { parseDecision } from '../engine/decision-labels.js';
import { type Match, start, type StartOptions, step } from '../engine/match.js';
import type { Move } from '../engine/rules.js';
import { ProblemError, unwrap } from '../problem/problem-error.js';
import { badInput, placed } from '../problem/problem.js';

/** What happened: every event since the start, and where that leaves the game. */
export interface Then<T extends GameTypes> {
  readonly events: readonly EventOf<T>[];
  readonly state: StateOf<T>;
  readonly next: Next<T['decision']>;
}

const MOST_AUTOMATIC_STEPS = 100_000;

/** Takes automatic steps until somebody is asked, the game ends, or the draws run out. */
function settle<T extends GameTypes>(game: Game<T>, from: Match<T>, events: EventOf<T>[]): Match<T> {
  let match = from;
  while (match.next.kind === 'auto') {
    if (match.step - from.step === MOST_AUTOMATIC_STEPS)
      throw new ProblemError(badInput(`nobody is asked in ${MOST_AUTOMATIC_STEPS} steps.`));
    const taken = step(game, match);
    if (isLeft(taken) && taken.left.kind === 'outOfDraws') break;
    match = unwrap(taken).match;
    events.push(...unwrap(taken).events);
  }
  return match;
}

/** With nobody asked there is no move, and the step itself says why: the game is over, or the draws ran out. */
function moveFor<T extends GameTypes>(
  game: Game<T>,
  { next, step: taken }: Match<T>,
  label: string | DecisionOf<T>,
): Move<T> | undefined {
  if (next.kind !== 'choice') return undefined;
  if (typeof label !== 'string') return { seat: next.seat, decision: label };
  const decision = parseDecision(game, next.legal, label);
  if (isLeft(decision)) throw new ProblemError(placed(decision.left, { step: taken + 1 }));
  return { seat: next.seat, decision: decision.right };
}

/**
 * A game from its start, or from `state`. `when` makes decisions by their labels or values, for whichever seat is asked, with
 * the automatic steps before, between and after them. It throws if one cannot be made.
 */
export function given<T extends GameTypes>(
  game: Game<T>,
  options: StartOptions<T> = {},
): { when: (...labels: readonly (string | DecisionOf<T>)[]) => Then<T> } {
  return {
    when(...labels) {
      const events: EventOf<T>[] = [];
      let match = settle(game, unwrap(start(game, options)), events);
      for (const label of labels) {
        const taken = unwrap(step(game, match, moveFor(game, match, label)));
        events.push(...taken.events);
        match = settle(game, taken.match, events);
      }
      return { events, state: match.state, next: match.next };
    },
  };
}
