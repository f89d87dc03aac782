/** What a line of decisions says, without its comment and a spreadsheet's empty cells. */
import type { Game } from '#core/contract';
import { labelledOptions, type MatchOnScreen, readMove } from '#core/screen';
import { problemOf } from '#core/problem';
import { COMMENT_MARK } from '../../storage/draws-file.js';

/** A `#` that starts a word or a cell, so `C#` is no comment. */
const COMMENT = new RegExp(`(?<=^|[\\s,;])"?${COMMENT_MARK.source}`, 'g');

/** Each is tried as the start of the comment, and a line may have millions. */
const MOST_HASHES = 20;

/** A row of empty cells, which a spreadsheet may put in quotes. */
const isEmpty = (text: string): boolean => !/[^\s,;"]/.test(text);

/** Whether a line has anything before its first comment. */
export const hasDecision = (line: string): boolean => !isEmpty(line.split(COMMENT, 1)[0]!);

/** The line, and then the line up to each `#` that may start its comment, longest first. */
function readingsOf(line: string, numbersAreLabels: boolean): string[] {
  const readings = [];
  for (const { index, 0: mark } of line.matchAll(COMMENT)) {
    if (numbersAreLabels && /\d/.test(line.charAt(index + mark.length))) continue;
    if (readings.unshift(line.slice(0, index)) === MOST_HASHES) break;
  }
  return [line, ...readings];
}

/** The decision on a line, still as text, or nothing if it has none. A `#` starts a comment unless it is part of a legal move. */
export function decisionOnLine(game: Game, position: MatchOnScreen, line: string): string | undefined {
  const isMove = (text: string): boolean => !problemOf(() => readMove(game, position, text));
  if (isEmpty(line)) return undefined;
  if (!/#|""/.test(line) || isMove(line)) return line;
  // Where `take #1` is legal, `take #9` is a wrong move, and not `take` with a comment.
  const numbersAreLabels = labelledOptions(game, position).some(({ label }) => /#\d/.test(label));
  const readings = readingsOf(line, numbersAreLabels).map((text) => text.replaceAll(/[,;]""(?=[,;]|\s*$)/g, ''));
  const text = readings.find((one) => !isEmpty(one) && isMove(one)) ?? readings.at(-1)!;
  return isEmpty(text) ? undefined : text;
}
