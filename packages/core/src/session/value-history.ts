import { isLeft, left, right } from 'fp-ts/lib/Either.js';
import type { GameEvent } from '../contract/game.js';
import { foldEvents } from '../engine/match.js';
import { tellEvent, unknownSeat, viewOf } from '../engine/secrets.js';
import { copy, sameJson } from '../json/json.js';
import { parsePath, valueAt } from '../json/paths.js';
import { unknownPath } from '../problem/unknown-path.js';
import type { OpenRecord } from './open-record.js';
import type { Steps } from './play-loop.js';
import { replayOpened, type ReplayOptions } from './replay.js';

/** An event that changed a part of the state. A side is left out where the part did not exist. */
export interface ValueChange {
  readonly step: number;
  /** Null if the seat was not told of it. */
  readonly event: GameEvent | null;
  readonly before: unknown;
  readonly after: unknown;
}

/** Each event that changed the state at this path; with a `seat`, that seat's view. */
export function* valueHistory(opened: OpenRecord, path: string, options: ReplayOptions): Steps<ValueChange> {
  const { game, start } = opened;
  const { seat } = options;
  const { setup } = start;
  const noSeat = unknownSeat(seat, start.seats.length);
  if (noSeat) return yield left(noSeat);
  const known = (state: unknown): unknown => (seat === undefined ? state : viewOf(game, { state, setup }, seat));
  const keys = parsePath(path);
  let [last, before] = [start, valueAt(known(start.state), keys)];
  let existed = before !== undefined;

  for (const replayed of replayOpened(opened, { ...options, seat: undefined })) {
    if (isLeft(replayed)) return yield replayed;
    const { step, events } = replayed.right.told;
    const changes: ValueChange[] = [];
    let event: GameEvent | null = null;
    foldEvents(game, last, events, (state, coming) => {
      const now = valueAt(known(state), keys);
      if (!sameJson(before, now)) changes.push({ step, event, before, after: (before = copy(now)) });
      if (coming) event = tellEvent(game, { state, setup }, coming, seat);
    });
    yield* changes.map((change) => right(change));
    [last, existed] = [replayed.right.match, existed || changes.length > 0];
  }
  if (!existed) yield left(unknownPath(seat === undefined ? 'state' : 'view', known(last.state), keys));
}
