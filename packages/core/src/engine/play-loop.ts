/** The loop that plays, replays and checks a game: these differ only in their source of moves. */
import type { Move } from './choices.js';
import type { DrawSource } from './dice.js';
import type { Match } from './match.js';
import { repeatStep, type StepInput, takeStep, type Transition } from './step.js';

/** Gives the move where somebody is asked, or nothing to stop the game there. */
export type MoveSource = (match: Match) => Move | undefined;

/**
 * Takes steps until the game is over, `moves` has none, or step `to` is taken. No step is taken before it is asked for,
 * so the caller may leave off after any.
 */
export function* playLoop(
  from: Match,
  moves: MoveSource,
  to: number = Infinity,
  dice?: DrawSource,
): Generator<Transition> {
  let match = from;
  while (match.next.kind !== 'over' && match.step < to) {
    const move = match.next.kind === 'auto' ? undefined : moves(match);
    if (match.next.kind !== 'auto' && !move) return;
    const transition = takeStep(match, move, dice);
    yield transition;
    match = transition.after;
  }
}

/** Takes the steps of a script again. */
export function repeatSteps(from: Match, script: readonly StepInput[]): Transition[] {
  let match = from;
  return script.map((input) => {
    const transition = repeatStep(match, input);
    match = transition.after;
    return transition;
  });
}
