/** A line of a text, without its line end. */
export interface Line {
  /** Counts from 1. */
  readonly line: number;
  readonly text: string;
  /** Whether a line end follows it. */
  readonly ended: boolean;
}

/** The most characters that a line may have. */
export const MAX_LINE = 10_000_000;

const LF = 10;
const CR = 13;
const SPACE = 32;
const TAB = 9;

/** The lines that are not blank. LF, CRLF and CR all end a line, and a byte-order mark is dropped. */
export function* linesOf(whole: string): Generator<Line> {
  if (typeof whole !== 'string') throw new TypeError("expected a text, such as readFileSync(file, 'utf8') gives");
  const rest = /[^\r\n]*/y;
  let line = 1;
  // Blank lines are passed by character: a match for each is too slow when there are millions.
  for (let start = whole.startsWith('\uFEFF') ? 1 : 0, at = start; at < whole.length; at++) {
    const code = whole.charCodeAt(at);
    if (code === LF || code === CR) {
      if (code === LF || whole.charCodeAt(at + 1) !== LF) line++;
      start = at + 1;
    } else if (code !== SPACE && code !== TAB) {
      rest.lastIndex = start;
      const text = rest.exec(whole)![0];
      at = start + text.length - 1;
      if (text.trim() !== '') yield { line, text, ended: at + 1 < whole.length };
    }
  }
}
