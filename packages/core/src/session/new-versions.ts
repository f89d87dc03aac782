/** A game that goes on under a newer version of its rules. */
import { isLeft, left, right } from 'fp-ts/lib/Either.js';
import type { Game, Origin } from '../contract/game.js';
import { type Move, outcomeOf } from '../engine/choices.js';
import { CHANCE, type Match, startParsed, type StepResult, takeStep, WAITING } from '../engine/match.js';
import type { Runner, Step } from '../engine/runner.js';
import { copy } from '../json/json.js';
import { findNonJson } from '../json/limits.js';
import { badNext, brokenInvariant } from '../laws/laws.js';
import { formatCause } from '../problem/format-problem.js';
import { catchProblem, refuseInput, unwrap } from '../problem/problem-error.js';
import type { OrProblem } from '../problem/problem.js';

/** The rules and the setup that a game has after this step, as soon as no rule waits. */
export interface NewVersion {
  readonly game: Game;
  readonly setup: unknown;
  readonly after: number;
}

/** A match, and the rules that it is under. */
export interface InPlay {
  readonly game: Game;
  readonly match: Match;
}

/** A game in play, and the versions that it has yet to change to. */
export interface Changing extends InPlay {
  readonly coming: readonly NewVersion[];
}

/** An old state in the shape of these rules. It throws a `ProblemError` if `upgrade` fails. */
export function upgradeState({ upgrade }: Game, state: unknown, origin: Origin): unknown {
  if (!upgrade) return state;
  let upgraded: unknown;
  try {
    upgraded = upgrade(copy(state), origin);
  } catch (error) {
    refuseInput(`"upgrade" threw ${String(error)}`);
  }
  if (upgraded === undefined) refuseInput('"upgrade" returns nothing. Return the state.');
  const path = findNonJson({ state: upgraded });
  return path ? refuseInput(`after "upgrade", ${path.join('.')} is not plain JSON.`) : upgraded;
}

/** The same position under the new rules. With `strict`, their invariants must hold of it. It throws a `ProblemError`. */
export function upgradeMatch(old: InPlay, { game, setup }: NewVersion, strict: boolean): Match {
  const { step, seats, state } = old.match;
  const upgraded = upgradeState(game, state, { from: old.game.version, setup });
  const started = startParsed(game, setup, old.match[CHANCE], upgraded);
  const fault = isLeft(started)
    ? started.left
    : (badNext(started.right) ?? (strict ? brokenInvariant(game, started.right) : undefined));
  if (fault) {
    const whose = game.upgrade ? 'the state that "upgrade" gives' : 'the old state, and has no "upgrade"';
    refuseInput(`version ${game.version} cannot go on from ${whose}: ${formatCause(fault)}`);
  }
  const match = unwrap(started);
  if (match.seats.length !== seats.length)
    refuseInput(`version ${game.version} has ${match.seats.length} seats, and this game has ${seats.length}.`);
  return Object.freeze({ ...match, step });
}

/** The game after each change that is due. A rule that waits ends under its own version, and so does a finished game. */
export function changeVersions(from: Changing, strict: boolean = false): OrProblem<Changing> {
  let now: InPlay = from;
  let made = 0;
  for (const change of from.coming) {
    const { match } = now;
    if (match.step < change.after || match[WAITING] || match.next.kind === 'over') break;
    const upgraded = catchProblem(() => upgradeMatch(now, change, strict));
    if (isLeft(upgraded)) return left({ ...upgraded.left, step: match.step });
    now = { game: change.game, match: upgraded.right };
    made++;
  }
  return right(made === 0 ? from : { ...now, coming: from.coming.slice(made) });
}

/** A pure step, and then each change that is due. */
export function takeAndChange(
  { game, match, coming }: Changing,
  move: Move | undefined,
  strict?: boolean,
): OrProblem<Changing & StepResult> {
  const taken = takeStep(game, match, move);
  if (isLeft(taken)) return taken;
  const { step } = taken.right;
  const changed = changeVersions({ game, match: taken.right.match, coming }, strict);
  if (isLeft(changed)) return changed;
  const now = changed.right;
  if (now.coming === coming) return right({ game, match: now.match, coming, step });
  const outcome = outcomeOf(now.match.next);
  return right({ ...now, step: { ...step, ...(outcome && { outcome }), newVersion: now.game.version } });
}

/** The runner for a record: it follows the game through its versions. */
export class RecordRunner implements Runner<Match> {
  now: Changing;

  constructor(from: Changing) {
    this.now = from;
  }

  get position(): Match {
    return this.now.match;
  }

  take(move?: Move): OrProblem<Step> {
    const taken = takeAndChange(this.now, move);
    if (isLeft(taken)) return taken;
    this.now = taken.right;
    return right(taken.right.step);
  }
}
