import type { Next } from '../contract/choice.js';
import type { DecisionOf, EventOf, Game, GameEvent, GameTypes, StateOf } from '../contract/game.js';
import { parseMove } from '../engine/options-as-text.js';
import { type MoveSource, playLoop } from '../engine/play-loop.js';
import { start, type StartOptions } from '../engine/start-and-step.js';
import { unlessForbidden } from '../engine/why-not.js';
import { problemIn, refuse, refuseInput, unwrap } from '../problem/problem-error.js';
import { moveOfLine } from '../replay/play-decisions.js';

/** What happened: every event since the start, and where that leaves the game. */
export interface Then<T extends GameTypes = GameTypes> {
  readonly events: readonly EventOf<T>[];
  readonly state: StateOf<T>;
  readonly next: Next<T['decision']>;
}

const MOST_AUTOMATIC_STEPS = 100_000;

/** What `given` returns. */
export interface Given<T extends GameTypes = GameTypes> {
  readonly when: (...labels: readonly (string | DecisionOf<T>)[]) => Then<T>;
}

/**
 * A game from its start, or from `state`. `when` makes decisions by their labels or values, for the first seat that is asked or as `'Bob: resign'`, with
 * the automatic steps before, between and after them. It throws if one cannot be made.
 */
export function given<T extends GameTypes>(game: Game<T>, options?: StartOptions<T>): Given<T>;
export function given(game: Game, options: StartOptions = {}): Given {
  return {
    when(...labels) {
      let match = unwrap(start(game, options));
      const events: GameEvent[] = [];
      let used = 0;
      let decidedAt = 0;
      const moves: MoveSource = (now) => {
        if (used === labels.length) return undefined;
        const label = labels[used++];
        decidedAt = now.step + 1;
        if (typeof label === 'string') return parseMove(game, now, label);
        return unlessForbidden(now, moveOfLine(now.next, { decision: label }));
      };
      try {
        for (const { step, after } of playLoop(match, moves)) {
          events.push(...step.events);
          match = after;
          if (match.next.kind === 'auto' && match.step - decidedAt > MOST_AUTOMATIC_STEPS)
            refuseInput(`nobody is asked in ${MOST_AUTOMATIC_STEPS} steps.`);
        }
      } catch (error) {
        const { kind, step } = problemIn(error);
        const drawsEnded = kind === 'outOfDraws' && step !== decidedAt;
        if (!drawsEnded || used < labels.length) throw error;
      }
      const { state, next, step } = match;
      return used < labels.length ? refuse({ kind: 'gameOver', step: step + 1 }) : { events, state, next };
    },
  };
}
