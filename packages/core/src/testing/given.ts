import type { Next } from '../contract/choice.js';
import type { DecisionOf, EventOf, Game, GameEvent, GameTypes, StateOf } from '../contract/game.js';
import { assertCall } from '../contract/validate-call.js';
import type { Match } from '../engine/match.js';
import { type MoveSource, playLoop } from '../engine/play-loop.js';
import { atLevel, brokenAtStart, brokenByStep } from '../laws/law.js';
import { lawsOf } from '../laws/laws.js';
import { problemIn, refuse, refuseInput } from '../problem/problem-error.js';
import { moveOfTest } from './move-of-test.js';
import { GIVEN_OPTIONS, type GivenOptions, givenMatch } from './position.js';

/** What happened: every event since the start, and where that leaves the game. */
export interface Then<T extends GameTypes = GameTypes> {
  /** Every event since the start. */
  readonly events: readonly EventOf<T>[];
  /** The state after them. */
  readonly state: StateOf<T>;
  /** What may happen now. */
  readonly next: Next<T['decision']>;
}

const MOST_AUTOMATIC_STEPS = 100_000;

/** What `given` returns. */
export interface Given<T extends GameTypes = GameTypes> {
  readonly when: (
    ...moves: readonly (string | DecisionOf<T> | { readonly seat: number; readonly decision: DecisionOf<T> })[]
  ) => Then<T>;
}

function playFrom(game: Game, start: Match, labels: readonly unknown[]): Then {
  const laws = atLevel(lawsOf(game), 'search');
  const atStart = brokenAtStart(laws, start);
  if (atStart) refuse(atStart);
  const events: GameEvent[] = [];
  let match = start;
  let used = 0;
  let decidedAt = start.step;
  const moves: MoveSource = (now) => {
    if (used === labels.length) return undefined;
    decidedAt = now.step + 1;
    return moveOfTest(now, labels[used++]);
  };
  try {
    for (const transition of playLoop(start, moves)) {
      const problem = brokenByStep(laws, transition);
      if (problem) refuse(problem);
      events.push(...transition.step.events);
      match = transition.after;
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
}

/**
 * A game from its start, from `state`, or from a step of a `record`. `when` makes decisions by their labels or values, for
 * the first seat that is asked, or for another as `{ seat, decision }` or `'Bob: resign'`, with the automatic steps before,
 * between and after them. It throws if one cannot be made, at a dead end, and if an invariant or a property is broken.
 */
export function given<T extends GameTypes>(game: Game<T>, options?: NoInfer<GivenOptions<T>>): Given<T>;
export function given(game: Game, options: GivenOptions = {}): Given {
  return {
    when(...labels) {
      assertCall(game, options, GIVEN_OPTIONS);
      return playFrom(game, givenMatch(game, options), labels);
    },
  };
}
