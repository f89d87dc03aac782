import type { GameEvent } from '../contract/game.js';
import { gameOf, type Match } from '../engine/match.js';
import { type Audience, REFEREE, tellEvent, viewOf } from '../engine/secrets.js';
import { foldEvents } from '../engine/step.js';
import { copy, sameJson } from '../json/json.js';
import { parsePath, valueAt } from '../json/paths.js';
import { refuse } from '../problem/problem-error.js';
import type { Problem } from '../problem/problem.js';
import { unknownPath } from '../problem/unknown-path.js';
import type { OpenRecord } from './open-record.js';
import { type ReadLimits, recordedOutcome } from './play-decisions.js';
import { replayPastDifference } from './replay-checked.js';

/** An event that changed a part of the state. A side is left out where the part did not exist. */
interface ValueChange {
  readonly step: number;
  /** Null if the seat was not told of it, or if it was the `upgrade` to a `newVersion`. */
  readonly event: GameEvent | null;
  readonly before: unknown;
  readonly after: unknown;
  readonly newVersion?: number;
}

/** Each event that changed what the audience knows at this path, with the match that it came in. */
export function* valueHistory(
  opened: OpenRecord,
  path: string,
  audience: Audience,
  limits: ReadLimits,
  onDifference: (problem: Problem) => void,
): Generator<{ change: ValueChange; within: Match }> {
  const keys = parsePath(path);
  let last = opened.start;
  let value = valueAt(viewOf(last, audience), keys);
  let existed = value !== undefined;
  const finished = recordedOutcome(opened.record) !== undefined;

  for (const { before, step, after } of replayPastDifference(opened, { ...limits, finished }, onDifference)) {
    const changes: ValueChange[] = [];
    const note = (view: unknown, cause: Pick<ValueChange, 'event' | 'newVersion'>): void => {
      const now = copy(valueAt(view, keys));
      if (!sameJson(value, now)) changes.push({ step: step.step, ...cause, before: value, after: now });
      value = now;
    };
    let event: GameEvent | null = null;
    foldEvents(before, step.events, (state, coming) => {
      note(viewOf(before, audience, state), { event });
      if (coming) event = tellEvent(gameOf(before), { state, setup: before.setup }, coming, audience);
    });
    if (step.newVersion !== undefined) note(viewOf(after, audience), { event: null, newVersion: step.newVersion });
    for (const change of changes) yield { change, within: before };
    existed ||= changes.length > 0;
    last = after;
  }
  if (!existed) refuse(unknownPath(audience === REFEREE ? 'state' : 'view', viewOf(last, audience), keys));
}
