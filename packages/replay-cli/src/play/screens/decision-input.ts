/** Where decisions come from when no bot makes them: what all such sources have in common, a file, and a pipe. */
import { createInterface } from 'node:readline';
import { count } from '#core/games';
import { linesOf } from '#core/json';
import { atPlace, type Problem, refuseInput, unwrap } from '#core/problem';
import { labelledOptions } from '#core/screen';
import { MAX_BYTES } from '../../storage/decode-text.js';
import { readText } from '../../storage/read-file.js';
import { formatSeen } from '../../terminal/format-story.js';
import { print, warn, write } from '../../terminal/output.js';
import { wipeTypedLine } from '../../terminal/screen.js';
import { decisionOnLine, hasDecision } from './decision-line.js';
import {
  type Action,
  firstAsked,
  isSecret,
  parseAction,
  type People,
  questionFor,
  seenBy,
  UNDO,
  undoerOf,
} from './people.js';

/** A source of the decisions that no bot makes. */
export interface DecisionInput {
  /** Waits for a person's move or undo. Nothing, if there are no more. A bad answer ends the command. */
  readonly ask: (people: People) => Promise<Action | undefined>;
  /** Why play stopped, if there was no move. */
  readonly whenDry?: string;
  /** Takes the story, if it is not simply to be printed. */
  readonly hear?: (story: string) => Promise<void>;
  /** It is given the problem that has ended play, if one has. */
  readonly close?: (problem?: Problem) => void;
}

/** The action on a line, if it has one. */
function actionOn(people: People, line: string, place: NonNullable<Action['place']>): Action | undefined {
  const text = decisionOnLine(people.game, people.position, line);
  return text === undefined ? undefined : { ...atPlace(place, () => unwrap(parseAction(people, text))), place };
}

/** Every seat's decisions, from a file with one label a line. */
export async function inputFromFile(file: string): Promise<DecisionInput> {
  const lines = linesOf(unwrap(await readText(file)));
  return {
    whenDry: 'The decisions ran out.',
    async ask(people) {
      for (let next; (next = lines.next().value);) {
        const action = actionOn(people, next.text, { file, line: next.line });
        if (action) return action;
      }
      return undefined;
    },
    close(problem) {
      if (problem?.file === file) return;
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
function formatQuestion(people: People): string {
  const options = labelledOptions(people.game, people.position);
  const labels = (wanted: boolean): string[] =>
    options.filter(({ optional }) => optional === wanted).map(({ label }) => label);
  const others = [...labels(true), ...(process.stdin.isTTY && undoerOf(people) !== undefined ? [UNDO] : [])];
  const question = questionFor(people, firstAsked(people));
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
    async ask(people) {
      if (!quiet) await write(formatSeen(people.game, seenBy(people, firstAsked(people))));
      if (!quiet || process.stdin.isTTY) await print(formatQuestion(people));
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
        if (isSecret(people)) wipeTypedLine();
        const action = actionOn(people, value, place);
        if (action) return action;
      }
    },
    close() {
      if (reader) process.stdin.destroy();
    },
  };
}
