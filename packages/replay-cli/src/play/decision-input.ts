/** Where decisions come from when no bot makes them: a file, a pipe, or a person at a terminal. */
import { createInterface } from 'node:readline';
import { isLeft, left } from 'fp-ts/lib/Either.js';
import {
  count,
  type Game,
  labelledOptions,
  type Line,
  linesOf,
  type Match,
  type Move,
  type MoveSource,
  parseMove,
  placed,
  refuseInput,
  seatToMove,
  unwrap,
  unwrapAt,
} from '#core';
import { MAX_BYTES } from '../storage/decode-text.js';
import { readText } from '../storage/read-file.js';
import { formatMatch } from '../terminal/format-story.js';
import { print, warn, write } from '../terminal/output.js';

/** A source of the decisions that no bot makes. */
export interface DecisionInput {
  /** The moves that need no waiting for. */
  readonly moves?: MoveSource;
  /** Waits for a person's move. Nothing, if there are no more. A bad answer ends the command. */
  readonly ask?: (game: Game, match: Match) => Promise<Move | undefined>;
  /** Why play stopped, if there was no move. */
  readonly whenDry?: string;
  /** Takes the story, if it is not simply to be printed. */
  readonly hear?: (story: string) => Promise<void>;
  readonly close?: () => void;
}

/** A spreadsheet's empty row is no decision, and nor is a comment. */
const isLabel = (text: string): boolean => !/^[\s,;]*$|^\s*# /.test(text);

function* labelsIn(whole: string): Generator<Line, undefined> {
  for (const line of linesOf(whole)) if (isLabel(line.text)) yield line;
}

/** Every seat's decisions, from a file with one label a line. */
export function inputFromFile(game: Game, file: string): DecisionInput {
  const lines = labelsIn(unwrap(readText(file)));
  let refused = false;
  return {
    whenDry: 'The decisions ran out.',
    moves(match) {
      const { text, line } = lines.next().value ?? {};
      if (text === undefined) return undefined;
      const move = parseMove(game, match, text);
      refused = isLeft(move);
      return isLeft(move) ? left(placed(move.left, { file, line })) : move;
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

const labelsOf = (game: Game, match: Match): string[] => labelledOptions(game, match).map(({ label }) => label);
const question = ({ seats, next }: Match): string => `${seats[seatToMove(next)!]!.name}, your decision`;

/** People's decisions from a pipe, one label a line. Standard input is touched only once somebody is asked. */
export function inputFromPipe(quiet: boolean, interrupted: AbortSignal): DecisionInput {
  let reader: ReturnType<typeof createInterface> | undefined;
  let lines: AsyncIterator<string, undefined> | undefined;
  let line = 0;
  let bytesSinceAsked = 0;
  return {
    whenDry: 'Standard input ran out.',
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
          refuseInput(`no decision within the limit of ${MAX_BYTES.other / 1e6} MB.`, place);
        if (value === undefined) return undefined;
        if (isLabel(value)) return unwrapAt(parseMove(game, match, value), place);
      }
    },
    close() {
      if (reader) process.stdin.destroy();
    },
  };
}

/** People's decisions from a prompt on a terminal. */
export const inputFromPrompt: DecisionInput = {
  async ask(game, match) {
    const { pickLabel } = await import('../terminal/pick-label.js');
    await write(`${formatMatch(game, match)}\n`);
    const picked = await pickLabel(question(match), labelsOf(game, match));
    const option = labelledOptions(game, match)[picked ?? -1];
    return option && { seat: option.seat, decision: option.decision };
  },
};
