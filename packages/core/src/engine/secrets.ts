/** What a seat may know. Everything that bots and people are given passes through here. */
import { produce } from 'immer';
import type { Game, GameTypes, OpenSetupOf, SetupOf, StateOf, ToldOf, ViewOf } from '../contract/game.js';
import { copy } from '../json/json.js';
import { badInput, type Problem } from '../problem/problem.js';
import { applyEvent, callAtStep, type Position, type Step } from './rules.js';

/** A step as one seat knows it. In a game with a `view` it has no draws, and no other seat's decision. */
export interface ToldStep<T extends GameTypes = GameTypes> extends Omit<Step<T>, 'draws' | 'events'> {
  readonly draws?: readonly number[];
  readonly events: readonly ToldOf<T>[];
}

/** The problem with naming a seat at a table of so many, if there is no such seat. */
export function unknownSeat(seat: number | null | undefined, seats: number): Problem | undefined {
  if (typeof seat !== 'number' || (Number.isInteger(seat) && seat >= 0 && seat < seats)) return undefined;
  return badInput(`there is no seat ${seat}: this game has seats 0 to ${seats - 1}.`);
}

/** What a seat, or for null an onlooker, may know of the state. */
export function viewOf<T extends GameTypes>(
  game: Game<T>,
  { state, setup }: Pick<Position<T>, 'state' | 'setup'>,
  seat: number | null,
): ViewOf<T> {
  return game.view ? game.view(state, seat, setup) : (state as ViewOf<T>);
}

/** The setup as bots, `describe` and `render` get it. */
export function openSetup<T extends GameTypes>(game: Game<T>, setup: SetupOf<T>): OpenSetupOf<T> {
  return (game.secretSetup ? undefined : setup) as OpenSetupOf<T>;
}

/** What a seat is told of the step that was taken from the frozen position `before`. With no seat, all of it. */
export function tell<T extends GameTypes>(
  game: Game<T>,
  before: Position<T>,
  step: Step<T>,
  seat: number | null | undefined,
): ToldStep<T> {
  const { redact } = game;
  if (!redact || seat === undefined) return step as ToldStep<T>;
  const { setup } = before;
  const events: ToldOf<T>[] = [];
  produce(before.state, (state: StateOf<T>) => {
    for (const event of step.events) {
      const told = callAtStep(step.step, () => {
        const answer: ToldOf<T> | null | undefined = redact(event, seat, { state, setup });
        if (answer === undefined)
          throw new Error(`"redact" returns nothing for "${event.type}". Return the event, or null to hide it`);
        return answer;
      });
      if (told) events.push(copy<ToldOf<T>>(told));
      applyEvent(game, state, event, setup);
    }
  });
  return {
    step: step.step,
    ...(step.seat !== undefined && { seat: step.seat }),
    ...(step.seat === seat && { decision: step.decision }),
    events,
    ...(step.outcome && { outcome: step.outcome }),
  };
}
