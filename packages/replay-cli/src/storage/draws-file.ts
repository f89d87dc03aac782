import { left, right } from 'fp-ts/lib/Either.js';
import { badInput, linesOf, type OrProblem, quote } from '#core';

/** The numbers of a draws file, and the line that each stands on. */
export interface Draws {
  readonly values: readonly number[];
  readonly lines: readonly number[];
}

/** Reads whole numbers between spaces, commas, semicolons or line ends. `#` starts a comment. */
export function parseDraws(whole: string): OrProblem<Draws> {
  const values: number[] = [];
  const lines: number[] = [];
  for (const { line, text } of linesOf(whole)) {
    for (const [word] of text.replace(/#.*/s, '').matchAll(/[^\s,;"]+/g)) {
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
