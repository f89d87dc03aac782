/** What a screen works out from the rules and from what its table has told it. */
import type { Next } from '../contract/choice.js';
import type { Game } from '../contract/game.js';
import { buildElement, type PictureChild } from '../contract/picture.js';
import type { MatchOnScreen } from '../engine/options-as-text.js';
import type { RulesInUse, ToldStep } from '../engine/secrets.js';
import { sentenceIn, vetoOf, whyForbiddenBy } from '../engine/why-not.js';
import type { SeatView } from '../live/for-a-seat.js';
import type { Seen } from '../live/table.js';
import { callAtStep, unlessProblem } from '../problem/problem-error.js';

/** The story with what has just been told, and without what has been undone. */
export function storyAfter(story: readonly ToldStep[], { step, steps }: Seen): ToldStep[] {
  return [...story.filter((told) => told.step <= step - steps.length), ...steps];
}

/** For each of the last steps of a story, the rules that it was played under. */
export function rulesOfSteps(seen: SeatView, steps: readonly ToldStep[]): RulesInUse[] {
  let rules: RulesInUse = seen;
  const all: RulesInUse[] = [];
  for (const { oldRules } of steps.toReversed()) {
    rules = oldRules ?? rules;
    all.push(rules);
  }
  return all.reverse();
}

/** The position as these seats know it together. Any other seat that is asked seems to have no options. */
export function positionOf(...views: readonly SeatView[]): MatchOnScreen {
  const { step, seats, waitingFor, outcome } = views[0]!;
  const own = views.flatMap(({ choices }) => choices);
  const choices = waitingFor.map(
    (seat) => own.find((one) => one.seat === seat && !one.optional) ?? { seat, legal: [] },
  );
  const optional = own.filter((choice) => choice.optional);
  let next: Next = { kind: 'together', choices, optional };
  if (choices.length <= 1) next = choices[0] ? { kind: 'choice', ...choices[0], optional } : { kind: 'auto' };
  return { step, seats, next: outcome ? { kind: 'over', ...outcome } : next };
}

/** As much of what is seen as it takes to draw it. */
export type Drawable = Pick<SeatView, 'step' | 'view' | 'setup' | 'seat' | 'choices'>;

/** The game's `render` of what is seen, if it has one. */
export function renderSeen(rules: Game, { step, view, setup }: Drawable): string | undefined {
  return callAtStep(step, () => rules.render?.(view, setup));
}

/** The game's `picture` of what is seen, if it has one. */
export function pictureOfSeen(rules: Game, { step, view, setup, seat, choices }: Drawable): PictureChild {
  return callAtStep(step, () => rules.picture?.(view, { h: buildElement, setup, seat, choices }));
}

/** The game's sentence against a decision that is about to be made. If `whyNot` throws, making the move reports that. */
export function sentenceAgainstSeen(rules: Game, seen: SeatView, decision: unknown): string | undefined {
  const { view: state, setup, step, choices } = seen;
  // The view has been made already, so it stands for the state of a game that has none.
  const open = { ...rules, view: undefined, redact: undefined };
  const forbid = (): ReturnType<typeof whyForbiddenBy> =>
    whyForbiddenBy(choices, decision, (choice) => vetoOf(open, { state, setup, step }, choice));
  return sentenceIn(unlessProblem(forbid));
}
