/** What a choice is: who is asked, and which moves they have. The rest of the code asks here, and reads no field of one. */
import type { Draw } from '../contract/chance.js';
import type { Choice, Next, Outcome, WrittenChoice, WrittenNext } from '../contract/choice.js';
import type { Filled, Form } from '../contract/forms.js';
import type { DecisionOf, Game, GameTypes } from '../contract/game.js';
import { copy, freeze, sameJson } from '../json/json.js';
import { refuse } from '../problem/problem-error.js';
import type { Problem } from '../problem/problem.js';
import { isBlank, sampleAnswer } from './blanks.js';
import { drawWide } from './dice.js';
import { canBeFilled, checkForm, describeForm, fillIn, hasShapeOf } from './forms.js';

/** A seat's decision. */
export interface Move<T extends GameTypes = GameTypes> {
  /** Who moves, from 0. */
  readonly seat: number;
  /** One of the legal decisions, or a form filled in. */
  readonly decision: DecisionOf<T>;
  /** With it, the move is refused at any other step, unless its `askAll` is still open or, in `play`, its choice has kept its `topic`. */
  readonly step?: number | undefined;
  /** With it, `play` refuses the move if a decision has been undone since. `viewFor` gives the number. Without it, a late move is refused if it saw no later step than one that was ever undone. */
  readonly undos?: number | undefined;
}

/** One way to answer a choice: a decision as it is, or a form to fill in. */
export type Option = { readonly seat: number } & (
  { readonly decision: unknown; readonly form?: undefined } | { readonly form: unknown; readonly decision?: undefined }
);

const NONE: readonly never[] = [];

/** The choice as readers see it: with `legal`, and without forms that nothing can fill, unless they are all that it has. */
export function readChoice(written: WrittenChoice | undefined): Choice {
  const { seat, legal = NONE, forms, prompt, topic } = written ?? ({} as WrittenChoice);
  if (!Array.isArray(legal) || !Array.isArray(forms ?? written?.legal))
    throw new Error('a choice needs a "seat", and a list of "legal" decisions or a list of "forms"');
  const choice: { -readonly [Key in keyof Choice]: Choice[Key] } = { seat, legal };
  const fillable = forms?.filter(canBeFilled);
  if (fillable?.length) choice.forms = fillable;
  else if (forms?.length && legal.length === 0) choice.forms = forms;
  if (prompt !== undefined) choice.prompt = prompt;
  if (topic !== undefined) choice.topic = topic;
  return choice;
}

/** The `next` that asks for this one choice, as readers see it. A spread would do the same, more slowly. */
export function nextOfChoice(written: WrittenChoice | undefined): Next & Choice {
  if (written?.topic !== undefined) return { kind: 'choice', ...readChoice(written) };
  const isPlain = Array.isArray(written?.legal) && written.forms === undefined;
  const { seat, legal, forms, prompt } = isPlain ? (written as Choice) : readChoice(written);
  if (forms === undefined)
    return prompt === undefined ? { kind: 'choice', seat, legal } : { kind: 'choice', seat, legal, prompt };
  return prompt === undefined ? { kind: 'choice', seat, legal, forms } : { kind: 'choice', seat, legal, forms, prompt };
}

function readNext(next: WrittenNext | undefined): Next {
  if (next?.kind === 'over' && Array.isArray(next.winners)) return next;
  const asks =
    next?.kind === 'choice'
      ? Array.isArray(next.forms ?? next.legal)
      : next?.kind === 'together' && Array.isArray(next.choices);
  if (!asks || next?.kind === 'over' || next?.kind === 'auto' || !Array.isArray(next!.optional ?? NONE))
    throw new Error(
      '"next" must return { kind: "choice", seat, legal }, { kind: "together", choices }, { kind: "auto" } or { kind: "over", winners }, where "legal", "forms", "choices" and "optional" are lists',
    );
  const optional: Choice[] = [];
  for (const written of next!.optional ?? NONE) {
    const choice = readChoice(written);
    if (hasOption(choice)) optional.push(choice);
  }
  const read: Next & { optional?: readonly Choice[] } =
    next!.kind === 'choice' ? nextOfChoice(next!) : { kind: 'together', choices: next!.choices.map(readChoice) };
  if (optional.length > 0) read.optional = optional;
  return read;
}

