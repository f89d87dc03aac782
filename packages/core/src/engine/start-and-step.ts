/** The library's way to play with no record. */
import type { EventOf, Game, GameEvent, GameTypes, InputOf, StateOf } from '../contract/game.js';
import { assertCall, assertKeys, assertPlainGame, type KeysOf } from '../contract/validate-call.js';
import { catchProblem, refuseInput } from '../problem/problem-error.js';
import type { OrProblem } from '../problem/problem.js';
import type { Move } from './choices.js';
import {
  chanceOf,
  type ChanceOptions,
  gameOf,
  type Match,
  MatchRules,
  RULES,
  startMatch,
  withFields,
} from './match.js';
import { parseSetup } from './parse-setup.js';
import { takeStep } from './step.js';
import { unlessForbidden } from './why-not.js';

/** How a game starts. `state` starts it from a position instead of `initial`. */
export type StartOptions<T extends GameTypes = GameTypes> = ChanceOptions & {
  readonly setup?: InputOf<T>;
  readonly state?: StateOf<T>;
};

const START_OPTIONS: KeysOf<StartOptions> = { setup: true, state: true, seed: true, draws: true };
const MOVE_KEYS: KeysOf<Move> = { seat: true, decision: true, step: true, undos: true };

/** Refuses a move that has a key which no move has. With a misspelt `step`, a late move would be taken. */
export function assertKeysOfMove(move: Move | undefined): void {
  if (move) assertKeys(move, MOVE_KEYS, 'key of a move');
}

/** The match at step 0. */
export function start<T extends GameTypes>(game: Game<T>, options?: StartOptions<T>): OrProblem<Match<T>>;
export function start(game: Game, options: StartOptions = {}): OrProblem<Match> {
  return catchProblem(() => {
    assertCall(game, options, START_OPTIONS);
    const chance = chanceOf(options);
    return startMatch(game, parseSetup(game, options.setup), chance, options.state);
  });
}

/**
 * The pure reducer: one choice, or with no move one automatic step.
 * A refused move or a rule that throws is a `Left`, and changes nothing.
 */
export function step<T extends GameTypes>(
  game: Game<T>,
  match: Match<T>,
  move?: NoInfer<Move<T>>,
): OrProblem<{ match: Match<T>; events: readonly EventOf<T>[]; draws: readonly number[] }>;
export function step(
  game: Game,
  match: Match,
  move?: Move,
): OrProblem<{ match: Match; events: readonly GameEvent[]; draws: readonly number[] }> {
  return catchProblem(() => {
    assertPlainGame(game);
    assertKeysOfMove(move);
    if (match[RULES] === undefined)
      refuseInput('only start and step make a match. To store a game, use save and load.');
    const before = gameOf(match) === game ? match : withFields(match, { [RULES]: new MatchRules(game) });
    const taken = takeStep(before, move && unlessForbidden(before, move));
    return { match: taken.after, events: taken.step.events, draws: taken.step.draws };
  });
}
