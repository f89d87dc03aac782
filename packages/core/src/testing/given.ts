import { isLeft } from 'fp-ts/lib/Either.js';
import type { DecisionOf, EventOf, Game, GameTypes, Next, StateOf } from '../engine/game.js';
import { parseDecision } from '../engine/labels.js';
import { type Match, start, type StartOptions, step } from '../engine/match.js';
import { badInput, placed } from '../engine/problem.js';
import { orThrow, Refusal } from '../engine/refusal.js';
import type { Move } from '../engine/rules.js';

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
      throw new Refusal(badInput(`nobody is asked in ${MOST_AUTOMATIC_STEPS} steps.`));
    const taken = step(game, match);
    if (isLeft(taken) && taken.left.kind === 'outOfDraws') break;
    match = orThrow(taken).match;
    events.push(...orThrow(taken).events);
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
  if (isLeft(decision)) throw new Refusal(placed(decision.left, { step: taken + 1 }));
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
      let match = settle(game, orThrow(start(game, options)), events);
      for (const label of labels) {
        const taken = orThrow(step(game, match, moveFor(game, match, label)));
        events.push(...taken.events);
        match = settle(game, taken.match, events);
      }
      return { events, state: match.state, next: match.next };
    },
  };
}
