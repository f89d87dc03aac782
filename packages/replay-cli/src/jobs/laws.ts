/** `check` and `explore` on a worker thread, where a rule that never returns can be stopped. */
import type { CheckOptions, CheckReport } from '#core/check/check';
import type { Game, GameTypes } from '#core/engine/game';
import { LAWS } from '#core/engine/laws';
import { Refusal } from '#core/engine/refusal';
import type { ExploreOptions, ExploreReport } from '#core/explore/explore';
import { loadGame } from '../games/module.js';
import { botsFromFlags } from '../table/seating.js';
import { PULSE } from '../threads/pulse.js';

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
  readonly failAt?: number;
}

type Call = (...args: never[]) => unknown;

/** The game with a beat of the pulse for each call of its functions. */
async function watchedGame({ name, stepTimeout, failAt }: LawsTask<unknown>, pulse: Int32Array): Promise<Game> {
  const watch =
    (call: Call): Call =>
    (...args) => {
      pulse[PULSE.beat]!++;
      if (pulse[PULSE.beat] === failAt) {
        throw new Refusal({
          kind: 'brokeLaw',
          law: LAWS.returns,
          cause: `${call.name || 'a rule'} did not return within --step-timeout ${stepTimeout}.`,
        });
      }
      pulse[PULSE.watched] = 1;
      try {
        return call(...args);
      } finally {
        pulse[PULSE.watched] = 0;
      }
    };
  const watchAll = (calls: object = {}): object =>
    Object.fromEntries(
      Object.entries(calls).map(([key, call]) => [key, typeof call === 'function' ? watch(call as Call) : call]),
    );
  const game = await loadGame(name);
  const { bots, invariants, properties } = game;
  return {
    ...game,
    ...watchAll(game),
    bots: watchAll(bots),
    invariants: watchAll(invariants),
    properties: watchAll(properties),
  } as Game;
}

export async function checkJob(task: LawsTask<CheckOptions<GameTypes>>, pulse: Int32Array): Promise<CheckReport> {
  const { check } = await import('#core/check/check');
  return check(await watchedGame(task, pulse), {
    ...task.options,
    bots: await botsFromFlags(task),
    onProgress: (done) => (pulse[PULSE.progress] = done),
  });
}

export async function exploreJob(task: LawsTask<ExploreOptions<GameTypes>>, pulse: Int32Array): Promise<ExploreReport> {
  const { explore } = await import('#core/explore/explore');
  return explore(await watchedGame(task, pulse), {
    ...task.options,
    onProgress: (done) => (pulse[PULSE.progress] = done),
  });
}
