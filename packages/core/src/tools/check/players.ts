/** Where the decisions and draws of a checked game come from. */
import type { Draw } from '../../contract/chance.js';
import type { Choice } from '../../contract/choice.js';
import type { Game } from '../../contract/game.js';
import { type Between, sampleAnswer } from '../../engine/blanks.js';
import { quickDraw } from '../../engine/bot-dice.js';
import { acceptMove, type Move, type Option, optionalIn, optionsOf, waitedFor } from '../../engine/choices.js';
import { drawWide } from '../../engine/dice.js';
import { describeForm, fillIn } from '../../engine/forms.js';
import { nearestMove } from '../../engine/list-moves.js';
import type { Match } from '../../engine/match.js';
import { labelOf } from '../../engine/options-as-text.js';
import type { StepInput } from '../../engine/step.js';
import { findAllowed, vetoIn } from '../../engine/why-not.js';
import { hash } from '../../json/hash.js';
import { canonical } from '../../json/json.js';
import { problemOf } from '../../problem/problem-error.js';

/** Plays every seat, and the dice too. */
export interface RunPlayer {
  /** A legal move, or nothing to end the game here. `advice` is a bot's, if one is asked in this run. */
  decide(match: Match, advice: Move | undefined): Move | undefined;
  readonly draw: (min: number, max: number) => number;
}

/** One of the items, evenly. */
export function pick<Item>(items: readonly Item[], draw: Draw): Item {
  return items[draw(0, items.length - 1)]!;
}

/** The weights that a run may give its decisions. Even picks rarely reach a game's depths, so most runs leave some out. */
const DECISION_WEIGHTS = [[1], [0, 1], [0, 0, 1], [0, 1, 1, 1, 8], [0, 1, 4, 16, 64], [0, 0, 1, 30]];

/** In how many of 10 draws a run takes the lowest and the highest value. Never all, or a rule that draws again would not end. */
const DRAW_BIASES = [
  [0, 0],
  [0, 0],
  [0, 0],
  [3, 3],
  [9, 0],
  [0, 9],
] as const;

/** How many choices a run makes, on average, for each optional one. Resigning is optional, so some runs make none. */
const CHOICES_FOR_EACH_OPTIONAL = [Infinity, Infinity, 100, 20, 4];

/** How often a form is filled, while `whyNot` forbids the result, before a run looks for any move. */
const FILLS_BY_HABIT = 50;

/** Half of its numbers lie at the ends of their range or next to them, where rules go wrong. */
function towardEnds(draw: Draw): Between {
  return (min, max) =>
    [min, min, max, max, Math.min(min + 1, max), Math.max(max - 1, min)][draw(0, 11)] ?? drawWide(draw, min, max);
}

/** A player with habits of its own: its weights for the decisions, its luck, and how far it follows a bot. */
export function randomPlayer(game: Game, seed: string): RunPlayer {
  const draw = quickDraw(seed);
  const weights = pick(DECISION_WEIGHTS, draw);
  const [low, high] = pick(DRAW_BIASES, draw);
  const obedience = pick([5, 8, 10], draw);
  const bySeat = draw(0, 1);
  const salt = hash(seed);
  const patience = CHOICES_FOR_EACH_OPTIONAL[salt % CHOICES_FOR_EACH_OPTIONAL.length]!;

  /** A form keeps its weight while its blanks change. */
  function weighed(options: readonly Option[]): Option {
    const nameOf = ({ decision, form }: Option): string =>
      form === undefined ? labelOrJson(game, decision) : describeForm(form, () => '');
    const mine = options.map((option) => weights[hash(nameOf(option), salt + option.seat * bySeat) % weights.length]!);
    const total = mine.reduce((sum, weight) => sum + weight, 0);
    if (total === 0) return pick(options, draw);
    let rest = draw(1, total);
    return options[mine.findIndex((weight) => (rest -= weight) <= 0)]!;
  }

  function moveByHabit(match: Match, choice: Choice): Move | undefined {
    const { seat, decision, form } = weighed(optionsOf(choice));
    if (form === undefined) return { seat, decision };
    const veto = vetoIn(match, choice);
    for (let tries = 0; tries < FILLS_BY_HABIT; tries++) {
      const filled = fillIn(form, (blank) => sampleAnswer(blank, towardEnds(draw)));
      if (veto?.(filled) === undefined) return { seat, decision: filled };
    }
    return undefined;
  }

  /** A move that `whyNot` allows, for a choice that the game waits for. The one that has just `failed` is tried last. */
  function anyMove(match: Match, failed: Choice): Move | undefined {
    for (const choice of waitedFor(match.next).toSorted(
      (one, other) => Number(one === failed) - Number(other === failed),
    )) {
      const decision = findAllowed(choice, draw, vetoIn(match, choice));
      if (decision !== undefined) return { seat: choice.seat, decision };
    }
    return undefined;
  }

  return {
    decide(match, advice) {
      const { next } = match;
      const outOfTurn = optionalIn(next).length > 0 && patience < Infinity && draw(1, patience) === 1;
      if (advice && !outOfTurn && draw(1, 10) <= obedience) return advice;
      const choices = outOfTurn ? optionalIn(next) : waitedFor(next);
      const choice = choices.length > 1 ? pick(choices, draw) : choices[0]!;
      return moveByHabit(match, choice) ?? anyMove(match, choice);
    },
    draw(min, max) {
      const luck = draw(1, 10);
      return luck <= low ? min : luck <= low + high ? max : draw(min, max);
    },
  };
}

/**
 * A player who follows a script that may no longer fit: a decision that is not legal is skipped, and a draw or an
 * answer is pulled into its range. When the script runs out `then` goes on; if it may not decide, the game ends at that choice.
 * The first `recorded` steps are those of a game that was played, so their moves stand, whatever `whyNot` says.
 */
export function scriptedPlayer(
  script: readonly StepInput[],
  then: RunPlayer,
  thenDecides: boolean,
  recorded: number = 0,
): RunPlayer {
  const decisions = script.flatMap(({ move }) => move ?? []);
  const draws = script.flatMap((input) => input.draws);
  let [decided, drawn] = [0, 0];
  return {
    decide(match, advice) {
      const own = match.step < recorded ? script[match.step]?.move : undefined;
      if (own && own === decisions[decided] && !problemOf(() => acceptMove(match, own))) return decisions[decided++];
      while (decided < decisions.length) {
        const move = nearestMove(match, decisions[decided++]!);
        if (move) return move;
      }
      return thenDecides ? then.decide(match, advice) : undefined;
    },
    draw: (min, max) => (drawn < draws.length ? Math.min(max, Math.max(min, draws[drawn++]!)) : then.draw(min, max)),
  };
}

/** A `label` that throws is for the laws to report, and must not stop the search. */
function labelOrJson(game: Game, decision: unknown): string {
  try {
    return labelOf(game, decision);
  } catch {
    return canonical(decision);
  }
}