/** What the game's `next` says. Throws if that is none of its forms. */
export function askNext(game: Game, state: unknown, setup: unknown): Next {
  const next = game.next(state, setup) as Next | undefined;
  if (next?.kind === 'auto') return next;
  const plain =
    next?.kind === 'choice' &&
    Array.isArray(next.legal) &&
    typeof next.forms !== 'object' &&
    typeof next.optional !== 'object';
  return plain ? next : readNext(next);
}

/** How the game ended, if it has. */
export function outcomeOf(next: Next): Outcome | undefined {
  if (next.kind !== 'over') return undefined;
  return { winners: [...next.winners], ...(next.scores && { scores: [...next.scores] }) };
}

/** The choices that the game waits for. */
export function waitedFor(next: Next): readonly Choice[] {
  return next.kind === 'choice' ? [next] : next.kind === 'together' ? next.choices : NONE;
}

/** The choices that the game does not wait for. */
export function optionalIn(next: Next): readonly Choice[] {
  return (next.kind === 'choice' || next.kind === 'together') && Array.isArray(next.optional) ? next.optional : NONE;
}

/** Every open choice, the optional ones last. With a `seat`, only its own. */
export function choicesOf(next: Next, seat?: number | null): Choice[] {
  if (next.kind === 'choice' && next.optional === undefined)
    return seat === undefined || next.seat === seat ? [next] : [];
  return [...waitedFor(next), ...optionalIn(next)].filter((choice) => seat === undefined || choice.seat === seat);
}

/** The choice that the game waits for: that of `seat` if it is asked, and else the first. */
export function choiceOf(next: Next, seat?: number): Choice | undefined {
  if (next.kind !== 'together') return next.kind === 'choice' ? next : undefined;
  return next.choices.find((choice) => choice.seat === seat) ?? next.choices[0];
}

/** The first seat that the game waits for, if it waits for any. */
export function seatToMove(next: Next): number | undefined {
  return choiceOf(next)?.seat;
}

/** The seats that the game waits for. */
export function seatsAsked(next: Next): number[] {
  return waitedFor(next).map(({ seat }) => seat);
}

/** The ways to answer a choice. */
export function optionsOf({ seat, legal, forms = NONE }: Choice): Option[] {
  return [...legal.map((decision) => ({ seat, decision })), ...forms.map((form) => ({ seat, form }))];
}

/** Whether anybody could make this choice. */
export function hasOption({ legal, forms }: Choice): boolean {
  return legal.length > 0 || (forms?.some(canBeFilled) ?? false);
}

/** A random answer to a choice, for bots: each legal decision and each form is as likely as any other. */
export function sample<Decision>(
  choice: { legal: readonly Decision[]; forms?: readonly Form[] | undefined },
  draw: Draw,
): Decision;
export function sample<const Given>(choice: { forms: readonly Given[] }, draw: Draw): Filled<Given>;
export function sample({ legal = NONE, forms }: Partial<Pick<Choice, 'legal' | 'forms'>>, draw: Draw): unknown {
  if (!forms) return legal[draw(0, legal.length - 1)];
  const fillable = forms.filter(canBeFilled);
  const picked = draw(0, legal.length + fillable.length - 1);
  if (picked < legal.length) return legal[picked];
  return fillIn(fillable[picked - legal.length], (blank) =>
    sampleAnswer(blank, (min, max) => drawWide(draw, min, max)),
  );
}

