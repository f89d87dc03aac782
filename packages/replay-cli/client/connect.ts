import type { GameTypes, OrProblem, Problem, Seen, Table } from 'turnlog';
import { follow, type LineStatus } from './follow.js';

/** What `connect` may be given. */
export interface ConnectOptions {
  /** Hears when the line is up or down, while the table is watched. Default: a refusal is logged to the console. */
  readonly onLine?: (line: LineStatus) => void;
}

const ANSWER_MS = 30_000;
const NO_ANSWER = 'the server has not answered. The table will show whether this has arrived.';

const refused = (problem: Problem): OrProblem<void> => ({ _tag: 'Left', left: problem });
const badInput = (cause: string): OrProblem<void> => refused({ kind: 'badInput', cause });

function logRefusals(): (line: LineStatus) => void {
  let last: string | undefined;
  return (line) => {
    const refusal = line.up ? undefined : line.refusal;
    if (refusal !== undefined && refusal !== last) console.error(`turnlog: ${refusal}`);
    last = refusal;
  };
}

/** The step that the game has come to, or else why it has not. */
async function post(url: string, body: string): Promise<number | OrProblem<void>> {
  try {
    const signal = AbortSignal.timeout(ANSWER_MS);
    const response = await fetch(`${url}?problem`, { method: 'POST', body, referrerPolicy: 'no-referrer', signal });
    if (response.status === 204) return Number(response.headers.get('Turnlog-Step'));
    const { problem, message = NO_ANSWER } = (await response.json()) as { problem?: Problem; message?: string };
    return problem ? refused(problem) : badInput(message);
  } catch {
    return badInput(NO_ANSWER);
  }
}

/**
 * The table of a seat's or an onlooker's link. While it is watched, it reconnects by itself and misses no step.
 * A move resolves once it is stored and, unless the line is down, has been told.
 */
export function connect<T extends GameTypes = GameTypes>(link: string, options?: ConnectOptions): Table<T>;
export function connect(link: string, { onLine = logRefusals() }: ConnectOptions = {}): Table {
  const { protocol, origin, pathname } = new URL(link);
  if (!/^https?:$/.test(protocol)) throw new TypeError('A link begins with http:// or https://.');
  const base = origin + pathname.replace(/\/$/, '');
  let last: Seen | undefined;
  /** What each watcher whose line is up has last been told. */
  const told = new Map<object, Seen>();
  let waiting: (() => void)[] = [];

  function note(watcher: object, seen: Seen | undefined): void {
    if (seen) told.set(watcher, (last = seen));
    else told.delete(watcher);
    for (const wake of waiting) wake();
    waiting = [];
  }

  async function send(action: 'move' | 'undo', fields: object): Promise<OrProblem<void>> {
    if (!last) return badInput('this table has told no position yet.');
    const { undos } = last;
    const step = await post(`${base}/${action}`, JSON.stringify({ ...fields, step: last.step + 1, undos }));
    if (typeof step !== 'number') return step;
    const isBehind = (seen: Seen): boolean => seen.undos === undos && (action === 'undo' || seen.step < step);
    while ([...told.values()].some(isBehind)) await new Promise<void>((wake) => waiting.push(wake));
    return { _tag: 'Right', right: undefined };
  }

  return {
    watch(listener) {
      const stop = follow(
        base,
        (seen) => {
          note(stop, seen);
          listener(seen);
        },
        (line) => {
          if (!line.up) note(stop, undefined);
          onLine(line);
        },
      );
      return () => {
        stop();
        note(stop, undefined);
      };
    },
    move: (decision) => send('move', { decision }),
    undo: () => send('undo', {}),
  };
}
