/** `check` and `explore` on a worker thread, where a rule that never returns can be stopped. */
import { parentPort, threadId } from 'node:worker_threads';
import { inOrderOfLaws } from '#core/tools';
import {
  type CheckPart,
  checkPart,
  emptyPartReport,
  type FoundFailure,
  type FullCheckOptions,
  type FoundBefore,
  type PartReport,
} from '#core/tools/check';
import { explore, type ExploreOptions, type ExploreReport } from '#core/tools/explore';
import { HEARTBEAT } from '#core/tools/simulate';
import { botsFromFlags } from '../games/bot-flags.js';
import { loadGame } from '../games/load-game.js';
import { isModulePath } from '../terminal/flags.js';
import { CallWatch } from './call-watch.js';
import { type Coverage, startCoverage, takeCoverage } from './coverage.js';
import { Stopped } from './stoppable.js';

/** The game as it was typed, and the tool's options. */
interface LawsTask<Options> {
  readonly name: string;
  readonly options: Options;
  readonly stepTimeout: number;
  readonly bot?: readonly string[] | undefined;
}

/** One part of a check. `deadline` is when its time is up, in milliseconds since 1970. */
export type CheckTask = LawsTask<FullCheckOptions> & {
  readonly part: CheckPart;
  readonly known: FoundBefore;
  /** The module of the rules to compare with. */
  readonly against?: string | undefined;
  readonly deadline: number;
};

/** What a thread posts of a failure, long before its part is done. */
export interface FailureNews {
  readonly thread: number;
  readonly failure: FoundFailure;
  readonly isShrinking: boolean;
}

/** What a part found, and what it ran of the user's module. */
export type CoveredPart = PartReport & { readonly coverage: Coverage };

function onFailure(failure: FoundFailure, isShrinking: boolean): void {
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- this is no window
  parentPort!.postMessage({ thread: threadId, failure, isShrinking } satisfies FailureNews);
}

/** Does one part of a check. A rule that does not return is one more failure. */
export async function checkJob(task: CheckTask, heartbeat: Int32Array): Promise<CoveredPart> {
  const isUsers = isModulePath(task.name);
  if (isUsers) await startCoverage();
  const watch = new CallWatch(heartbeat, task.stepTimeout);
  const game = watch.game(await loadGame(task.name));
  const bots = watch.all(await botsFromFlags(task));
  // `Date` is not the clock while a game is checked.
  const isTimeUp = (): boolean => performance.timeOrigin + performance.now() > task.deadline;
  const against = task.against === undefined ? undefined : watch.game(await loadGame(task.against));
  const report = emptyPartReport();
  const onProgress = (): void => void (heartbeat[HEARTBEAT.progress] = report.runs);
  const options = {
    ...task.options,
    bots,
    against,
    onProgress,
    onFailure,
    ...(task.deadline < Infinity && { isTimeUp }),
  };
  const ended = await watch.run(() => checkPart(game, options, task.part, task.known, report));
  if (ended instanceof Stopped) {
    const failure = await watch.shortFailure(game, ended);
    if (task.part.kind === 'runs') report.runs++;
    report.failures.push({ ...failure, foundAt: failure.steps });
  }
  return { ...report, coverage: isUsers ? await takeCoverage(task.name) : [] };
}

/** Explores a game. If a rule does not return, the report goes up to the depth before it. */
export async function exploreJob(task: LawsTask<ExploreOptions>, heartbeat: Int32Array): Promise<ExploreReport> {
  const watch = new CallWatch(heartbeat, task.stepTimeout);
  const game = watch.game(await loadGame(task.name));
  const options: ExploreOptions = {
    ...task.options,
    onProgress: (all, { depth, states, done, steps }) =>
      heartbeat.set([all, depth, states, done, steps], HEARTBEAT.progress),
  };
  const report = await watch.run(() => explore(game, options));
  if (!(report instanceof Stopped)) return report;
  const failure = await watch.failure(game, report);
  // The search goes breadth first, so every shorter game is known to return.
  const before = await watch.run(() => explore(game, { ...options, depth: failure.steps - 1 }));
  if (before instanceof Stopped) return watch.refuse(before);
  return {
    ...before,
    complete: false,
    stoppedBy: 'stepTimeout',
    failures: inOrderOfLaws([...before.failures, failure]),
  };
}
