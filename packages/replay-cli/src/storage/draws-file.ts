import { left, right } from 'fp-ts/lib/Either.js';
import { linesOf } from '#core/json';
import { badInput, type OrProblem, quote } from '#core/problem';

/** The numbers of a draws file, and the line that each stands on. */
export interface Draws {
  readonly values: readonly number[];
  readonly lines: readonly number[];
}

/** A `#` starts a comment, but not the one of a spreadsheet's failed formula, where a value is missing. */
export const COMMENT_MARK = /#(?!N\/A\b|NAME\?|(?:DIV\/0|NULL|NUM|REF|SPILL|VALUE)!)/;

const GROUPED = /^[-+]?[1-9]\d{0,2}(?:[,\s]\d{3}){1,5}$/;
const ROUND_THOUSANDS = /(?<!\d)[1-9]\d?[, ]0\d\d(?!\d)/;

/** What may be one number with a thousands separator: a whole cell, such as the `1 200` of `3;1 200`, or `1,000` anywhere. */
function groupedNumberIn(text: string): string | undefined {
  const separator = [';', '\t', ','].find((mark) => text.includes(mark)) ?? ' ';
  for (const [cell] of text.matchAll(new RegExp(`"[^"]*"|[^"${separator}]+`, 'g'))) {
    const bare = cell.replaceAll('"', '').trim();
    if (GROUPED.test(bare)) return bare;
  }
  return ROUND_THOUSANDS.exec(text)?.[0];
}

/** Reads whole numbers between spaces, commas, semicolons or line ends. `#` starts a comment. */
export function parseDraws(whole: string): OrProblem<Draws> {
  const values: number[] = [];
  const lines: number[] = [];
  for (const { line, text: withComment } of linesOf(whole)) {
    const text = withComment.split(COMMENT_MARK, 1)[0]!;
    const grouped = groupedNumberIn(text);
    if (grouped) {
      const advice = 'Write a number with digits only, or each draw on its own line.';
      return left(badInput(`is ${quote(grouped)} one number, or several? ${advice}`, { line }));
    }
    for (const [word] of text.matchAll(/[^\s,;"]+/g)) {
      if (!/^[-+]?\d+$/.test(word) || !Number.isSafeInteger(Number(word))) {
        return left(
          badInput(
            `${quote(word)} is not a whole number. Draws are whole numbers between spaces, commas or line ends.`,
            { line },
          ),
        );
      }
      // Adding 0 turns -0 into the 0 that a record would bring back.
      values.push(Number(word) + 0);
      lines.push(line);
    }
  }
  return right({ values, lines });
}
