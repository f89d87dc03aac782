import { quickDraw } from '../../engine/bot-dice.js';
import { choicesOf } from '../../engine/choices.js';
import { fewDecisions } from '../../engine/list-moves.js';
import { vetoIn } from '../../engine/why-not.js';
import { sameJson } from '../../json/json.js';
import type { PlayedGame } from '../../laws/law.js';
import type { TwinChange } from '../../problem/problem.js';
import { pick } from './players.js';

const TWINS_A_RUN = 6;

/** Random changes that make twins: of a draw and of a decision by turns, where the game has both. */
export function* randomChanges({ transitions }: PlayedGame, seed: string): Generator<TwinChange> {
  const draw = quickDraw(`${seed}/twins`);
  const drawing = transitions.filter(({ step }) => step.draws.length > 0);
  const deciding = transitions.filter(({ step }) => step.seat !== undefined);
  for (let twin = 0; twin < TWINS_A_RUN && drawing.length + deciding.length > 0; twin++) {
    if (drawing.length > 0 && (twin % 3 < 2 || deciding.length === 0)) {
      const { step, draws } = pick(drawing, draw).step;
      yield { step, draw: draw(0, draws.length - 1), by: draw(0, 1_000_000) };
    } else {
      const { before, step } = pick(deciding, draw);
      const others = choicesOf(before.next, step.seat)
        .flatMap((choice) => fewDecisions(choice, vetoIn(before, choice)))
        .filter((other) => !sameJson(other, step.decision));
      if (others.length > 0) yield { step: step.step, decision: pick(others, draw) };
    }
  }
}
