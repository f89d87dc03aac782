import { isLeft } from 'fp-ts/lib/Either.js';
import type { EventOf, Game, GameTypes, Next, StateOf } from '../engine/game.js';
import { parseDecision } from '../engine/labels.js';
import { type Match, start, type StartOptions, step } from '../engine/match.js';
import { badInput, placed } from '../engine/problem.js';
import { orThrow, Refusal } from '../engine/refusal.js';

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

/**
 * A game from its start, or from `state`. `when` makes decisions by their labels, for whichever seat is asked, with
 * the automatic steps before, between and after them. It throws if one cannot be made.
 */
export function given<T extends GameTypes>(
  game: Game<T>,
  options: StartOptions<T> = {},
): { when: (...labels: readonly string[]) => Then<T> } {
  return {
    when(...labels) {
      const events: EventOf<T>[] = [];
      let match = settle(game, orThrow(start(game, options)), events);
      for (const label of labels) {
        const { next } = match;
        const place = { step: match.step + 1 };
        // With nobody asked, a step without a move says why: the game is over, or the draws ran out.
        const decision = next.kind === 'choice' ? parseDecision(game, next.legal, label) : undefined;
        if (decision && isLeft(decision)) throw new Refusal(placed(decision.left, place));
        const taken = orThrow(
          step(
            game,
            match,
            decision && next.kind === 'choice' ? { seat: next.seat, decision: decision.right } : undefined,
          ),
        );
        events.push(...taken.events);
        match = settle(game, taken.match, events);
      }
      return { events, state: match.state, next: match.next };
    },
  };
}
