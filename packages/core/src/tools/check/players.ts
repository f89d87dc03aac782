/** Where the decisions and draws of a checked game come from. */
import type { Draw } from '../../contract/chance.js';
import type { Choice } from '../../contract/choice.js';
import type { Game } from '../../contract/game.js';
import { type Between, sampleAnswer } from '../../engine/blanks.js';
import { quickDraw } from '../../engine/bot-dice.js';
import {
  acceptMove,
  choicesOf,
  type Move,
  type Option,
  optionalIn,
  optionsOf,
  waitedFor,
} from '../../engine/choices.js';
import { drawWide } from '../../engine/dice.js';
import { describeForm, fillIn } from '../../engine/forms.js';
import { nearestMove } from '../../engine/list-moves.js';
import type { Match } from '../../engine/match.js';
import { labelOf } from '../../engine/options-as-text.js';
import type { StepInput } from '../../engine/step.js';
import { findAllowed, vetoIn } from '../../engine/why-not.js';
import { hash } from '../../json/hash.js';
import { canonical } from '../../json/canonical.js';
import { problemOf } from '../../problem/problem-error.js';
import { countsOf, kindOf, verbOf } from './kinds.js';

/** Plays every seat, and the dice too. */
export interface RunPlayer {
  /** A legal move, or nothing to end the game here. `advice` is a bot's, if one is asked in this run. */
  decide(match: Match, advice: Move | undefined): Move | undefined;
  readonly draw: (min: number, max: number) => number;
}

/** A player who can also be asked for a certain kind of move. */
export interface RandomPlayer extends RunPlayer {
  /** A legal move of the same kind as this one, by its seat if that has one, with details of the player's own. */
  moveLike(match: Match, move: Move): Move | undefined;
  /** An optional move, in two cases of three where one is open. */
  interject(match: Match): Move | undefined;
}

/** One of the items, evenly. */
export function pick<Item>(items: readonly Item[], draw: Draw): Item {
  return items[draw(0, items.length - 1)]!;
}

/** One of the items, each as likely as its weight. If all weigh nothing, evenly. */
export function pickByWeight<Item>(items: readonly Item[], weights: readonly number[], draw: Draw): Item {
  let rest = (weights.reduce((sum, weight) => sum + weight, 0) * draw(0, 2 ** 30 - 1)) / 2 ** 30;
  const at = weights.findIndex((weight) => (rest -= weight) < 0);
  return at < 0 ? pick(items, draw) : items[at]!;
}

/** The weight of each kind of decision. */
export type Taste = (kind: string) => number;

/** How a random player plays. What is left out is drawn from its seed. */
export interface Habits {
  /** Without one, it gives each decision a weight of its own. */
  readonly taste?: Taste | undefined;
  /** In how many of 10 draws it takes the lowest and the highest value. Never all, or a rule that draws again would not end. */
  readonly luck?: readonly [low: number, high: number];
  /** In how many of 10 choices it follows a bot's advice. */
  readonly obedience?: number;
  /** How many choices it makes, on average, for each optional one. */
  readonly patience?: number;
}

/** The habit of drawing evenly. */
export const FAIR_DICE: Habits = { luck: [0, 0] };

/** The habits that leave a game to its bots and to fair dice. */
export const OBEDIENT: Habits = { ...FAIR_DICE, obedience: 10, patience: Infinity };

/** The weights that a run may give its decisions. Even picks rarely reach a game's depths, so most runs leave some out. */
const DECISION_WEIGHTS = [[1], [0, 1], [0, 0, 1], [0, 1, 1, 1, 8], [0, 1, 4, 16, 64], [0, 0, 1, 30]];

const LUCKS = [
  [0, 0],
  [0, 0],
  [0, 0],
  [3, 3],
  [9, 0],
  [0, 9],
] as const;

/** Resigning is optional, so some runs make no optional move. */
const PATIENCES = [Infinity, Infinity, 100, 20, 4];

/** How often a form is filled, while `whyNot` forbids the result, before a run looks for any move. */
const FILLS_BY_HABIT = 50;

/** How many moves of a script may be skipped at once. */
const LOOK_AHEAD = 8;

/** Half of its numbers lie at the ends of their range or next to them, where rules go wrong. */
function towardEnds(draw: Draw): Between {
  return (min, max) =>
    [min, min, max, max, Math.min(min + 1, max), Math.max(max - 1, min)][draw(0, 11)] ?? drawWide(draw, min, max);
}

/** The options of one kind share its weight, and the kinds of one verb theirs, so that fifty places for a road do not drown one card. */
function weightsByTaste(options: readonly Option[], taste: Taste): number[] {
  const kinds = options.map(({ decision, form }) => kindOf(form ?? decision));
  const ofKind = countsOf(kinds);
  const ofVerb = countsOf(Array.from(ofKind.keys(), verbOf));
  return kinds.map((kind) => taste(kind) / ofKind.get(kind)! / ofVerb.get(verbOf(kind))!);
}

