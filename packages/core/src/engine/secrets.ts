/** What a seat may know. Everything that bots and people are given passes through here. */
import type { Choice, Next } from '../contract/choice.js';
import type { Game, GameEvent, GameTypes, OpenSetupOf, ToldOf } from '../contract/game.js';
import { copy, freeze } from '../json/json.js';
import { callAtStep, refuseInput } from '../problem/problem-error.js';
import { choicesOf, isSeat, optionalIn, readChoice, seatsAsked } from './choices.js';
import { gameOf, type Match, WAITING, withFields } from './match.js';
import { foldEvents, type Step, type Transition } from './step.js';

/** Whoever is told everything. It has to be written, so a seat that is forgotten shows no secret. */
export const REFEREE = 'referee';

/** Whom something is shown to: a seat, an onlooker (null), or the referee. */
export type Audience = number | null | typeof REFEREE;

/** Which rules a game is under. */
export interface RulesInUse<T extends GameTypes = GameTypes> {
  /** The game's name. */
  readonly game: string;
  /** The version of its rules. */
  readonly version: number;
  /** The parsed setup. It is left out under `secretSetup`. */
  readonly setup?: OpenSetupOf<T>;
}

/** A step as one seat knows it. In a game with a `view` it has no draws, and no other seat's decision. */
export interface ToldStep<T extends GameTypes = GameTypes> extends Omit<Step<T>, 'draws' | 'events'> {
  /** The numbers that were drawn, in a game with no `view`. */
  readonly draws?: readonly number[];
  /** Set where another seat has answered an `askAll`. No game tells its decision. */
  readonly sealed?: true;
  /** The events as `redact` tells them. */
  readonly events: readonly ToldOf<T>[];
  /** From a `Table`: the question that the `decision` has answered. In a game with secrets, only of this seat's own. */
  readonly prompt?: string;
  /** From a `Table`, with `newVersion`: the rules of this step and of those before it. */
  readonly oldRules?: RulesInUse;
}

/** Refuses a seat that a table of so many does not have. */
export function assertSeat(seat: Audience, seats: number): void {
  if (typeof seat === 'number' && !isSeat(seat, seats))
    refuseInput(`there is no seat ${seat}: this game has seats 0 to ${seats - 1}.`);
}

/** What the audience may know of the state. Default: the match's own state. */
export function viewOf(match: Match, audience: Audience, state: unknown = match.state): unknown {
  const { view } = gameOf(match);
  if (!view || audience === REFEREE) return state;
  return callAtStep(match.step, () => view(state, audience, match.setup));
}

/** The setup as bots, `describe` and `render` get it. */
export function openSetup(game: Game, setup: unknown): unknown {
  return game.secretSetup ? undefined : setup;
}

/** What the audience is told of an event that comes in this state: null for nothing. */
export function tellEvent(
  { redact }: Game,
  before: Pick<Match, 'state' | 'setup'>,
  event: GameEvent,
  audience: Audience,
): GameEvent | null {
  if (!redact || audience === REFEREE) return event;
  const told: GameEvent | null | undefined = redact(event, audience, before);
  if (told === undefined)
    throw new Error(`"redact" returns nothing for "${event.type}". Return the event, or null to hide it`);
  return copy<GameEvent | null>(told);
}

function tellEvents(before: Match, events: Step['events'], seat: number | null): GameEvent[] {
  const told: GameEvent[] = [];
  let known = { match: before, events: 0 };
  for (const [index, event] of events.entries()) {
    // Most `redact` functions never read the state, so the events are applied again only when one does.
    const context = {
      setup: before.setup,
      get state(): unknown {
        const state = freeze(foldEvents(known.match, events.slice(known.events, index)));
        known = { match: withFields(before, { state }), events: index };
        return state;
      },
    };
    const masked = tellEvent(gameOf(before), context, event, seat);
    if (masked) told.push(masked);
  }
  return told;
}

/** What the audience is told of a step. */
export function tell({ before, step }: Pick<Transition, 'before' | 'step'>, audience: Audience): ToldStep {
  if (audience === REFEREE) return step;
  const sealed = step.seat !== audience && asksSealed(before) && ({ sealed: true } as const);
  if (!gameOf(before).redact) {
    const { decision: _decision, ...open } = step;
    return sealed ? { ...open, ...sealed } : step;
  }
  const events = callAtStep(step.step, () => tellEvents(before, step.events, audience));
  return {
    step: step.step,
    ...(step.seat !== undefined && { seat: step.seat }),
    ...(step.seat === audience && { decision: step.decision }),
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
  match: Match,
  seat: number | null,
): { view: unknown; waitingFor: number[]; choices: ReturnType<typeof choicesFor> } {
  return { view: viewOf(match, seat), waitingFor: seatsAsked(match.next), choices: choicesFor(match.next, seat) };
}
