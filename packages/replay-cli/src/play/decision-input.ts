/** Where decisions come from when no bot makes them: what all such sources have in common, a file, and a pipe. */
import { createInterface } from 'node:readline';
import { isLeft, isRight } from 'fp-ts/lib/Either.js';
import { labelledOptions, type MoveSource, parseMove, REFEREE, seatToMove } from '#core/engine';
import { count } from '#core/games';
import { linesOf } from '#core/json';
import { atPlace, catchProblem, refuse, refuseInput, unwrap } from '#core/problem';
import { MAX_BYTES } from '../storage/decode-text.js';
import { readText } from '../storage/read-file.js';
import { formatMatch } from '../terminal/format-story.js';
import { print, warn, write } from '../terminal/output.js';
import { wipeTypedLine } from '../terminal/screen.js';
import { decisionOnLine, hasDecision } from './decision-line.js';
import {
  type Action,
  isSecret,
  isUndo,
  parseAction,
  questionFor,
  type Table,
  UNDO,
  undoAt,
  type Session,
} from './table.js';

/** A source of the decisions that no bot makes. */
export interface DecisionInput {
  /** The moves that need no waiting for. */
  readonly moves?: MoveSource;
  /** Waits for a person's move or undo. Nothing, if there are no more. A bad answer ends the command. */
  readonly ask?: (table: Table) => Promise<Action | undefined>;
  /** Why play stopped, if there was no move. */
  readonly whenDry?: string;
  /** Takes the story, if it is not simply to be printed. */
  readonly hear?: (story: string) => Promise<void>;
  readonly close?: () => void;
}

/** Every seat's decisions, from a file with one label a line. */
export async function inputFromFile(session: Session, file: string): Promise<DecisionInput> {
  const lines = linesOf(unwrap(await readText(file)));
  let refused = false;
  /** An undo is no move, so its line waits here for `ask`. */
  let undoLine: number | undefined;
  return {
    whenDry: 'The decisions ran out.',
    moves(match) {
      const { game } = session.recording;
      for (let next; (next = lines.next().value);) {
        const text = decisionOnLine(game, match, next.text);
        if (text === undefined) continue;
        const move = catchProblem(() => parseMove(game, match, text));
        refused = isLeft(move);
        if (isRight(move)) return move.right;
        if (!isUndo(text)) refuse(move.left, { file, line: next.line });
        undoLine = next.line;
        break;
      }
      return undefined;
    },
    async ask(table) {
      if (undoLine === undefined) return undefined;
      const undo = atPlace({ file, line: undoLine }, () => unwrap(undoAt(table)));
      [refused, undoLine] = [false, undefined];
      return undo;
    },
    close() {
      if (refused) return;
      let first: number | undefined;
      let unused = 0;
      for (const { line, text } of lines) {
        if (!hasDecision(text)) continue;
        first ??= line;
        unused++;
      }
      if (unused > 0) warn(`${file}:${first}: ${count(unused, 'decision')} from here on went unused.`);
    },
  };
}

/** The question with its options on one line, and on another what else may be typed. */
function formatQuestion(table: Table): string {
  const { game, match } = table.recording;
  const seat = seatToMove(match.next)!;
  const options = labelledOptions(game, match);
  const labels = (wanted: boolean): string[] =>
    options.filter(({ optional }) => optional === wanted).map(({ label }) => label);
  const others = [...labels(true), ...(process.stdin.isTTY && isRight(undoAt(table)) ? [UNDO] : [])];
  const question = questionFor(match, seat);
  const asked = `${question}${/[.:?!]$/.test(question) ? '' : ':'} ${labels(false).join(' / ')}?`;
  return others.length > 0 ? `${asked}\nOr: ${others.join(' / ')}` : asked;
}

/** People's decisions from a pipe, one label a line. Standard input is touched only once somebody is asked. */
export function inputFromPipe(quiet: boolean, interrupted: AbortSignal): DecisionInput {
  let reader: ReturnType<typeof createInterface> | undefined;
  let lines: AsyncIterator<string, undefined> | undefined;
  let line = 0;
  let bytesSinceAsked = 0;
  return {
    whenDry: 'Standard input ran out.',
    async ask(table) {
      const { game, match } = table.recording;
      if (!quiet) await write(formatMatch(match, REFEREE));
      if (!quiet || process.stdin.isTTY) await print(formatQuestion(table));
      bytesSinceAsked = 0;
      if (!reader) {
        // It may have been read as one of the files.
        if (process.stdin.readableEnded) return undefined;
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
        if (isSecret(table)) wipeTypedLine();
        const text = decisionOnLine(game, match, value);
        if (text !== undefined) return atPlace(place, () => unwrap(parseAction(table, text)));
      }
    },
    close() {
      if (reader) process.stdin.destroy();
    },
  };
}
