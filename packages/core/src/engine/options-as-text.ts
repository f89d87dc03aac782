/** How people read the options of a choice, and type their answer. */
import { isLeft } from 'fp-ts/lib/Either.js';
import type { Choice, Next } from '../contract/choice.js';
import type { Blank } from '../contract/forms.js';
import type { Game } from '../contract/game.js';
import { sameJson } from '../json/json.js';
import { parseJson } from '../json/limits.js';
import { quote } from '../problem/format-problem.js';
import { callAtStep, catchProblem, refuse, refuseInput, unwrap } from '../problem/problem-error.js';
import { checkAnswer, isBlank } from './blanks.js';
import {
  choicesOf,
  findDecision,
  illegalIn,
  type Move,
  type Option,
  optionalIn,
  optionsOf,
  seatsAsked,
  seatToMove,
} from './choices.js';
import { describeForm } from './forms.js';
import type { Match } from './match.js';
import { unlessForbidden } from './why-not.js';

/** As much of a match as a screen can know. */
export type MatchOnScreen = Pick<Match, 'next' | 'step' | 'seats'>;

/** An option of one seat. For a form, the label is the JSON to type. */
export type LabelledOption = Option & { readonly seat: number; readonly label: string; readonly optional: boolean };

/** How people read and type a decision. */
export function labelOf(game: Game, decision: unknown): string {
  const label = game.label?.(decision) ?? decision;
  return typeof label === 'string' ? label : JSON.stringify(label);
}

/** All that a seat may do now. Default: the first seat that is asked. What the game's `label` throws becomes a `ProblemError`. */
export function labelledOptions(
  game: Game,
  { next, step }: Pick<Match, 'next' | 'step'>,
  seat = seatToMove(next),
): LabelledOption[] {
  const labelled = (choice: Choice): LabelledOption[] =>
    optionsOf(choice).map((option) => ({
      ...option,
      seat: seat!,
      label: option.form === undefined ? labelOf(game, option.decision) : describeForm(option.form),
      optional: optionalIn(next).includes(choice),
    }));
  return callAtStep(step, () => choicesOf(next, seat ?? null).flatMap(labelled));
}

/** Normalising a run of accents takes quadratic time, so longer texts are compared as they are. */
const LONGEST_NORMALISED = 10_000;

function loosely(text: string): string {
  return (text.length > LONGEST_NORMALISED ? text : text.normalize()).trim().replaceAll(/\s+/g, ' ').toLowerCase();
}

/** How people read and type an item of a blank. */
export const labelOfItem = (item: unknown): string => (typeof item === 'string' ? item : JSON.stringify(item));

/** A typed answer to one blank, still to be checked: its JSON, or else items by their labels, with commas between them. */
export function parseAnswer(blank: Blank, typed: string): unknown {
  const json = parseJson(typed);
  if (blank.$blank === 'range') return json ?? typed.trim();
  const itemOf = (text: string): unknown => {
    const exact = blank.items.filter((item) => labelOfItem(item) === text.trim());
    const [item = text.trim(), ...others] =
      exact.length > 0 ? exact : blank.items.filter((one) => loosely(labelOfItem(one)) === loosely(text));
    return others.every((other) => sameJson(other, item)) ? item : text.trim();
  };
  if (blank.$blank === 'oneOf') return json !== undefined && !checkAnswer(blank, json).fault ? json : itemOf(typed);
  if (Array.isArray(json)) return json;
  const words = typed.split(/[,;]/).filter((word) => word.trim() !== '');
  return loosely(typed) === 'none' && !blank.items.includes('none') ? [] : words.map(itemOf);
}

function parseFor(game: Game, position: MatchOnScreen, seat: number, typed: string): Move {
  const options = labelledOptions(game, position, seat);
  const listed = options.filter(({ form }) => form === undefined);
  const step = position.step + 1;
  const bare = typed.replace(/(?<![\s,;])[\s,;]+$/, '');
  const loose = loosely(bare);
  const isExact = ({ label }: LabelledOption): boolean => label === typed.trim();
  const json = listed.some(isExact) ? undefined : parseJson(bare);
  const ways: (typeof isExact)[] = [
    isExact,
    ({ label }) => loosely(label) === loose,
    ({ decision, label }) => label === json || sameJson(decision, json),
  ];
  const fits = listed.filter(ways.find((way) => listed.some(way)) ?? (() => false));
  if (fits.length === 1) return { seat, decision: fits[0]!.decision };
  if (fits.length > 1)
    refuseInput(`${quote(typed)} could be ${fits.map(({ label }) => quote(label)).join(' or ')}.`, { step });

  const choices = choicesOf(position.next, seat);
  const readings = [
    ...(json === undefined ? [] : [json]),
    ...options.flatMap(({ form }) => (isBlank(form) ? [parseAnswer(form, bare)] : [])),
  ];
  const decision = readings
    .flatMap((one) => choices.map((choice) => findDecision(choice, one)))
    .find((one) => one !== undefined);
  if (decision !== undefined) return { seat, decision };
  const meant = listed.length === options.length ? typed.trim() : (readings[0] ?? typed.trim());
  return refuse({ ...illegalIn(choices, meant), legal: listed.map(({ label }) => label), step });
}

/**
 * The legal move that was typed. An exact label comes first; then one that differs in letter case, spacing or a
 * spreadsheet's empty cells; then the decision's JSON. It is the move of the first seat that is asked, unless it
 * starts with another's name or number and a colon, as in `Bob: resign`.
 */
export function readMove(game: Game, position: MatchOnScreen, typed: string): Move {
  const move = catchProblem(() => parseFor(game, position, seatToMove(position.next)!, typed));
  const [, who = '', rest] = /^([^:]+):(.*)$/s.exec(typed) ?? [];
  if (!isLeft(move) || rest === undefined) return unwrap(move);
  const named = [...position.seats.keys()].filter((seat) => loosely(position.seats[seat]!.name) === loosely(who));
  const [seat, twin] = named.length === 0 && /^\s*\d+\s*$/.test(who) ? [Number(who)] : named;
  if (seat === undefined) refuse(move.left);
  const step = position.step + 1;
  if (twin !== undefined)
    refuseInput(`${quote(who)} could be seat ${seat} or seat ${twin}. Give the number.`, { step });
  if (choicesOf(position.next, seat).length > 0) return parseFor(game, position, seat, rest);
  return refuse({
    kind: 'wrongSeat',
    seat,
    asked: seatToMove(position.next)!,
    waitingFor: seatsAsked(position.next),
    step,
  });
}

/** `readMove`, which also refuses what `whyNot` forbids. */
export function parseMove(game: Game, match: Match, typed: string): Move {
  return unlessForbidden(match, readMove(game, match, typed));
}

/** The questions in words that go with a seat's options: those that the game waits for, or else the `optional` ones. */
export function promptsFor(next: Next, seat: number, optional: boolean = false): string[] {
  return choicesOf(next, seat)
    .filter((choice) => optionalIn(next).includes(choice) === optional)
    .flatMap(({ prompt }) => prompt || []);
}
