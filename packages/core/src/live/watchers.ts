/** Who watches a hosted game, and the order in which each is told: the story so far, and then every change. */
import type { Audience } from '../engine/secrets.js';
import type { Seen } from './table.js';
import { Telling } from './telling.js';

/** One listener at one table. */
export interface Watcher {
  readonly audience: Audience;
  readonly listener: (seen: Seen) => void;
}

/** What each watcher will be told of a change that is under way. */
export type Tellings = ReadonlyMap<Watcher, Telling>;

/** What a listener throws is reported as unhandled, and keeps neither the host nor other watchers from going on. */
function send({ listener }: Watcher, seen: Seen): void {
  void (async () => listener(seen))();
}

/** The watchers of one game. */
export class Watchers {
  readonly #all = new Set<Watcher>();

  /** Adds a watcher, and tells it the story so far. */
  add(watcher: Watcher, story: Seen): void {
    this.#all.add(watcher);
    send(watcher, story);
  }

  remove(watcher: Watcher): void {
    this.#all.delete(watcher);
  }

  clear(): void {
    this.#all.clear();
  }

  /** An empty telling for each. */
  newTellings(): Tellings {
    return new Map([...this.#all].map((watcher) => [watcher, new Telling(watcher.audience)]));
  }

  /** Sends each its message, as `finish` makes them, unless it has left in the meantime. */
  async tell(tellings: Tellings, finish: (tellings: Telling[]) => Promise<Seen[]>): Promise<void> {
    if (tellings.size === 0) return;
    const messages = await finish([...tellings.values()]);
    for (const [at, watcher] of [...tellings.keys()].entries())
      if (this.#all.has(watcher)) send(watcher, messages[at]!);
  }
}