/** A player with habits of its own. */
export function randomPlayer(game: Game, seed: string, habits: Habits = {}): RandomPlayer {
  const draw = quickDraw(seed);
  const weights = pick(DECISION_WEIGHTS, draw);
  const {
    taste,
    luck = pick(LUCKS, draw),
    obedience = pick([5, 8, 10], draw),
    patience = pick(PATIENCES, draw),
  } = habits;
  const [low, high] = luck;
  const bySeat = draw(0, 1);
  const salt = hash(seed);

  /** A form keeps its weight while its blanks change. */
  function weightOf({ seat, decision, form }: Option): number {
    const name = form === undefined ? labelOrJson(game, decision) : describeForm(form, () => '');
    return weights[hash(name, salt + seat * bySeat) % weights.length]!;
  }

  function pickOption(options: readonly Option[]): Option {
    if (options.length === 1) return options[0]!;
    return pickByWeight(options, taste ? weightsByTaste(options, taste) : options.map(weightOf), draw);
  }

  function moveByHabit(match: Match, choice: Choice, options: readonly Option[] = optionsOf(choice)): Move | undefined {
    const { seat, decision, form } = pickOption(options);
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
    const choices = waitedFor(match.next).toSorted((one, other) => Number(one === failed) - Number(other === failed));
    for (const choice of choices) {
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
    interject(match) {
      const choices = optionalIn(match.next);
      return choices.length > 0 && draw(0, 2) > 0 ? moveByHabit(match, pick(choices, draw)) : undefined;
    },
    moveLike(match, move) {
      const kind = kindOf(move.decision);
      const alikeIn = (choice: Choice): Option[] =>
        optionsOf(choice).filter(({ decision, form }) => verbOf(kindOf(form ?? decision)) === verbOf(kind));
      const choices = choicesOf(match.next).filter((choice) => alikeIn(choice).length > 0);
      if (choices.length === 0) return undefined;
      const choice = choices.find(({ seat }) => seat === move.seat) ?? pick(choices, draw);
      return moveByHabit(match, choice, alikeIn(choice));
    },
    draw(min, max) {
      const roll = draw(1, 10);
      return roll <= low ? min : roll <= low + high ? max : draw(min, max);
    },
  };
}

/** A player who decides for itself where a bot gives such advice. */
export function ignoringAdvice(player: RunPlayer, isIgnored: (advice: Move) => boolean): RunPlayer {
  return {
    ...player,
    decide: (match, advice) => player.decide(match, advice && isIgnored(advice) ? undefined : advice),
  };
}

/** A player who first makes moves like these, in their order. It skips ahead to the first of which a like is open. It may put optional moves in between. */
export function varyingPlayer(moves: readonly Move[], player: RandomPlayer, interjects: boolean): RunPlayer {
  const left = [...moves];
  return {
    draw: player.draw,
    decide(match, advice) {
      const optional = interjects && left.length > 0 && player.interject(match);
      if (optional) return optional;
      for (const [at, model] of left.entries()) {
        const move = player.moveLike(match, model);
        if (!move) continue;
        left.splice(0, at + 1);
        return move;
      }
      return player.decide(match, advice);
    },
  };
}

/**
 * A player who follows a script that may no longer fit. A decision that is not legal is skipped with its draws, and a draw or
 * an answer is pulled into its range. `then` steps in where none of the next few decisions fits. When the script runs out,
 * `then` goes on; if it may not decide, the game ends at that choice. The first `recorded` steps are those of a game that
 * was played, so their moves stand, whatever `whyNot` says.
 */
export function scriptedPlayer(
  script: readonly StepInput[],
  then: RunPlayer,
  thenDecides: boolean,
  recorded: number = 0,
): RunPlayer {
  const decisions = script.filter(({ move }) => move);
  const automaticDraws = script.flatMap(({ move, draws }) => (move ? [] : draws)).values();
  let drawsOfMove: Iterator<number, undefined> | undefined;
  let decided = 0;
  return {
    decide(match, advice) {
      for (const [skipped, input] of decisions.slice(decided, decided + LOOK_AHEAD).entries()) {
        const stands =
          match.step < recorded && input === script[match.step] && !problemOf(() => acceptMove(match, input.move));
        const move = stands ? input.move : nearestMove(match, input.move!);
        if (!move) continue;
        decided += skipped + 1;
        drawsOfMove = input.draws.values();
        return move;
      }
      return thenDecides || decided < decisions.length ? then.decide(match, advice) : undefined;
    },
    draw(min, max) {
      const value = drawsOfMove?.next().value ?? automaticDraws.next().value;
      return value === undefined ? then.draw(min, max) : Math.min(max, Math.max(min, value));
    },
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
