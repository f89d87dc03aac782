/** `check` and `explore` on a worker thread, where a rule that never returns can be stopped. */
import {
  type CheckPart,
  checkPart,
  explore,
  type ExploreOptions,
  type ExploreReport,
  type FullCheckOptions,
  type Game,
  HEARTBEAT,
  isGenerator,
  type Known,
  LAWS,
  type PartReport,
  refuse,
} from '#core';
import { botsFromFlags } from '../games/bot-flags.js';
import { loadGame } from '../games/load-game.js';

/** The game as it was typed, and the tool's options. */
export interface LawsTask<Options> {
  readonly name: string;
  readonly options: Options;
  readonly stepTimeout: number;
  readonly bot?: readonly string[] | undefined;
  /**
   * The call that did not return the first time. The tools repeat themselves exactly, so a second try can throw
   * there instead, and report the game like any other failure.
   */
  readonly failAt?: number | undefined;
}

type Call = (...args: never[]) => unknown;

/** The game with a heartbeat for each call of its functions. */
async function watchedGame({ name, stepTimeout, failAt }: LawsTask<unknown>, heartbeat: Int32Array): Promise<Game> {
  const watch =
    (call: Call, owner: object): Call =>
    (...args) => {
      heartbeat[HEARTBEAT.beat]!++;
      if (heartbeat[HEARTBEAT.beat] === failAt) {
        refuse({
          kind: 'brokeLaw',
          law: LAWS.returns,
          cause: `${call.name || 'a rule'} did not return within --step-timeout ${stepTimeout}.`,
        });
      }
      heartbeat[HEARTBEAT.watched] = 1;
      try {
        const returned = call.apply(owner, args);
        if (!isGenerator(returned)) return returned;
        // A generator does its work in `next`.
        const goOn = Object.defineProperty((answer: unknown) => returned.next(answer), 'name', { value: call.name });
        return { next: watch(goOn, owner), [Symbol.iterator]: () => returned };
      } finally {
        heartbeat[HEARTBEAT.watched] = 0;
      }
    };
  const watchAll = (calls: object = {}): object =>
    Object.fromEntries(
      Object.entries(calls).map(([key, call]) => [key, typeof call === 'function' ? watch(call as Call, calls) : call]),
    );
  const game = await loadGame(name);
  const tables = (['bots', 'invariants', 'properties', 'sometimes', 'secrets'] as const).map((part) => [
    part,
    game[part] && watchAll(game[part]),
  ]);
  // A schema may be a function, as ArkType's are, but it is not called as one.
  return { ...game, ...watchAll(game), ...Object.fromEntries(tables), setup: game.setup } as Game;
}

/** One part of a check. `deadline` is when its time is up, in milliseconds since 1970. */
export type CheckTask = LawsTask<FullCheckOptions> & {
  readonly part: CheckPart;
  readonly known: Known;
  /** The module of the rules to compare with. */
  readonly against?: string | undefined;
  readonly deadline: number;
};

export async function checkJob(task: CheckTask, heartbeat: Int32Array): Promise<PartReport> {
  const bots = await botsFromFlags(task);
  // A second try must get as far as the first did. `Date` is not the clock while a game is checked.
  const isTimeUp = (): boolean =>
    task.failAt === undefined && performance.timeOrigin + performance.now() > task.deadline;
  const against =
    task.against === undefined ? undefined : await watchedGame({ ...task, name: task.against }, heartbeat);
  const options = { ...task.options, bots, against, ...(task.deadline < Infinity && { isTimeUp }) };
  return checkPart(await watchedGame(task, heartbeat), options, task.part, task.known);
}

export async function exploreJob(task: LawsTask<ExploreOptions>, heartbeat: Int32Array): Promise<ExploreReport> {
  return explore(await watchedGame(task, heartbeat), {
    ...task.options,
    onProgress: (all, { depth, states, done, steps }) =>
      heartbeat.set([all, depth, states, done, steps], HEARTBEAT.progress),
  });
}
