import { isLeft, left, right } from 'fp-ts/lib/Either.js';
import type { GameTypes, StateOf, ToldOf } from '../contract/game.js';
import { applyEvent } from '../engine/rules.js';
import { inPlaceRunner } from '../engine/runner.js';
import { unknownSeat, viewOf } from '../engine/secrets.js';
import { copy, sameJson } from '../json/json.js';
import { parsePath, valueAt } from '../json/paths.js';
import { unknownPath } from '../problem/unknown-path.js';
import type { OpenRecord } from './open-record.js';
import type { Steps } from './play-loop.js';
import { replayStrict } from './replay-strict.js';
import type { ReplayOptions } from './replay.js';

/** An event that changed a part of the state. A side is left out where the part did not exist. */
export interface Reason<T extends GameTypes = GameTypes> {
  readonly step: number;
  /** Null if the seat was not told of it. */
  readonly event: ToldOf<T> | null;
  readonly before: unknown;
  readonly after: unknown;
}

/** Each event that changed the state at this path; with a `seat`, that seat's view. */
export function* why<T extends GameTypes>(
  opened: OpenRecord<T>,
  path: string,
  options: ReplayOptions,
): Steps<Reason<T>> {
  const { game, start } = opened;
  const { seat } = options;
  const noSeat = unknownSeat(seat, start.seats.length);
  if (noSeat) return yield left(noSeat);
  const folded = { state: copy<StateOf<T>>(start.state), setup: start.setup };
  const known = (): unknown => (seat === undefined ? folded.state : viewOf(game, folded, seat));
  const keys = parsePath(path);
  let before = copy(valueAt(known(), keys));
  let existed = before !== undefined;

  for (const taken of replayStrict(opened, inPlaceRunner(game, start), options)) {
    if (isLeft(taken)) return yield taken;
    for (const event of taken.right.events) {
      const told =
        seat === undefined || !game.redact
          ? (event as ToldOf<T>)
          : copy<ToldOf<T> | null>(game.redact(event, seat, folded));
      applyEvent(game, folded.state, event, folded.setup);
      const now = valueAt(known(), keys);
      if (sameJson(before, now)) continue;
      const after = copy(now);
      yield right({ step: taken.right.step, event: told, before, after });
      [before, existed] = [after, true];
    }
  }
  if (!existed) yield left(unknownPath(seat === undefined ? 'state' : 'view', known(), keys));
}
