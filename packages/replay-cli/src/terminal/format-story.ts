/** How a game's story is laid out in the terminal. Each function gives text that is ready to write. */
import type { Game } from '#core/contract';
import { type Audience, gameOf, type Match, renderMatch, type ToldStep } from '#core/engine';
import { describeOutcome, describeStep } from '#core/live';
import { renderSeen, type SeatView } from '#core/screen';
import { colours, plain, plainLine } from './output.js';

const GUTTER = 5;

/** A step's sentences, one a line, with its number beside the first. */
export function formatToldStep(game: Game, table: Pick<SeatView, 'setup' | 'seats'>, step: ToldStep): string {
  const number = String(step.step).padStart(GUTTER);
  let text = '';
  for (const sentence of describeStep(game, table, step))
    for (const line of sentence.split('\n'))
      text += `${text ? ' '.repeat(number.length) : colours.dim(number)}  ${plainLine(line)}\n`;
  return text;
}

/** `formatToldStep`, for the step after this match. */
export const formatStep = (before: Match, step: ToldStep): string => formatToldStep(gameOf(before), before, step);

/** The line that tells of an undo, which has gone back to this position. */
export function formatUndo({ seats, step }: SeatView, seat: number): string {
  return `${' '.repeat(GUTTER)}  ${plainLine(seats[seat]!.name)} takes back step ${step + 1}.\n`;
}

/** How the game has ended, if it has. */
export function formatOutcome({ next, seats }: Match): string | undefined {
  return next.kind === 'over' ? colours.bold(plainLine(describeOutcome(next, seats))) : undefined;
}

/** The game's picture, if it draws one, and the outcome, if it has one. */
export function formatMatch(match: Match, audience: Audience): string {
  const picture = renderMatch(match, audience);
  return [picture && plain(picture), formatOutcome(match)].map((part) => (part ? `\n${part}\n` : '')).join('');
}

/** The game's picture of what a seat has been told, if it draws one. */
export function formatSeen(game: Game, seen: SeatView): string {
  const picture = renderSeen(game, seen);
  return picture ? `\n${plain(picture)}\n` : '';
}
