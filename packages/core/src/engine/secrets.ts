/** What a seat may know. Everything that bots and people are given passes through here. */
import type { EventOf, Game, GameTypes, OpenSetupOf, SetupOf, ToldOf, ViewOf } from '../contract/game.js';
import { copy } from '../json/json.js';
import { callAtStep } from '../problem/problem-error.js';
import { badInput, type Problem } from '../problem/problem.js';
import { isSeat } from './choices.js';
import { foldEvents, type Match } from './match.js';
import type { Position, Step } from './runner.js';

/** A step as one seat knows it. In a game with a `view` it has no draws, and no other seat's decision. */
export interface ToldStep<T extends GameTypes = GameTypes> extends Omit<Step<T>, 'draws' | 'events'> {
  readonly draws?: readonly number[];
  readonly events: readonly ToldOf<T>[];
}

/** The problem with naming a seat at a table of so many, if there is no such seat. */
export function unknownSeat(seat: number | null | undefined, seats: number): Problem | undefined {
  if (typeof seat !== 'number' || isSeat(seat, seats)) return undefined;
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

/** What a seat is told of an event that comes in this state: null for nothing. With no seat, all of it. */
export function tellEvent<T extends GameTypes>(
  { redact }: Game<T>,
  before: Pick<Position<T>, 'state' | 'setup'>,
  event: EventOf<T>,
  seat: number | null | undefined,
): ToldOf<T> | null {
  if (!redact || seat === undefined) return event as ToldOf<T>;
  const told: ToldOf<T> | null | undefined = redact(event, seat, before);
  if (told === undefined)
    throw new Error(`"redact" returns nothing for "${event.type}". Return the event, or null to hide it`);
  return copy<ToldOf<T> | null>(told);
}

/** What a seat is told of the step that was taken from `before`. With no seat, all of it. */
export function tell<T extends GameTypes>(
  game: Game<T>,
  before: Match<T>,
  step: Step<T>,
  seat: number | null | undefined,
): ToldStep<T> {
  if (!game.redact || seat === undefined) return step as ToldStep<T>;
  const events: ToldOf<T>[] = [];
  callAtStep(step.step, () =>
    foldEvents(game, before, step.events, (state, event) => {
      const told = event && tellEvent(game, { state, setup: before.setup }, event, seat);
      if (told) events.push(told);
    }),
  );
  return {
    step: step.step,
    ...(step.seat !== undefined && { seat: step.seat }),
    ...(step.seat === seat && { decision: step.decision }),
    events,
    ...(step.outcome && { outcome: step.outcome }),
  };
}
