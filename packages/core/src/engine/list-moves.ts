/** The moves of a position as lists, for the tools that search: all of them, a few that stand for all, and simpler ones. */
import type { Draw } from '../contract/chance.js';
import type { Choice, Next } from '../contract/choice.js';
import { canonical } from '../json/canonical.js';
import { valueAt } from '../json/paths.js';
import { brokenLaw, LAWS } from '../problem/law-names.js';
import type { Problem } from '../problem/problem.js';
import { type Between, nearestAnswer, sampleAnswer } from './blanks.js';
import { botDiceOf } from './bot-dice.js';
import { choiceOf, choicesOf, findDecision, type Move, optionsOf, seatToMove, waitedFor } from './choices.js';
import { drawWide, seeded } from './dice.js';
import { checkForm, everyFill, fillIn, hasShapeOf, simplerFills } from './forms.js';
import { type Match, WAITING } from './match.js';
import { findAllowed, type Veto, vetoIn, whyForbidden } from './why-not.js';

/** How many fills of a form stand for all of them. */
const FILLS = 16;

/** Searches list the moves of many positions, so they give up on a form sooner than a player does. */
const TRIES_FOR_A_FILL = 100;

function distinct(decisions: Iterable<unknown>, most: number): unknown[] {
  const found = new Map<string, unknown>();
  for (const decision of decisions) {
    found.set(canonical(decision), decision);
    if (found.size > most) break;
  }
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
      const other = findAllowed({ legal: [], forms: [form] }, draw, veto, TRIES_FOR_A_FILL);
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

function decisionsOf(match: Match, seat: number, most: number | undefined): readonly unknown[] | undefined {
  const choices = choicesOf(match.next, seat);
  if (choices.length === 1 && !choices[0]!.forms) return choices[0]!.legal;
  if (most === undefined)
    return distinct(
      choices.flatMap((choice) => fewDecisions(choice, vetoIn(match, choice))),
      Infinity,
    );
  const all = distinct(fillsOf(choices, everyFill), most);
  return all.length > most ? undefined : all.filter((decision) => !whyForbidden(match, { seat, decision }));
}

/**
 * The moves that may be made now; for an automatic step, the one that is no move. Of an `askAll` they are those of the
 * first seat, since the order does not matter. With `most` every form is expanded, and there is no list if a seat has
 * more decisions than that, counting those that `whyNot` forbids.
 */
export function movesOf(match: Match, most?: number): (Move | undefined)[] | undefined {
  const { next } = match;
  if (next.kind === 'auto') return [undefined];
  const seats = match[WAITING] ? [seatToMove(next)!] : new Set(choicesOf(next).map(({ seat }) => seat));
  const moves: Move[][] = [];
  for (const seat of seats) {
    const decisions = decisionsOf(match, seat, most);
    if (!decisions) return undefined;
    moves.push(decisions.map((decision) => ({ seat, decision })));
  }
  return moves.flat();
}

/** The problem of a seat that is asked, and has only forms, of which `whyNot` forbids every fill. It is known only of `most` fills or fewer. */
export function allForbidden(match: Match, most: number): Problem | undefined {
  const stuck = waitedFor(match.next).find((choice) => {
    const veto = vetoIn(match, choice);
    if (!veto || choice.legal.length > 0) return false;
    let tried = 0;
    for (const fill of fillsOf([choice], everyFill)) if (++tried > most || veto(fill) === undefined) return false;
    return true;
  });
  const cause = `seat ${stuck?.seat} is asked, but "whyNot" forbids every way to fill its forms.`;
  return stuck && brokenLaw(LAWS.noDeadEnd, match.step, cause);
}

/** The legal move that stands for one from another game, if any does. Shrinking cuts steps out, which moves the turn. */
export function nearestMove(match: Match, move: Move): Move | undefined {
  const { next } = match;
  for (const choice of new Set([...choicesOf(next, move.seat), choiceOf(next)!])) {
    const forms = (choice.forms ?? []).filter((form) => hasShapeOf(form, move.decision));
    const near = forms.map((form) => fillIn(form, (blank, path) => nearestAnswer(blank, valueAt(move.decision, path))));
    const veto = vetoIn(match, choice);
    const decision = [move.decision, ...near]
      .map((one) => findDecision(choice, one))
      .find((one) => one !== undefined && veto?.(one) === undefined);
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
