/** What the page's script does in a worker: it answers the questions of a `BotThread`. */
import { left, right } from 'fp-ts/lib/Either.js';
import { dueBotMove, findBot } from '#core/bots';
import type { Bot, Game } from '#core/contract';
import { gameOf, type Match } from '#core/engine';
import { knights } from '#core/games/knights';
import { monopoly } from '#core/games/monopoly';
import { problemIn } from '#core/problem';
import { parseRecord } from '#core/record';
import { openRecord, playDecisions } from '#core/replay';
import { defaultExportOf } from '../src/loader/default-export.js';
import { GAME_MODULE } from '../src/server/page-data.js';
import type { Answer, Question } from './host/bot-thread.js';

/** The exports of the user's modules, which `scriptOfWorker` has set running. */
declare const turnlogExports: Promise<Record<string, unknown>>;

/** Where the last question left off. An undo or new draws make it useless. */
let last: { match: Match; decisions: number; readonly history: string } | undefined;

function matchAsked({ text, step }: Question, games: readonly Game[]): Match {
  const record = parseRecord(text);
  const history = `${record.undone.count} ${record.draws.length}`;
  if (last?.history !== history) last = { match: openRecord(games, record).start, decisions: 0, history };
  const options = { decisions: record.decisions.slice(last.decisions), to: step, maxSteps: Infinity };
  for (const { after, recorded } of playDecisions(last.match, record, options)) {
    last.match = after;
    if (recorded) last.decisions++;
  }
  return last.match;
}

async function answer(question: Question): Promise<Answer> {
  try {
    const exports = await turnlogExports;
    const moduleNamed = (name: string): unknown => defaultExportOf(exports[name]);
    const match = matchAsked(question, [moduleNamed(GAME_MODULE), knights, monopoly].filter(Boolean) as Game[]);
    const bots = question.players.map((player) =>
      player === null
        ? undefined
        : findBot(gameOf(match), typeof player === 'string' ? player : (moduleNamed(player.module) as Bot)),
    );
    return right(await dueBotMove(match, bots));
  } catch (thrown) {
    // Of all that can be thrown, only an `Error` is sure to reach the page.
    const problem = problemIn(thrown);
    return left(
      'error' in problem && !(problem.error instanceof Error) ? { ...problem, error: String(problem.error) } : problem,
    );
  }
}

addEventListener(
  'message',
  ({ data }) => void answer(data as Question).then((given) => postMessage(given), reportError),
);
