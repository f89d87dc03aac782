/** What a server may send to one seat, or for null to an onlooker. All of it is plain JSON. */
import type { Choice, Outcome } from '../contract/choice.js';
import type { DecidedOf, GameTypes, ViewOf } from '../contract/game.js';
import { outcomeOf } from '../engine/choices.js';
import type { Match } from '../engine/match.js';
import { assertSeat, givenTo, tell, type ToldStep } from '../engine/secrets.js';
import type { Step } from '../engine/step.js';
import { sameJson } from '../json/json.js';
import { quote } from '../problem/format-problem.js';
import { refuseInput } from '../problem/problem-error.js';
import { LAST_STEPS, type Recording, UNDO } from './recording.js';

/** A game in progress, as one seat may know it. Later releases may add fields. */
export interface SeatView<T extends GameTypes = GameTypes> {
  /** A move that is meant for this position has the next `step`, and these `undos`. */
  readonly step: number;
  readonly undos: number;
  readonly view: ViewOf<T>;
  readonly waitingFor: readonly number[];
  /** This seat's own choices. The game does not wait for an `optional` one. */
  readonly choices: readonly (Choice<DecidedOf<T>> & { readonly optional?: true })[];
  readonly canUndo: boolean;
  readonly outcome?: Outcome;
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

/** Where the game stands, for one seat. It throws if there is no such seat. */
export function viewFor<T extends GameTypes>(recording: Recording<T>, seat: number | null): SeatView<T>;
export function viewFor(recording: Recording, seat: number | null): SeatView {
  const { match } = recording;
  const { step, next } = match;
  checkSeat(seat, match);
  const outcome = outcomeOf(next);

  return {
    step,
    undos: recording[UNDO].undos,
    ...givenTo(match, seat),
    canUndo: canUndo(recording, seat),
    ...(outcome && { outcome }),
  };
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