/** The decision as the choice lists it, or as a form of the choice has it, if either does. */
export function findDecision({ legal, forms }: Choice, decision: unknown): unknown {
  // Bots mostly return one of the very items, and looking for that is much quicker.
  const listed = legal[legal.indexOf(decision)] ?? legal.find((other) => sameJson(other, decision));
  if (listed !== undefined || !forms) return listed;
  for (const form of forms) {
    const checked = hasShapeOf(form, decision) ? checkForm(form, decision) : undefined;
    if (checked && !checked.wrong) return checked.decision;
  }
  return undefined;
}

/** The problem with a decision that fits none of these choices. It names the wrong blank of the first form that has its shape. */
export function illegalIn(choices: readonly Choice[], decision: unknown): Extract<Problem, { kind: 'illegal' }> {
  const legal = choices.flatMap((choice) => choice.legal);
  const forms = choices.flatMap((choice) => choice.forms ?? NONE);
  if (forms.length === 0) return { kind: 'illegal', decision, legal };
  const shaped = forms.filter((form) => hasShapeOf(form, decision));
  const meant = shaped.find((form) => !isBlank(form)) ?? shaped[0];
  return {
    kind: 'illegal',
    decision,
    legal,
    forms: forms.map((form) => describeForm(form)),
    ...(meant !== undefined && checkForm(meant, decision).wrong),
  };
}

/** The move with its decision in its one fixed form, or none for an automatic step. Throws a `ProblemError`. */
export function acceptMove(
  { next, step }: { readonly next: Next; readonly step: number },
  move?: Move,
): Move | undefined {
  if (next.kind === 'over') refuse({ kind: 'gameOver' });
  if (move?.step !== undefined && move.step !== step + 1) refuse({ kind: 'wrongStep', meantFor: move.step });
  if (next.kind === 'auto') return move ? refuse({ kind: 'nobodyAsked' }) : undefined;
  if (!move) refuse({ kind: 'moveNeeded', asked: seatToMove(next)! });
  const { seat } = move;
  const choices = choicesOf(next, seat ?? null);
  for (const choice of choices) {
    const decision = findDecision(choice, move.decision);
    if (decision !== undefined) return { seat: choice.seat, decision: freeze(copy(decision)) };
  }
  const waitingFor = seatsAsked(next);
  const problem = illegalIn(choices, move.decision);
  // A seat that has only optional choices, and tries something else, is simply out of turn.
  if (waitingFor.includes(seat) || problem.blank?.length) refuse(problem);
  return refuse({ kind: 'wrongSeat', seat, asked: waitingFor[0]!, ...(next.kind === 'together' && { waitingFor }) });
}

/** Why the game could not go on from here at a table of so many seats, if that is so. */
export function faultOfChoice(next: Next, seats: number): string | undefined {
  if (next.kind === 'auto' || next.kind === 'over') return undefined;
  const waited = waitedFor(next);
  if (waited.length === 0) return 'nobody is asked: the list of choices is empty.';
  const isFaulty = (choice: Choice): boolean => !isSeat(choice.seat, seats) || !hasOption(choice);
  const faulty = waited.find(isFaulty) ?? optionalIn(next).find(isFaulty);
  if (faulty) {
    const { seat, forms } = faulty;
    if (!isSeat(seat, seats)) return `seat ${seat} is asked, but does not exist.`;
    return `seat ${seat} is asked, but has no legal decision${forms ? `, and nothing can fill the form ${describeForm(forms[0])}` : ''}.`;
  }
  const twice = waited.length > 1 ? seatsAsked(next).find((seat, at, all) => all.indexOf(seat) !== at) : undefined;
  return twice === undefined ? undefined : `seat ${twice} is asked twice at once.`;
}

/** Whether a table of so many has this seat. */
export function isSeat(seat: number, seats: number): boolean {
  return Number.isInteger(seat) && seat >= 0 && seat < seats;
}

/** The parts of a choice that must be plain JSON. */
export function dataOf({ legal, forms = NONE, prompt = '', topic = null }: Choice): object {
  return { legal, forms, prompt, topic };
}
