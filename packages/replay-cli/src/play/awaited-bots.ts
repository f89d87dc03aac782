import { left, right } from 'fp-ts/lib/Either.js';
import { dueBotMove, noSearches, type Searches, type SeatBots } from '#core/bots';
import type { Match, Move, MoveSource } from '#core/engine';
import { type OrProblem, problemIn, unwrap } from '#core/problem';

/** The longest time that a timer takes. */
const FOR_EVER_MS = 2 ** 31 - 1;

/** What the promise gives, or nothing if Ctrl-C comes first. */
async function unlessInterrupted<Value>(promise: Promise<Value>, interrupted: AbortSignal): Promise<Value | undefined> {
  if (interrupted.aborted) return undefined;
  let stop!: () => void;
  const stopped = new Promise<undefined>((resolve) => (stop = () => resolve(undefined)));
  // Node would exit, with the record unclosed, if nothing were left that could settle the promise.
  const keepAlive = setInterval(() => {}, FOR_EVER_MS);
  interrupted.addEventListener('abort', stop);
  try {
    return await Promise.race([promise, stopped]);
  } finally {
    clearInterval(keepAlive);
    interrupted.removeEventListener('abort', stop);
  }
}

/** Bots, by seat, that may return a promise. Then `moves` has no move until `wait` has ended. */
export class AwaitedBots {
  readonly moves: MoveSource;
  /** Whether any bot has ever returned a promise. */
  havePromised = false;
  searches: Searches = noSearches();
  #promised: Promise<OrProblem<Move | undefined>> | undefined;
  #arrived: OrProblem<Move | undefined> | undefined;
  /** The match that the bots were last asked about. None is asked about it twice. */
  #asked: Match | undefined;

  constructor(bots: SeatBots) {
    this.moves = (match) => {
      const arrived = this.#arrived;
      this.#arrived = undefined;
      if (match === this.#asked) return arrived && unwrap(arrived);
      this.#asked = match;
      const due = dueBotMove(match, bots, this.searches);
      if (!(due instanceof Promise)) return due;
      this.#promised = due.then(
        (one) => right(one),
        (error: unknown) => left(problemIn(error)),
      );
      this.havePromised = true;
      return undefined;
    };
  }

  /** Whether a bot has promised a move that has not come yet. */
  get thinking(): boolean {
    return this.#promised !== undefined;
  }

  /** Waits for that move, and says whether it came before Ctrl-C. */
  async wait(interrupted: AbortSignal): Promise<boolean> {
    this.#arrived = await unlessInterrupted(this.#promised!, interrupted);
    if (this.#arrived) this.#promised = undefined;
    return !this.thinking;
  }
}
