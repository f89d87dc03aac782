import { isLeft, right } from 'fp-ts/lib/Either.js';
import type { Next } from '../contract/choice.js';
import type { DecisionOf, EventOf, Game, GameEvent, GameTypes, StateOf } from '../contract/game.js';
import { PureRunner, start, type StartOptions } from '../engine/match.js';
import { parseMove } from '../engine/options-as-text.js';
import { refuse, unwrap } from '../problem/problem-error.js';
import { badInput } from '../problem/problem.js';
import { type MoveSource, playLoop, type StopRule } from '../session/play-loop.js';
import { moveOfLine } from '../session/recorded-moves.js';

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
      const runner = new PureRunner(game, unwrap(start(game, options)));
      const events: GameEvent[] = [];
      let [used, decidedAt] = [0, 0];
      const moves: MoveSource = (match) => {
        if (used === labels.length) return undefined;
        const label = labels[used++];
        decidedAt = match.step + 1;
        return typeof label === 'string'
          ? parseMove(game, match, label)
          : right(moveOfLine(match.next, { decision: label }));
      };
      const stops: StopRule = ({ step }) =>
        step - decidedAt > MOST_AUTOMATIC_STEPS && badInput(`nobody is asked in ${MOST_AUTOMATIC_STEPS} steps.`);
      for (const taken of playLoop(runner, moves, stops)) {
        const drawsEnded = isLeft(taken) && taken.left.kind === 'outOfDraws' && taken.left.step !== decidedAt;
        if (!drawsEnded || used < labels.length) events.push(...unwrap(taken).events);
      }
      const { state, next, step } = runner.position;
      return used < labels.length ? refuse({ kind: 'gameOver', step: step + 1 }) : { events, state, next };
    },
  };
}
