/** The position that a test starts from: a game's start, a state, or a step of a record. */
import type { Game, GameTypes } from '../contract/game.js';
import type { KeysOf } from '../contract/validate-call.js';
import { diceOf, scripted } from '../engine/dice.js';
import {
  CHANCE,
  chanceOf,
  gameOf,
  type Match,
  MatchRules,
  RULES,
  startMatch,
  WAITING,
  withFields,
} from '../engine/match.js';
import { upgradeMatch } from '../engine/new-versions.js';
import { parseSetup, storableSetup } from '../engine/parse-setup.js';
import type { WaitingRule } from '../engine/question.js';
import type { StartOptions } from '../engine/start-and-step.js';
import { takeStep } from '../engine/step.js';
import { copy } from '../json/json.js';
import { formatCause } from '../problem/format-problem.js';
import { problemIn, refuseInput } from '../problem/problem-error.js';
import { openText } from '../replay/open-record.js';
import { replayChecked } from '../replay/replay-checked.js';

/** The options of `start`, and these. With a `record`, chance goes on as it does there, unless `draws` or `seed` is given. */
export type GivenOptions<T extends GameTypes = GameTypes> = StartOptions<T> & {
  /** A record's text. The test starts from one of its positions, under today's rules. */
  readonly record?: string;
  /** The step of the record after which the test starts. Default: its last; of a failed record, the last that went well. */
  readonly at?: number;
  /** Changes a copy of the starting state. It cannot be used in the middle of a rule. */
  readonly edit?: (draft: T['state']) => void;
};

/** The options that `given` knows. */
export const GIVEN_OPTIONS: KeysOf<GivenOptions> = {
  setup: true,
  state: true,
  seed: true,
  draws: true,
  record: true,
  at: true,
  edit: true,
};

/** A position in which no rule waits, under these rules from here on. */
function underRules(game: Game, match: Match): Match {
  if (gameOf(match) === game) return withFields(match, { [RULES]: new MatchRules(game) });
  return upgradeMatch(match, { game, setup: storableSetup(game, match.setup), after: match.step });
}

/** Runs a rule from its beginning, with the answers and the draws that it had in the record. */
function runAgain(began: Match, { moves, draws }: WaitingRule): Match {
  const dice = diceOf(scripted(draws));
  let match = began;
  for (const move of moves) {
    const misfit = `today's rule, run again from step ${began.step + 1}, does not fit the record`;
    const advice = `Start before it, with at: ${began.step}.`;
    const place = { step: match.step + 1 };
    if (match !== began && !match[WAITING]) refuseInput(`${misfit}: it has ended before this answer. ${advice}`, place);
    try {
      match = takeStep(match, move, dice).after;
    } catch (error) {
      const problem = problemIn(error);
      if (problem.kind === 'threw') throw error;
      refuseInput(`${misfit}: ${formatCause(problem)} ${advice}`, place);
    }
  }
  return match;
}

function recordedPosition(game: Game, text: string, at: number | undefined): Match {
  if (typeof text !== 'string') refuseInput('"record" must be the text of a record.');
  const opened = openText(game, text);
  const { failed } = opened.record;
  let match = opened.start;
  let settled = match;
  for (const { after } of replayChecked(opened, { to: at ?? (failed && Math.max(failed.step - 1, 0)) })) {
    match = after;
    if (!match[WAITING]) settled = match;
  }
  const today = underRules(game, settled);
  const waiting = match[WAITING];
  return waiting ? withFields(runAgain(today, waiting), { [CHANCE]: match[CHANCE] }) : today;
}

function uneditedPosition(game: Game, options: GivenOptions): Match {
  const { record, at, setup, state, seed, draws } = options;
  if (record === undefined) {
    if (at !== undefined || 'record' in options) refuseInput('"at" is a step of a "record", and no record is given.');
    return startMatch(game, parseSetup(game, setup), chanceOf(options), state);
  }
  if (setup !== undefined || state !== undefined)
    refuseInput('a record has its own "setup" and "state". To change the state, use "edit".');
  const match = recordedPosition(game, record, at);
  return seed === undefined && draws === undefined ? match : withFields(match, { [CHANCE]: chanceOf(options) });
}

/** The match that these options name. It throws a `ProblemError`. */
export function givenMatch(game: Game, options: GivenOptions): Match {
  const match = uneditedPosition(game, options);
  const { edit } = options;
  if (edit === undefined) return match;
  const waiting = match[WAITING];
  if (waiting)
    refuseInput(
      `"edit" cannot be used in the middle of a rule. Start before it, with at: ${match.step - waiting.moves.length}.`,
      { step: match.step },
    );
  const state = copy(match.state);
  edit(state);
  return withFields(startMatch(game, match.setup, match[CHANCE], state), { step: match.step });
}
