/** A game whose calls give a heartbeat, and what is known when one of them has been stopped. */
import { isLeft } from 'fp-ts/lib/Either.js';
import type { Game } from '#core/contract';
import { isGenerator, type StepUnderWay, stepUnderWay } from '#core/engine';
import { catchProblem, LAWS, refuse } from '#core/problem';
import { type Failure, failureOfStall, replayFailure, tryShorterGames } from '#core/tools';
import { HEARTBEAT } from '#core/tools/simulate';
import { usersFrames } from '../terminal/exit.js';
import { runStoppable, Stopped } from './stoppable.js';

type Call = (...args: never[]) => unknown;

const TABLES_OF_CALLS = ['bots', 'invariants', 'properties', 'sometimes', 'secrets'] as const;

const STALLS_AGAIN = 'The replay stalls too, and Ctrl-C ends it.';
const RETURNS_IN_REPLAY =
  'The record has the game up to there, and its replay does not stall. ' +
  'Look at the bots, at what shows the game, at a loop that keeps drawing, and for chance from outside the game.';

/** A call that was stopped: in which step, which function, and where in its code. */
interface Stall {
  readonly at: StepUnderWay;
  readonly cause: string;
  readonly stack: string;
}

function refuseStall(cause: string, stack: string): never {
  const lines = [`${cause} No record that leads there could be made.`, ...usersFrames(stack)];
  return refuse({ kind: 'brokeLaw', law: LAWS.returns, cause: lines.join('\n') });
}

/** Watches the calls that one job makes. */
export class CallWatch {
  readonly #heartbeat: Int32Array;
  readonly #stepTimeout: number;
  #lastCalled = '';

  constructor(heartbeat: Int32Array, stepTimeout: number) {
    this.#heartbeat = heartbeat;
    this.#stepTimeout = stepTimeout;
  }

  /** The same game, with each of its functions watched. */
  game(game: Game): Game {
    const tables = TABLES_OF_CALLS.map((part) => [part, game[part] && this.all(game[part])]);
    // A schema may be a function, as ArkType's are, but it is not called as one.
    return { ...this.all(game), ...Object.fromEntries(tables), setup: game.setup } as Game;
  }

  /** The same object, with each function in it watched. */
  all<Calls extends object>(calls: Calls): Calls {
    const watched = Object.entries(calls).map(([name, call]) => [
      name,
      typeof call === 'function' ? this.#watch(call as Call, calls, (call as Call).name || name) : call,
    ]);
    return Object.fromEntries(watched) as Calls;
  }

  #watch(call: Call, owner: object, name: string): Call {
    const heartbeat = this.#heartbeat;
    return (...args) => {
      // A call from within another is no sign of life: an endless loop may make it.
      if (heartbeat[HEARTBEAT.watched]) return call.apply(owner, args);
      heartbeat[HEARTBEAT.beat]!++;
      heartbeat[HEARTBEAT.watched] = 1;
      this.#lastCalled = name;
      try {
        const returned = call.apply(owner, args);
        if (!isGenerator(returned)) return returned;
        // A generator does its work in `next`.
        const next = this.#watch((answer: unknown) => returned.next(answer), owner, name);
        return { next, [Symbol.iterator]: () => returned };
      } finally {
        heartbeat[HEARTBEAT.watched] = 0;
      }
    };
  }

  /** What `work` gives, unless a watched call does not return. */
  async run<Result>(work: () => Result): Promise<Result | Stopped> {
    const result = await runStoppable(this.#heartbeat.subarray(HEARTBEAT.stopSwitch), work);
    this.#heartbeat[HEARTBEAT.watched] = 0;
    return result;
  }

  /** Ends the command with the call that was stopped, and no game. */
  refuse({ stack }: Stopped): never {
    return refuseStall(this.#cause, stack);
  }

  get #cause(): string {
    return `${this.#lastCalled} did not return within --step-timeout ${this.#stepTimeout}.`;
  }

  /** Like `failure`, for a game that was met at random: a short one that stalls too takes its place. */
  async shortFailure(game: Game, stopped: Stopped): Promise<Failure> {
    const found = this.#stallOf(stopped);
    const shorter = await this.run(() => catchProblem(() => tryShorterGames(game, found.at)));
    return this.#failureOf(game, shorter instanceof Stopped && stepUnderWay() ? this.#stallOf(shorter) : found);
  }

  /** The failure of the step that was stopped. Its record is replayed, to say whether it stalls too. */
  failure(game: Game, stopped: Stopped): Promise<Failure> {
    return this.#failureOf(game, this.#stallOf(stopped));
  }

  #stallOf(stopped: Stopped): Stall {
    return { at: stepUnderWay() ?? this.refuse(stopped), cause: this.#cause, stack: stopped.stack };
  }

  async #failureOf(game: Game, { at, cause, stack }: Stall): Promise<Failure> {
    const made = await this.run(() => catchProblem(() => failureOfStall(game, at, cause)));
    if (made instanceof Stopped) return this.refuse(made);
    if (isLeft(made)) return refuseStall(cause, stack);
    const replayed = await this.run(() => catchProblem(() => replayFailure(game, made.right)));
    const message = `${made.right.message} ${replayed instanceof Stopped ? STALLS_AGAIN : RETURNS_IN_REPLAY}`;
    return { ...made.right, message, stack };
  }
}
