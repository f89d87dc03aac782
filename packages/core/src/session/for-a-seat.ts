/** What a server may send to one seat, or for null to an onlooker. All of it is plain JSON. */
import { isLeft } from 'fp-ts/lib/Either.js';
import type { Choice, Outcome } from '../contract/choice.js';
import type { DecidedOf, GameTypes, ViewOf } from '../contract/game.js';
import { outcomeOf } from '../engine/choices.js';
import { type Match, WAITING } from '../engine/match.js';
import type { Step } from '../engine/runner.js';
import { givenTo, tell, type ToldStep, unknownSeat } from '../engine/secrets.js';
import { quote } from '../problem/format-problem.js';
import { refuse, refuseInput } from '../problem/problem-error.js';
import type { InPlay } from './new-versions.js';
import { type Recording, UNDO } from './recording.js';
import { undoPointOf } from './undo-history.js';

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
  // To the engine, no seat at all means the referee, who is told everything.
  if (typeof seat !== 'number' && seat !== null)
    refuseInput(`a seat is a number, or null for an onlooker, not ${quote(seat)}.`);
  const problem = unknownSeat(seat, seats.length);
  if (problem) refuse(problem);
}

/** Whether `undo` would work for this seat. */
export function canUndo(recording: Recording, seat: number | null): boolean {
  return seat !== null && !isLeft(undoPointOf(recording[UNDO], seat));
}

/** Where the game stands, for one seat. It throws if there is no such seat. */
export function viewFor<T extends GameTypes>(recording: Recording<T>, seat: number | null): SeatView<T>;
export function viewFor(recording: Recording, seat: number | null): SeatView {
  const { game, match } = recording;
  const { step, next } = match;
  checkSeat(seat, match);
  const outcome = outcomeOf(next);

  return {
    step,
    undos: recording[UNDO].undos,
    ...givenTo(game, match, seat),
    canUndo: canUndo(recording, seat),
    ...(outcome && { outcome }),
  };
}

const matchesBefore = new WeakMap<Step, InPlay | 'open'>();

/** Gives the step, and keeps the match before it for as long as the step lives, if telling it will need that. */
export function keepForTelling({ before: { game, match }, step }: { before: InPlay; step: Step }): Step {
  matchesBefore.set(step, game.redact || match[WAITING] ? { game, match } : 'open');
  return step;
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
  return steps.map((step) => {
    const before = matchesBefore.get(step);
    if (!before) refuseInput('stepsFor needs the very steps that begin or play gave, and not copies.');
    return before === 'open' ? step : tell(before.game, before.match, step, seat);
  });
}
