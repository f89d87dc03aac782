import type { Game } from '../contract/game.js';
import { buildElement, type PictureChild } from '../contract/picture.js';
import { callAtStep } from '../problem/problem-error.js';
import { seatToMove } from './choices.js';
import type { Match } from './match.js';
import { choicesFor, openSetup, viewOf } from './secrets.js';

/** A match as the game itself shows it to a seat: as text, or as a picture. What either throws becomes a `ProblemError`. */

/** The game's `render` of a match. Default: for the seat to move, or else an onlooker. */
export function renderMatch(
  game: Game,
  match: Match,
  seat: number | null = seatToMove(match.next) ?? null,
): string | undefined {
  return callAtStep(match.step, () => game.render?.(viewOf(game, match, seat), openSetup(game, match.setup)));
}

/** The game's `picture` of a match, if it has one. */
export function pictureOf(game: Game, match: Match, seat: number | null): PictureChild {
  const context = { h: buildElement, setup: openSetup(game, match.setup), seat, choices: choicesFor(match.next, seat) };
  return callAtStep(match.step, () => game.picture?.(viewOf(game, match, seat), context));
}
