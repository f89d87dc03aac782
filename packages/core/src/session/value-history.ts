import { isLeft, left, right } from 'fp-ts/lib/Either.js';
import type { GameEvent } from '../contract/game.js';
import { foldEvents } from '../engine/match.js';
import type { Step } from '../engine/runner.js';
import { tellEvent, unknownSeat, viewOf } from '../engine/secrets.js';
import { copy, sameJson } from '../json/json.js';
import { parsePath, valueAt } from '../json/paths.js';
import type { Problem } from '../problem/problem.js';
import { unknownPath } from '../problem/unknown-path.js';
import type { InPlay } from './new-versions.js';
import { type OpenRecord, runnerOf } from './open-record.js';
import type { Steps } from './play-loop.js';
import type { ReadLimits } from './recorded-moves.js';
import { recordedOutcome, replayLenient } from './replay-lenient.js';
import { replayStrict } from './replay-strict.js';
import type { ReplayOptions } from './replay.js';

/** An event that changed a part of the state. A side is left out where the part did not exist. */
export interface ValueChange {
  readonly step: number;
  /** Null if the seat was not told of it, or if it was the `upgrade` to a `newVersion`. */
  readonly event: GameEvent | null;
  readonly before: unknown;
  readonly after: unknown;
  readonly newVersion?: number;
}

/** A record's steps. From the first that differs, the decisions are played as they fit today, and `onDiverged` is told. */
function* stepsPastDivergence(
  opened: OpenRecord,
  limits: ReadLimits,
  onDiverged: (problem: Problem) => void,
): Steps<{ step: Step; before: InPlay; after: InPlay }> {
  const { record } = opened;
  let [runner, done] = [runnerOf(opened), 0];
  let before = runner.now;
  for (const taken of replayStrict(opened, runner, limits)) {
    if (isLeft(taken)) {
      if (taken.left.kind === 'stateChanged') return onDiverged(taken.left);
      if (taken.left.kind !== 'diverged') return yield taken;
      onDiverged(taken.left);
      runner = runnerOf(opened);
      const finished = recordedOutcome(record) !== undefined;
      for (const again of done === limits.to ? [] : replayLenient(runner, record, { ...limits, finished })) {
        if (isLeft(again)) return yield again;
        const { step } = again.right;
        if (step.step <= done) continue;
        yield right({ step, before, after: runner.now });
        if (step.step === limits.to) return;
        before = runner.now;
      }
      return;
    }
    yield right({ step: taken.right, before, after: runner.now });
    [before, done] = [runner.now, taken.right.step];
  }
}

/** Each event that changed the state at this path, with the game that it came in; with a `seat`, that seat's view. */
export function* valueHistory(
  opened: OpenRecord,
  path: string,
  { seat, ...limits }: ReplayOptions,
  onDiverged: (problem: Problem) => void,
): Steps<{ change: ValueChange; within: InPlay }> {
  const noSeat = unknownSeat(seat, opened.start.seats.length);
  if (noSeat) return yield left(noSeat);
  const known = ({ game, match }: InPlay, state: unknown = match.state): unknown =>
    seat === undefined ? state : viewOf(game, { state, setup: match.setup }, seat);
  const keys = parsePath(path);
  let last: InPlay = runnerOf(opened).now;
  let before = valueAt(known(last), keys);
  let existed = before !== undefined;

  for (const replayed of stepsPastDivergence(opened, limits, onDiverged)) {
    if (isLeft(replayed)) return yield replayed;
    const { before: within, after } = replayed.right;
    const { step, events, newVersion } = replayed.right.step;
    const changes: ValueChange[] = [];
    const note = (shown: unknown, cause: Pick<ValueChange, 'event' | 'newVersion'>): void => {
      const now = valueAt(shown, keys);
      if (!sameJson(before, now)) changes.push({ step, ...cause, before, after: (before = copy(now)) });
    };
    let event: GameEvent | null = null;
    foldEvents(within.game, within.match, events, (state, coming) => {
      note(known(within, state), { event });
      if (coming) event = tellEvent(within.game, { state, setup: within.match.setup }, coming, seat);
    });
    if (newVersion !== undefined) note(known(after), { event: null, newVersion });
    yield* changes.map((change) => right({ change, within }));
    [last, existed] = [after, existed || changes.length > 0];
  }
  if (!existed) yield left(unknownPath(seat === undefined ? 'state' : 'view', known(last), keys));
}
