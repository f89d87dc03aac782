/** One game of a served folder while it is in memory: its host, and its record's file. */
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { setImmediate as nextTask } from 'node:timers/promises';
import { type Enough, Host, loadOpened } from '#core/live';
import { atPlace, type Problem, unwrap } from '#core/problem';
import { parseRecord } from '#core/record';
import { MAX_STEPS, openRecord } from '#core/replay';
import { OutputFile } from '../storage/output-file.js';
import { readText, tryTo } from '../storage/read-file.js';
import type { Rules } from './rules.js';

/** A game that is ready for requests. */
export interface ServedGame {
  readonly host: Host;
  /** Lets go of the file. Call it once the host has settled or is closed. */
  release(): void;
}

/** A count and not a time, so that what a seat is sent does not show how long hidden steps took. */
const STEPS_AT_ONCE = 100;
const RETRY_MS = 1000;

const enough: Enough = ({ step }) => step.step % STEPS_AT_ONCE === 0;

/** Locks and loads a record. `onFailure` hears each problem; its `record`, if it has one, is a whole failed record. */
export async function openServedGame(
  file: string,
  rules: Rules,
  onFailure: (problem: Problem) => void,
): Promise<ServedGame> {
  const output = await OutputFile.reopen(file);
  try {
    const run = rules.newRun();
    const text = unwrap(await readText(file, 'record'));
    const record = atPlace({ file }, () => parseRecord(text));
    const recording = await run(() => atPlace({ file }, () => loadOpened(openRecord([rules.game], record), text, {})));
    output.mendEnd(record.torn !== undefined);

    const key = randomUUID();
    const read = (): string => tryTo('read it', file, () => readFileSync(file, 'utf8'));
    let retry: NodeJS.Timeout | undefined;
    const append = (added: string, { byPerson }: { byPerson: boolean }): Promise<void> =>
      output.appendSoon(added).catch((error: unknown) => {
        // A person tries again by themselves, and a bot does not.
        if (!byPerson) retry = setTimeout(() => void host.retry(), RETRY_MS);
        throw error;
      });
    const host: Host = new Host(recording, {
      game: rules.game,
      store: { append, read },
      run,
      pace: () => nextTask(enough),
      think: (now, bots) => rules.think(now, bots, key, read),
      maxSteps: MAX_STEPS,
      onFailure: (problem) => onFailure(problem.record ? { ...problem, record: read() + problem.record } : problem),
    });
    return {
      host,
      release() {
        clearTimeout(retry);
        void host.close();
        output.close();
      },
    };
  } catch (error) {
    output.close();
    throw error;
  }
}
