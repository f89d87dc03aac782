/** A match as the game itself shows it to a seat: as text, or as a picture. */
import { buildElement, type PictureChild } from '../contract/picture.js';
import { callAtStep } from '../problem/problem-error.js';
import { seatToMove } from './choices.js';
import { gameOf, type Match } from './match.js';
import { type Audience, choicesFor, openSetup, REFEREE, viewOf } from './secrets.js';

/** The seat whose view is drawn. A game draws only views, so the referee gets that of the seat to move, or else an onlooker's. */
export function seatShownTo({ next }: Match, audience: Audience): number | null {
  return audience === REFEREE ? (seatToMove(next) ?? null) : audience;
}

/** The game's `render` of a match, if it has one. */
export function renderMatch(match: Match, audience: Audience): string | undefined {
  const game = gameOf(match);
  const seat = seatShownTo(match, audience);
  return callAtStep(match.step, () => game.render?.(viewOf(match, seat), openSetup(game, match.setup)));
}

/** The game's `picture` of a match, if it has one. */
export function pictureOf(match: Match, seat: number | null): PictureChild {
  const game = gameOf(match);
  const context = { h: buildElement, setup: openSetup(game, match.setup), seat, choices: choicesFor(match.next, seat) };
  return callAtStep(match.step, () => game.picture?.(viewOf(match, seat), context));
}
