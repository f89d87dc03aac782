/** A line of a text, without its line end. */
export interface Line {
  /** Counts from 1. */
  readonly line: number;
  readonly text: string;
  /** Whether a line end follows it. */
  readonly ended: boolean;
}

/** The lines that are not blank. LF, CRLF and CR all end a line, and a byte-order mark is dropped. */
export function* linesOf(whole: string): Generator<Line> {
  let line = 0;
  for (const [, text = '', end] of whole.replace(/^\uFEFF/, '').matchAll(/([^\r\n]*)(\r\n?|\n|$)/g)) {
    line++;
    if (text.trim() !== '') yield { line, text, ended: end !== '' };
  }
}
