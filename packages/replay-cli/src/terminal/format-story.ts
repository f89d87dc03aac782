/** How a game's story is laid out in the terminal. Each function gives text that is ready to write. */
import { describeOutcome, describeStep, type Game, type InPlay, type Match, renderMatch, type ToldStep } from '#core';
import { colours, plain, plainLine } from './output.js';

const GUTTER = 5;

/** A step's sentences, one a line, with its number beside the first. */
export function formatStep({ game, match }: InPlay, step: ToldStep): string {
  const number = String(step.step).padStart(GUTTER);
  return describeStep(game, match, step)
    .flatMap((sentence) => sentence.split('\n'))
    .map((line, index) => `${index === 0 ? colours.dim(number) : ' '.repeat(number.length)}  ${plainLine(line)}\n`)
    .join('');
}

/** The line that tells of an undo, which has gone back to this match. */
export function formatUndo({ seats, step }: Match, seat: number): string {
  return `${' '.repeat(GUTTER)}  ${plainLine(seats[seat]!.name)} takes back step ${step + 1}.\n`;
}

/** The game's picture, if it draws one, and the outcome, if it has one. */
export function formatMatch(game: Game, match: Match, seat?: number | null): string {
  const picture = renderMatch(game, match, seat);
  const outcome = match.next.kind === 'over' && colours.bold(plainLine(describeOutcome(match.next, match.seats)));
  return [picture && plain(picture), outcome].map((part) => (part ? `\n${part}\n` : '')).join('');
}
