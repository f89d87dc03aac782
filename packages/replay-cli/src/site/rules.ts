/** The served rules, and where they run: calls on this thread under a watchdog, and bots on other threads. */
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { dueBotMove, type SeatBots } from '#core/bots';
import type { Game } from '#core/contract';
import { playersIn, type Recording, seatedIn } from '#core/live';
import { LAWS, refuse } from '#core/problem';
import { HEARTBEAT } from '#core/tools/simulate';
import { BOT_SECONDS } from '../workers/bot-job.js';
import { CallWatch } from '../workers/call-watch.js';
import { Pool } from '../workers/pool.js';
import { sharedNumbers, Stopped } from '../workers/stoppable.js';
import type { Shared } from './watchdog-thread.js';

/** Gives what `work` gives, or throws a problem if a call of the game in it does not return. */
export type Run = <Result>(work: () => Result) => Promise<Result>;

/** All games wait while one stalls. So a game that has done so gets only this share of the time from then on. */
const SHARE_AFTER_STALL = 0.1;
/** After a run that takes longer, as when a long story is played again, a game leaves as much time to the others. */
const LONG_RUN_MS = 20;
const IDLE_THREAD_MS = 60_000;

/** One game's rules, for all the games of a server. */
export class Rules {
  /** Call it only inside a `Run`. */
  readonly game: Game;
  readonly #name: string;
  readonly #seconds: number;
  readonly #shared: Shared = { heartbeat: sharedNumbers(HEARTBEAT.length), limit: sharedNumbers(1) };
  readonly #watch: CallWatch;
  #pool: Pool | undefined;

  /** `name` is what the command was given, and `seconds` is how long one call may take. */
  constructor(name: string, game: Game, seconds: number) {
    this.#name = name;
    this.#seconds = seconds;
    this.#watch = new CallWatch(this.#shared.heartbeat, seconds);
    this.game = this.#watched(game);
  }

  /** Starts the watchdog. */
  async watch(): Promise<void> {
    const thread = new Worker(new URL('watchdog-thread.js', import.meta.url), {
      workerData: this.#shared,
      execArgv: [],
    });
    await once(thread, 'message');
    thread.unref();
  }

  /** The `Run` of one game. */
  newRun(): Run {
    let seconds = this.#seconds;
    let restsUntil = 0;
    return async (work) => {
      if (restsUntil > performance.now()) await sleep(restsUntil - performance.now());
      let [began, ended] = [0, Infinity];
      const result = await this.#watch.run(() => {
        Atomics.store(this.#shared.limit, 0, Math.min(Math.max(seconds * 1000, 100), 2 ** 31 - 1));
        began = performance.now();
        try {
          return work();
        } finally {
          ended = performance.now();
        }
      });
      const took = Math.min(ended, performance.now()) - began;
      if (took > LONG_RUN_MS) restsUntil = performance.now() + took;
      if (!(result instanceof Stopped)) return result;
      seconds = this.#seconds * SHARE_AFTER_STALL;
      const cause = `a call of the game did not return within --step-timeout ${this.#seconds}.`;
      const error = Object.assign(new Error(cause), { stack: result.stack });
      return refuse({ kind: 'brokeLaw', law: LAWS.returns, cause, error });
    };
  }

  /** A host's `think`. `key` tells its game from all others, and `read` gives the stored record. */
  think(recording: Recording, seatBots: SeatBots, key: string, read: () => string): ReturnType<typeof dueBotMove> {
    const { game, match } = recording;
    // A host does not think while a seat has a bot from a module, since that bot is missing.
    const bots = playersIn(match.seats, seatedIn(recording)) as (string | null)[];
    const needsNoThought = !game.bots?.random && bots.every((name) => name === null || name === 'random');
    if (needsNoThought) return dueBotMove(match, seatBots);
    this.#pool ??= new Pool(Math.max(4, availableParallelism()), IDLE_THREAD_MS);
    const task = { rules: this.#name, key, text: read(), step: match.step, bots };
    return this.#pool.run('bot', task, { stepTimeout: BOT_SECONDS });
  }

  #watched(game: Game): Game {
    const previous = game.previous?.map((older) => this.#watched(older as Game));
    return { ...this.#watch.game(game), ...(previous && { previous }) };
  }
}
