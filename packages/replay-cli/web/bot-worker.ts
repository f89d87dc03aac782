/** What the page's script does in a worker: it answers the questions of a `BotThread`. */
import { left, right } from 'fp-ts/lib/Either.js';
import { dueBotMove, findBot } from '#core/bots';
import type { Bot, Game } from '#core/contract';
import { gameOf } from '#core/engine';
import { knights } from '#core/games/knights';
import { monopoly } from '#core/games/monopoly';
import { catchUp, type Followed } from '#core/live';
import { problemIn } from '#core/problem';
import { defaultExportOf } from '../src/loader/default-export.js';
import { GAME_MODULE } from '../src/server/page-data.js';
import type { Answer, Question } from './host/bot-thread.js';

/** The exports of the user's modules, which `scriptOfWorker` has set running. */
declare const turnlogExports: Promise<Record<string, unknown>>;

/** Where the last question left off. */
let last: Followed | undefined;

async function answer({ text, step, players }: Question): Promise<Answer> {
  try {
    const exports = await turnlogExports;
    const moduleNamed = (name: string): unknown => defaultExportOf(exports[name]);
    const games = [moduleNamed(GAME_MODULE), knights, monopoly].filter(Boolean) as Game[];
    last = catchUp(games, text, step, last);
    const { match } = last;
    const bots = players.map((player) =>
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
