/** A game that goes on under a newer version of its rules. */
import type { Game, Origin } from '../contract/game.js';
import { copy } from '../json/json.js';
import { findNonJson } from '../json/limits.js';
import { formatCause } from '../problem/format-problem.js';
import { callAtStep, problemIn, refuseInput } from '../problem/problem-error.js';
import type { Problem } from '../problem/problem.js';
import {
  badNext,
  CHANCE,
  gameOf,
  type Match,
  MatchRules,
  type NewVersion,
  RULES,
  startMatch,
  WAITING,
  withFields,
} from './match.js';

/** An old state in the shape of these rules. */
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

/** Refuses a change to these rules, in which the upgraded state has this fault. */
export function refuseUpgrade(game: Game, fault: Problem): never {
  const whose = game.upgrade ? 'the state that "upgrade" gives' : 'the old state, and has no "upgrade"';
  return refuseInput(`version ${game.version} cannot go on from ${whose}: ${formatCause(fault)}`);
}

/** The same position under the new rules. */
export function upgradeMatch(old: Match, { game, setup }: NewVersion): Match {
  const upgraded = upgradeState(game, old.state, { from: gameOf(old).version, setup });
  let match: Match;
  try {
    match = startMatch(game, setup, old[CHANCE], upgraded);
  } catch (error) {
    refuseUpgrade(game, problemIn(error));
  }
  const fault = badNext(match);
  if (fault) refuseUpgrade(game, fault);
  if (match.seats.length !== old.seats.length)
    refuseInput(`version ${game.version} has ${match.seats.length} seats, and this game has ${old.seats.length}.`);
  return withFields(match, { step: old.step });
}

/** The match after each change that is due. A rule that waits ends under its own version, and so does a finished game. */
export function changeVersions(from: Match): Match {
  const { coming } = from[RULES];
  let match = from;
  let made = 0;
  for (const change of coming) {
    if (match.step < change.after || match[WAITING] || match.next.kind === 'over') break;
    match = callAtStep(match.step, () => upgradeMatch(match, change));
    made++;
  }
  return made === 0 ? from : withFields(match, { [RULES]: new MatchRules(gameOf(match), coming.slice(made)) });
}

/** The match with these changes to come in place of its own, and with those made that are due. */
export function withVersions(match: Match, coming: readonly NewVersion[]): Match {
  return changeVersions(withFields(match, { [RULES]: new MatchRules(gameOf(match), coming) }));
}
