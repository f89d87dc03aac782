import { isLeft, left } from 'fp-ts/lib/Either.js';
import type { Game, GameTypes, StateOf, ViewOf } from '../contract/game.js';
import { type KeysOf, wrongCall } from '../contract/validate-call.js';
import type { Step } from '../engine/runner.js';
import { tell, type ToldStep, unknownSeat, viewOf } from '../engine/secrets.js';
import { callAtStep, catchProblem } from '../problem/problem-error.js';
import { badInput } from '../problem/problem.js';
import type { InPlay } from './new-versions.js';
import { type OpenRecord, openText, runnerOf } from './open-record.js';
import type { Steps } from './play-loop.js';
import type { ReadLimits } from './recorded-moves.js';
import { replayStrict } from './replay-strict.js';

/** Whose knowledge a replay is limited to: a seat's, or for null an onlooker's. By default everything is shown. */
export interface ReplayOptions extends ReadLimits {
  readonly seat?: number | null | undefined;
}

const OPTIONS: KeysOf<ReplayOptions> = { seat: true, to: true, maxSteps: true };

/** A step as a seat is told it, with the game before it and after it. */
export interface Replayed extends InPlay {
  readonly told: ToldStep;
  readonly before: InPlay;
}

/** Each step of an open record. */
export function* replayOpened(opened: OpenRecord, options: ReplayOptions): Steps<Replayed> {
  const problem = unknownSeat(options.seat, opened.start.seats.length);
  if (problem) return yield left(problem);
  const runner = runnerOf(opened);
  let before = runner.now;
  for (const taken of replayStrict(opened, runner, options)) {
    if (isLeft(taken)) return yield taken;
    const { game, match } = runner.now;
    const told = catchProblem(() => ({
      told: tell(before.game, before.match, taken.right, options.seat),
      before,
      game,
      match,
    }));
    yield told;
    if (isLeft(told)) return;
    before = runner.now;
  }
}

/**
 * A record's steps one at a time, each with the state after it, or with a `seat` that seat's view.
 * Digests are checked on the way: if anything is wrong, the last item is a `Left`.
 */
export function replay<T extends GameTypes>(
  game: Game<T>,
  text: string,
  options?: ReadLimits & { readonly seat?: never },
): Steps<Step<T> & { readonly state: StateOf<T> }>;
export function replay<T extends GameTypes>(
  game: Game<T>,
  text: string,
  options: ReadLimits & { readonly seat: number | null },
): Steps<ToldStep<T> & { readonly view: ViewOf<T> }>;
export function* replay(game: Game, text: string, options: ReplayOptions = {}): Steps<unknown> {
  const wrong = wrongCall(game, options, OPTIONS);
  if (wrong) return yield left(wrong);
  if ('seat' in options && options.seat === undefined)
    return yield left(
      badInput('"seat" is undefined. Give a number, or null for an onlooker. To be told every secret, leave it out.'),
    );
  const opened = openText(game, text);
  if (isLeft(opened)) return yield opened;
  const { seat } = options;
  for (const replayed of replayOpened(opened.right, options)) {
    if (isLeft(replayed)) return yield replayed;
    const { told, match, game: rules } = replayed.right;
    const shown = catchProblem(() =>
      seat === undefined
        ? { ...told, state: match.state }
        : { ...told, view: callAtStep(match.step, () => viewOf(rules, match, seat)) },
    );
    yield shown;
    if (isLeft(shown)) return;
  }
}
