import { on } from 'node:events';
import { emitKeypressEvents, type Key } from 'node:readline';
import type { Span } from '#core/contract';
import { colours, plainLine } from './output.js';

const [OTHER_SCREEN, USUAL_SCREEN] = ['\u001B[?1049h', '\u001B[?1049l'];
/** The other screen, with no cursor and no wrapping of long lines; and back. */
const ENTER = `${OTHER_SCREEN}\u001B[?25l\u001B[?7l`;
const LEAVE = `\u001B[?7h\u001B[?25h${USUAL_SCREEN}`;
const [HOME, CLEAR_REST_OF_LINE, CLEAR_BELOW] = ['\u001B[H', '\u001B[K', '\u001B[J'];

/** Whether a person sits at a terminal. */
export function isInteractive(): boolean {
  return process.stdin.isTTY && !process.stdin.readableEnded && process.stdout.isTTY;
}

/** Does `work` on the other screen, so that nothing of it stays in sight or can be scrolled back to. */
export async function leavingNoTrace<Result>(work: () => Promise<Result>): Promise<Result> {
  process.stdout.write(OTHER_SCREEN + HOME + CLEAR_BELOW);
  try {
    return await work();
  } finally {
    process.stdout.write(HOME + CLEAR_BELOW + USUAL_SCREEN);
  }
}

/** Wipes the line that was just typed, where standard output is not the terminal. */
export function wipeTypedLine(): void {
  if (process.stdin.isTTY && process.stderr.isTTY) process.stderr.write(`\u001B[A${CLEAR_BELOW}`);
}

/** A line of spans as text that is ready to write. */
export function paint(line: readonly Span[]): string {
  return line
    .map(({ text, tone }) => (tone ? colours[tone === 'grey' ? 'gray' : tone](plainLine(text)) : plainLine(text)))
    .join('');
}

function nameOf(typed: string | undefined, { name = '', ctrl, shift }: Key): string {
  if (ctrl && (name === 'c' || name === 'd')) return 'q';
  if (typed && /^[^\s\p{Cc}]$/u.test(typed)) return typed;
  return `${ctrl ? 'ctrl+' : ''}${shift ? 'shift+' : ''}${name}`;
}

/** The whole terminal, driven by single keys. What it held before comes back when it is closed. */
export class Screen {
  /** Keys wait here while a step is taken, so none is lost to fast typing. */
  readonly #keys = on(process.stdin, 'keypress') as AsyncIterator<[string | undefined, Key], undefined>;
  #draw: () => void = () => {};
  readonly #redraw = (): void => this.#draw();
  readonly #stop = (): void => void this.#keys.return?.();

  constructor() {
    emitKeypressEvents(process.stdin);
    process.stdin.setRawMode(true).resume().on('end', this.#stop);
    process.stdout.on('resize', this.#redraw).write(ENTER);
    process.on('SIGINT', this.#stop).on('SIGTERM', this.#stop);
  }

  /** Shows the lines that `linesFor` gives, again whenever the size changes, until a key is pressed. Leaving is `q`. */
  async ask(linesFor: (columns: number, rows: number) => readonly string[]): Promise<string> {
    this.#draw = () => {
      const [columns, rows] = [process.stdout.columns || 80, process.stdout.rows || 24];
      const lines = linesFor(columns, rows).slice(0, rows);
      process.stdout.write(
        `${HOME}${lines.map((line) => CLEAR_REST_OF_LINE + line).join('\n')}${lines.length < rows ? `\n${CLEAR_BELOW}` : ''}`,
      );
    };
    this.#draw();
    const { value } = await this.#keys.next();
    return value ? nameOf(...value) : 'q';
  }

  close(): void {
    this.#stop();
    process.off('SIGINT', this.#stop).off('SIGTERM', this.#stop);
    process.stdout.off('resize', this.#redraw).write(LEAVE);
    process.stdin.setRawMode(false).pause();
  }
}
