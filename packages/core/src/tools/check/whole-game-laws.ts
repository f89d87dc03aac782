/** The laws that are asked of a run when it is over: its twins keep the secrets, and it could still end. */
import type { Game } from '../../contract/game.js';
import { quickDraw } from '../../engine/bot-dice.js';
import { choicesOf } from '../../engine/choices.js';
import { fewDecisions } from '../../engine/list-moves.js';
import { sameJson } from '../../json/json.js';
import { searchForEnd } from '../../laws/can-end.js';
import { lawOf, LAWS } from '../../laws/laws.js';
import { fitsGame, type PlayedGame, playTwin, type TwinResult } from '../../laws/secrets-law.js';
import type { Problem, TwinChange } from '../../problem/problem.js';
import { failedAt, type FailedGame } from '../failure.js';
import { inputOf } from './one-run.js';
import { pick } from './players.js';

const TWINS_A_RUN = 6;

/** How many steps may go into proving that a run cannot end. */
export const STEPS_A_PROOF = 3000;

const failedRun = ({ matches, steps }: PlayedGame, problem: Problem): FailedGame =>
  failedAt({ setup: matches[0]!.setup, steps }, problem);

/** Random changes that make twins: of a draw and of a decision by turns, where the game has both. */
export function* randomChanges({ matches, steps }: PlayedGame, seed: string): Generator<TwinChange> {
  const draw = quickDraw(`${seed}/twins`);
  const drawing = steps.filter(({ draws }) => draws.length > 0);
  const deciding = steps.filter(({ seat }) => seat !== undefined);
  for (let twin = 0; twin < TWINS_A_RUN && drawing.length + deciding.length > 0; twin++) {
    if (drawing.length > 0 && (twin % 3 < 2 || deciding.length === 0)) {
      const { step, draws } = pick(drawing, draw);
      yield { step, draw: draw(0, draws.length - 1), by: draw(0, 1_000_000) };
    } else {
      const { step, seat, decision } = pick(deciding, draw);
      const others = choicesOf(matches[step - 1]!.next, seat)
        .flatMap(fewDecisions)
        .filter((other) => !sameJson(other, decision));
      if (others.length > 0) yield { step, decision: pick(others, draw) };
    }
  }
}

/** The first of these twins that gives a secret away. `onTwin` is told of each. */
export function findLeak(
  game: Game,
  played: PlayedGame,
  changes: Iterable<TwinChange>,
  onTwin?: (twin: TwinResult) => void,
): FailedGame | undefined {
  for (const change of changes) {
    if (!fitsGame(change, played)) continue;
    const twin = playTwin(game, played, change);
    onTwin?.(twin);
    if (twin.problem)
      return { ...failedRun(played, twin.problem), ...(lawOf(twin.problem) === LAWS.secrets && { twin: twin.steps }) };
  }
  return undefined;
}

/** Whether a run that was cut off has been in its last state before. Only then is it worth a search for an end. */
export function goesRound({ matches }: PlayedGame): boolean {
  const last = matches.at(-1)!;
  return last.next.kind !== 'over' && matches.slice(-100, -1).some(({ state }) => sameJson(state, last.state));
}

/** The run as a failed game, if a search proves that it cannot end. `onSteps` is told how many were taken. */
export function findNoEnd(game: Game, played: PlayedGame, onSteps?: (steps: number) => void): FailedGame | undefined {
  const { problem, steps } = searchForEnd(game, played.matches.at(-1)!, STEPS_A_PROOF, () => played.steps.map(inputOf));
  onSteps?.(steps);
  return problem && failedRun(played, problem);
}
