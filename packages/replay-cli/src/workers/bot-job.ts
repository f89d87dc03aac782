/** The move of a served game's bot, on a worker thread. */
import { dueBotMove, findBot } from '#core/bots';
import type { Game } from '#core/contract';
import { gameOf, type Match, type Move } from '#core/engine';
import { catchUp, type Followed } from '#core/live';
import { LAWS, refuse } from '#core/problem';
import { HEARTBEAT } from '#core/tools/simulate';
import { loadGame } from '../games/load-game.js';
import { runStoppable, Stopped } from './stoppable.js';

/** The position after `step` of the record `text`, and each seat's bot. */
interface BotTask {
  /** The rules, as the command names them. */
  readonly rules: string;
  /** The same for all tasks of one game, as long as its record is only added to. */
  readonly key: string;
  readonly text: string;
  readonly step: number;
  readonly bots: readonly (string | null)[];
}

/** How long a bot may think. */
export const BOT_SECONDS = 60;

const GAMES_KEPT = 200;

/** Where each game stood when this thread last saw it, so that a long game is not replayed for every move. */
const lastSeen = new Map<string, Followed>();

function matchOf(game: Game, { key, text, step }: BotTask): Match {
  const followed = catchUp([game], text, step, lastSeen.get(key));
  lastSeen.delete(key);
  lastSeen.set(key, followed);
  if (lastSeen.size > GAMES_KEPT) lastSeen.delete(lastSeen.keys().next().value!);
  return followed.match;
}

/** The bots' move that is due, if any. */
export async function botJob(task: BotTask, heartbeat: Int32Array): Promise<Move | undefined> {
  const game = await loadGame(task.rules);
  heartbeat[HEARTBEAT.watched] = 1;
  let timer: NodeJS.Timeout | undefined;
  // A bot that waits for its own promise runs no code that could be stopped.
  const tooLate = new Promise<Stopped>((resolve) => (timer = setTimeout(resolve, BOT_SECONDS * 1000, new Stopped())));
  const thought = runStoppable(heartbeat.subarray(HEARTBEAT.stopSwitch), () => {
    const match = matchOf(game, task);
    return dueBotMove(
      match,
      task.bots.map((name) => (name === null ? undefined : findBot(gameOf(match), name))),
    );
  });
  const move = await Promise.race([thought, tooLate]).finally(() => clearTimeout(timer));
  if (!(move instanceof Stopped)) return move;
  return refuse({ kind: 'brokeLaw', law: LAWS.returns, cause: `a bot did not answer within ${BOT_SECONDS} seconds.` });
}
