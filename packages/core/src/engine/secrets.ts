/** What a seat may know. Everything that bots and people are given passes through here. */
import type { Choice, Next } from '../contract/choice.js';
import type { Game, GameEvent, GameTypes, ToldOf } from '../contract/game.js';
import { copy, freeze } from '../json/json.js';
import { callAtStep } from '../problem/problem-error.js';
import { badInput, type Problem } from '../problem/problem.js';
import { choicesOf, isSeat, optionalIn, readChoice, seatsAsked } from './choices.js';
import { foldEvents, type Match, WAITING } from './match.js';
import type { Position, Step } from './runner.js';

/** A step as one seat knows it. In a game with a `view` it has no draws, and no other seat's decision. */
export interface ToldStep<T extends GameTypes = GameTypes> extends Omit<Step<T>, 'draws' | 'events'> {
  readonly draws?: readonly number[];
  /** Set where another seat has answered an `askAll`. No game tells its decision. */
  readonly sealed?: true;
  readonly events: readonly ToldOf<T>[];
}

/** The problem with naming a seat at a table of so many, if there is no such seat. */
export function unknownSeat(seat: number | null | undefined, seats: number): Problem | undefined {
  if (typeof seat !== 'number' || isSeat(seat, seats)) return undefined;
  return badInput(`there is no seat ${seat}: this game has seats 0 to ${seats - 1}.`);
}

/** What a seat, or for null an onlooker, may know of the state. */
export function viewOf(game: Game, { state, setup }: Pick<Position, 'state' | 'setup'>, seat: number | null): unknown {
  return game.view ? game.view(state, seat, setup) : state;
}

/** The setup as bots, `describe` and `render` get it. */
export function openSetup(game: Game, setup: unknown): unknown {
  return game.secretSetup ? undefined : setup;
}

/** What a seat is told of an event that comes in this state: null for nothing. With no seat, all of it. */
export function tellEvent(
  { redact }: Game,
  before: Pick<Position, 'state' | 'setup'>,
  event: GameEvent,
  seat: number | null | undefined,
): GameEvent | null {
  if (!redact || seat === undefined) return event as GameEvent;
  const told: GameEvent | null | undefined = redact(event, seat, before);
  if (told === undefined)
    throw new Error(`"redact" returns nothing for "${event.type}". Return the event, or null to hide it`);
  return copy<GameEvent | null>(told);
}

function tellEvents(game: Game, before: Match, events: Step['events'], seat: number | null): GameEvent[] {
  const told: GameEvent[] = [];
  const { setup } = before;
  let [state, applied] = [before.state, 0];
  for (const [index, event] of events.entries()) {
    // Most `redact` functions never read the state, so the events are applied again only when one does.
    const context = {
      setup,
      get state(): unknown {
        state = freeze(foldEvents(game, { state, setup }, events.slice(applied, index)));
        applied = index;
        return state;
      },
    };
    const masked = tellEvent(game, context, event, seat);
    if (masked) told.push(masked);
  }
  return told;
}

/** What a seat is told of the step that was taken from `before`. With no seat, all of it. */
export function tell(game: Game, before: Match, step: Step, seat: number | null | undefined): ToldStep {
  if (seat === undefined) return step as ToldStep;
  const sealed = step.seat !== seat && asksSealed(before) && ({ sealed: true } as const);
  if (!game.redact) {
    const { decision: _decision, ...open } = step;
    return sealed ? { ...open, ...sealed } : step;
  }
  const events = callAtStep(step.step, () => tellEvents(game, before, step.events, seat));
  return {
    step: step.step,
    ...(step.seat !== undefined && { seat: step.seat }),
    ...(step.seat === seat && { decision: step.decision }),
    ...sealed,
    events,
    ...(step.outcome && { outcome: step.outcome }),
    ...(step.newVersion !== undefined && { newVersion: step.newVersion }),
  };
}

/** Whether the answers that the game waits for are those of an `askAll`, which no other seat may see. */
export function asksSealed(match: Match): boolean {
  return match[WAITING]?.question.sealed ?? false;
}

/** A seat's own choices, as they may be sent to it. The game does not wait for an `optional` one. */
export function choicesFor(next: Next, seat: number | null): (Choice & { readonly optional?: true })[] {
  const optional = optionalIn(next);
  // A `next` of the kind `choice` also holds other seats' optional choices, which `readChoice` leaves behind.
  return choicesOf(next, seat).map((choice) => ({
    ...readChoice(choice),
    ...(optional.includes(choice) && { optional: true as const }),
  }));
}

/** All that a seat is given in a match: its view, who is asked, and its own choices. */
export function givenTo(
  game: Game,
  match: Match,
  seat: number | null,
): { view: unknown; waitingFor: number[]; choices: ReturnType<typeof choicesFor> } {
  return {
    view: callAtStep(match.step, () => viewOf(game, match, seat)),
    waitingFor: seatsAsked(match.next),
    choices: choicesFor(match.next, seat),
  };
}
