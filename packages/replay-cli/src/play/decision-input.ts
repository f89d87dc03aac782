/** Where decisions come from when no bot makes them: a file, a pipe, or a person at a terminal. */
import { createInterface } from 'node:readline';
import {
  badInput,
  type Choice,
  type Game,
  labelOf,
  type Line,
  linesOf,
  type Match,
  type Move,
  parseDecision,
  type Place,
  unwrap,
  unwrapAt,
} from '#core';
import { MAX_BYTES } from '../storage/decode.js';
import { readText } from '../storage/read-file.js';
import { stop } from '../terminal/exit.js';
import { formatMatch } from '../terminal/format-story.js';
import { count, print, warn, write } from '../terminal/output.js';

/** A match at which a seat is asked. */
export type Asking = Match & { readonly next: Choice<unknown> };

/** A source of decisions. */
export interface Answers {
  /** The move for the seat that is asked, or nothing if there are no more. A bad answer ends the command. */
  ask(game: Game, match: Asking): Promise<Move | undefined>;
  /** Why play stopped, if `ask` gave nothing. */
  readonly whenDry: string;
  /** Whether a person makes them, so that each must be on the disk before the next is asked for. */
  readonly live: boolean;
  /** Takes the story, if it is not simply to be printed. */
  readonly hear?: (story: string) => Promise<void>;
  close(): void;
}

function moveOfLabel(game: Game, { next, step }: Asking, label: string, place: Place): Move {
  return { seat: next.seat, decision: unwrapAt(parseDecision(game, next.legal, label), { ...place, step: step + 1 }) };
}

/** A spreadsheet's empty row is no decision, and nor is a comment. */
const isLabel = (text: string): boolean => !/^[\s,;]*$|^\s*# /.test(text);

function* labelsIn(whole: string): Generator<Line, undefined> {
  for (const line of linesOf(whole)) if (isLabel(line.text)) yield line;
}

/** Every seat's decisions, from a file with one label a line. */
export function answersFromFile(file: string): Answers {
  const lines = labelsIn(unwrap(readText(file)));
  let refused = false;
  return {
    whenDry: 'The decisions ran out.',
    live: false,
    async ask(game, match) {
      const next = lines.next().value;
      refused = true;
      const move = next && moveOfLabel(game, match, next.text, { file, line: next.line });
      refused = false;
      return move;
    },
    close() {
      const next = lines.next().value;
      if (!next || refused) return;
      let unused = 1;
      while (!lines.next().done) unused++;
      warn(`${file}:${next.line}: ${count(unused, 'decision')} from here on went unused.`);
    },
  };
}

const labelsOf = (game: Game, { next }: Asking): string[] => next.legal.map((decision) => labelOf(game, decision));
const question = ({ seats, next }: Asking): string => `${seats[next.seat]!.name}, your decision`;

/** People's decisions from a pipe, one label a line. Standard input is touched only once somebody is asked. */
export function answersFromPipe(quiet: boolean, interrupted: AbortSignal): Answers {
  let reader: ReturnType<typeof createInterface> | undefined;
  let lines: AsyncIterator<string, undefined> | undefined;
  let line = 0;
  let bytesSinceAsked = 0;
  return {
    whenDry: 'Standard input ran out.',
    live: true,
    async ask(game, match) {
      if (!quiet) await write(formatMatch(game, match));
      if (!quiet || process.stdin.isTTY) await print(`${question(match)}: ${labelsOf(game, match).join(' / ')}?`);
      bytesSinceAsked = 0;
      if (!reader) {
        reader = createInterface({ input: process.stdin, crlfDelay: Infinity, signal: interrupted });
        process.stdin.on('data', ({ length }) => (bytesSinceAsked += length) > MAX_BYTES.other && reader!.close());
      }
      lines ??= reader[Symbol.asyncIterator]();
      for (;;) {
        const { value } = await lines.next();
        const place = { file: 'standard input', line: ++line };
        if (bytesSinceAsked > MAX_BYTES.other)
          stop(badInput(`no decision within the limit of ${MAX_BYTES.other / 1e6} MB.`, place));
        if (value === undefined) return undefined;
        if (isLabel(value)) return moveOfLabel(game, match, value, place);
      }
    },
    close() {
      if (reader) process.stdin.destroy();
    },
  };
}

/** People's decisions from a prompt on a terminal. */
export function answersFromPrompt(): Answers {
  return {
    whenDry: '',
    live: true,
    async ask(game, match) {
      const { pickLabel } = await import('../terminal/prompt.js');
      await write(`${formatMatch(game, match)}\n`);
      const picked = await pickLabel(question(match), labelsOf(game, match));
      return picked === undefined ? undefined : { seat: match.next.seat, decision: match.next.legal[picked] };
    },
    close() {},
  };
}
