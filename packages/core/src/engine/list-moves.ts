/** The moves of a position as lists, for the tools that search: all of them, a few that stand for all, and simpler ones. */
import type { Draw } from '../contract/chance.js';
import type { Choice, Next } from '../contract/choice.js';
import { canonical } from '../json/json.js';
import { valueAt } from '../json/paths.js';
import { type Between, nearestAnswer, sampleAnswer } from './blanks.js';
import { botDiceOf } from './bot-dice.js';
import { choiceOf, choicesOf, findDecision, type Move, optionsOf, seatToMove } from './choices.js';
import { drawWide, seeded } from './dice.js';
import { checkForm, everyFill, fillIn, hasShapeOf, simplerFills } from './forms.js';
import { type Match, WAITING } from './match.js';
import { findAllowed, type Veto } from './why-not.js';

/** How many fills of a form stand for all of them. */
const FILLS = 16;

function distinct(decisions: Iterable<unknown>, most: number): unknown[] {
  const found = new Map<string, unknown>();
  for (const decision of decisions) if (found.set(canonical(decision), decision).size > most) break;
  return [...found.values()];
}

function* fillsOf(choices: readonly Choice[], fills: (form: unknown) => Iterable<unknown>): Generator {
  for (const { decision, form } of choices.flatMap(optionsOf)) yield* form === undefined ? [decision] : fills(form);
}

/** The smallest fill, and others whose first number, item or length is spread evenly up to the largest. */
function* spreadFills(form: unknown, draw: Draw): Generator {
  for (let fill = 0; fill < FILLS; fill++) {
    let first = true;
    const between: Between = (min, max) => {
      const value =
        first || fill === 0 ? min + Math.round(((max - min) * fill) / (FILLS - 1)) : drawWide(draw, min, max);
      first = false;
      return Math.min(value, max);
    };
    yield fillIn(form, (blank) => sampleAnswer(blank, between));
  }
}

/** `spreadFills`, with a random one in the place of each that is forbidden, as long as one is found. */
function* fewFills(form: unknown, veto?: Veto): Generator {
  const draw = botDiceOf(seeded(''))(0, 0);
  let mayFind = true;
  for (const fill of spreadFills(form, draw)) {
    if (veto?.(fill) === undefined) yield fill;
    else if (mayFind) {
      const other = findAllowed({ legal: [], forms: [form] }, draw, veto);
      mayFind = other !== undefined;
      if (mayFind) yield other;
    }
  }
}

/** The legal decisions of a choice, and a few fills of each form that the veto allows. They are the same each time, and there may be none. */
export function fewDecisions(choice: Choice, veto?: Veto): readonly unknown[] {
  return choice.forms
    ? distinct(
        fillsOf([choice], (form) => fewFills(form, veto)),
        Infinity,
      )
    : choice.legal;
}

/**
 * The moves that may be made now; for an automatic step, the one that is no move. Of an `askAll` they are those of the
 * first seat, since the order does not matter. With `most` every form is expanded, but the list ends when it is longer.
 */
export function movesOf(match: Match, most?: number): (Move | undefined)[] {
  const { next } = match;
  if (next.kind === 'auto') return [undefined];
  const seats = match[WAITING] ? [seatToMove(next)!] : new Set(choicesOf(next).map(({ seat }) => seat));
  return [...seats].flatMap((seat) => {
    const choices = choicesOf(next, seat);
    const listed = choices.length === 1 && !choices[0]!.forms && choices[0]!.legal;
    return (listed || distinct(fillsOf(choices, most === undefined ? fewFills : everyFill), most ?? Infinity)).map(
      (decision) => ({ seat, decision }),
    );
  });
}

/** The legal move that stands for one from another game, if any does. Shrinking cuts steps out, which moves the turn. */
export function nearestMove(next: Next, move: Move): Move | undefined {
  for (const choice of new Set([...choicesOf(next, move.seat), choiceOf(next)!])) {
    const forms = (choice.forms ?? []).filter((form) => hasShapeOf(form, move.decision));
    const near = forms.map((form) => fillIn(form, (blank, path) => nearestAnswer(blank, valueAt(move.decision, path))));
    const decision = [move.decision, ...near].map((one) => findDecision(choice, one)).find((one) => one !== undefined);
    if (decision !== undefined) return { seat: choice.seat, decision };
  }
  return undefined;
}

/** The same move with a smaller answer in one blank, the smallest first. */
export function* simplerMoves(next: Next, { seat, decision }: Move): Generator<Move> {
  const forms = choicesOf(next, seat).flatMap((choice) => choice.forms ?? []);
  const form = forms.find((one) => hasShapeOf(one, decision) && !checkForm(one, decision).wrong);
  if (form !== undefined) for (const simpler of simplerFills(form, decision)) yield { seat, decision: simpler };
}
