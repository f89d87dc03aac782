import { left, right } from 'fp-ts/lib/Either.js';
import type { Game, GameTypes, StateOf, ViewOf } from '../contract/game.js';
import { assertCall, type KeysOf } from '../contract/validate-call.js';
import { assertSeat, tell, type ToldStep, viewOf } from '../engine/secrets.js';
import type { Step } from '../engine/step.js';
import { formatValue } from '../json/json.js';
import { problemIn, refuseInput } from '../problem/problem-error.js';
import type { OrProblem } from '../problem/problem.js';
import { openText } from './open-record.js';
import type { ReadLimits } from './play-decisions.js';
import { replayChecked } from './replay-checked.js';

/** Steps in order. A problem, if there is one, comes last. */
export type Steps<Item> = Generator<OrProblem<Item>, void, undefined>;

type ReplayOptions = ReadLimits & { readonly seat?: number | null };

const OPTIONS: KeysOf<ReplayOptions> = { seat: true, to: true, maxSteps: true };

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
  try {
    assertCall(game, options, OPTIONS);
    const { seat } = options;
    if ('seat' in options && typeof seat !== 'number' && seat !== null)
      refuseInput(
        `"seat" is ${formatValue(seat)}. Give a number, or null for an onlooker. To be told every secret, leave it out.`,
      );
    const opened = openText(game, text);
    assertSeat(seat ?? null, opened.start.seats.length);
    for (const taken of replayChecked(opened, options)) {
      const { step, after } = taken;
      yield right(
        seat === undefined ? { ...step, state: after.state } : { ...tell(taken, seat), view: viewOf(after, seat) },
      );
    }
  } catch (error) {
    yield left(problemIn(error));
  }
}
