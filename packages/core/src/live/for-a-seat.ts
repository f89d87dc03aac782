/** What a server may send to one seat, or for null to an onlooker. All of it is plain JSON. */
import type { Choice, Outcome } from '../contract/choice.js';
import type { DecidedOf, GameTypes, Seat, ViewOf } from '../contract/game.js';
import { outcomeOf, seatsAsked } from '../engine/choices.js';
import { gameOf, type Match } from '../engine/match.js';
import { asksSealed, assertSeat, givenTo, openSetup, type RulesInUse, tell, type ToldStep } from '../engine/secrets.js';
import type { Step } from '../engine/step.js';
import { sameJson } from '../json/json.js';
import { quote } from '../problem/format-problem.js';
import { refuseInput } from '../problem/problem-error.js';
import type { Problem } from '../problem/problem.js';
import { playersIn, seatedIn } from './players.js';
import { LAST_STEPS, type Recording, UNDO } from './recording.js';

/** A game in progress, as one seat may know it. Later releases may add fields. */
export interface SeatView<T extends GameTypes = GameTypes> extends RulesInUse<T> {
  /** Whose view this is: null for an onlooker. */
  readonly seat: number | null;
  /** Each seat's name, and the bot that plays there now. */
  readonly seats: readonly Seat[];
  /** The last step taken. A move that is meant for this position has the next `step`. */
  readonly step: number;
  /** How many decisions have been undone in this game. A move that is meant for this position has the same. */
  readonly undos: number;
  /** The game's `view` for this seat. In a game without one, the state. */
  readonly view: ViewOf<T>;
  /** The seats that the game waits for. */
  readonly waitingFor: readonly number[];
  /** This seat's own choices. */
  readonly choices: readonly (Choice<DecidedOf<T>> & {
    /** Set if the game does not wait for this choice. */
    readonly optional?: true;
  })[];
  /** Whether `undo` would work for this seat. */
  readonly canUndo: boolean;
  /** Set while the game waits for the answers to an `askAll`. */
  readonly sealed?: true;
  /** Set once the game is over. */
  readonly outcome?: Outcome;
  /** From a `Table`: why the game cannot go on. It quotes nothing. If no view could be made, `view` is null. */
  readonly failure?: {
    /** `gameFailed` or `notStored`. */
    readonly kind: Problem['kind'];
    /** A sentence to show the player. */
    readonly message: string;
  };
}

function checkSeat(seat: number | null, { seats }: Match): void {
  if (typeof seat !== 'number' && seat !== null)
    refuseInput(`a seat is a number, or null for an onlooker, not ${quote(seat)}.`);
  assertSeat(seat, seats.length);
}

/** Whether `undo` would work for this seat. */
export function canUndo(recording: Recording, seat: number | null): boolean {
  return recording[UNDO].points.at(-1)?.seat === seat;
}

/** The rules that a match is under, as any seat may know them. */
export function rulesIn(match: Match): RulesInUse {
  const game = gameOf(match);
  const setup = openSetup(game, match.setup);
  return { game: game.name, version: game.version, ...(setup !== undefined && { setup }) };
}

/** A `SeatView` with no view and no choices, which calls none of the game's functions. */
export function viewOfNothing(recording: Recording, seat: number | null): SeatView {
  const { match } = recording;
  const outcome = outcomeOf(match.next);
  const seats = playersIn(match.seats, seatedIn(recording)).map((player, at) => ({
    name: match.seats[at]!.name,
    ...(player !== null && { bot: typeof player === 'string' ? player : player.module }),
  }));
  return {
    step: match.step,
    undos: recording[UNDO].undos,
    view: null,
    waitingFor: seatsAsked(match.next),
    choices: [],
    canUndo: canUndo(recording, seat),
    ...(asksSealed(match) && { sealed: true }),
    ...(outcome && { outcome }),
    seat,
    seats,
    ...rulesIn(match),
  };
}

/** Where the game stands, for one seat. It throws if there is no such seat. */
export function viewFor<T extends GameTypes>(recording: Recording<T>, seat: number | null): SeatView<T>;
export function viewFor(recording: Recording, seat: number | null): SeatView {
  checkSeat(seat, recording.match);
  return { ...viewOfNothing(recording, seat), ...givenTo(recording.match, seat) };
}

/** The steps of `begin` or `play` as one seat is told them. It throws if there is no such seat. */
export function stepsFor<T extends GameTypes>(
  progress: { readonly recording: Recording<T>; readonly steps: readonly Step<T>[] },
  seat: number | null,
): ToldStep<T>[];
export function stepsFor(
  { recording, steps }: { recording: Recording; steps: readonly Step[] },
  seat: number | null,
): ToldStep[] {
  checkSeat(seat, recording.match);
  const transitions = recording[LAST_STEPS];
  const first = transitions[0]?.step.step ?? 0;
  return steps.map((step) => {
    const transition = transitions[step.step - first];
    if (!transition || !sameJson(transition.step, step))
      refuseInput(`stepsFor tells the steps that came with this recording, and step ${step.step} did not.`);
    return tell(transition, seat);
  });
}
