/** What the seat at the screen is asked, and its moves. */
import { isLeft } from 'fp-ts/lib/Either.js';
import type { ComponentChildren, JSX } from 'preact';
import { type OrProblem, refuse } from '#core/problem';
import { describeOutcome, labelOf, sentenceAgainstSeen } from '#core/screen';
import { ask, attempt } from '../parts/dialogs.js';
import { Boundary } from '../parts/errors.js';
import { useSteadyHeight } from '../parts/use-steady-height.js';
import { choiceWith } from './choice-with.js';
import { Options } from './forms/options.js';
import type { ScreenProps } from './game-ui.js';

/** Throws the problem of a move or an undo, unless the game's keeper tells of it. */
export function check({ extras }: ScreenProps, result: OrProblem<void>): void {
  if (isLeft(result) && !extras.isFailureShown?.()) refuse(result.left);
}

/** Makes a move that took one click. An optional one asks first, unless it is known that it can be undone. */
export function decide(props: ScreenProps, decision: unknown): void {
  const { game, seen, table, extras } = props;
  attempt(async () => {
    if (choiceWith(seen.choices, decision)?.optional && !extras.isUndoable?.(decision)) {
      const label = labelOf(game, decision);
      if (!(await ask(`Really ${label}?`, <p>You may not be able to undo it.</p>, ['Yes', 'Cancel']))) return;
      if (extras.isStillMeant?.(decision, seen) === false) return;
    }
    check(props, await table.move(decision));
  });
}

/** The seat's options that the game waits for, or else its `optional` ones. */
function Question({ optional, ...props }: ScreenProps & { readonly optional: boolean }): JSX.Element | null {
  const { game, seen, table } = props;
  const choices = seen.choices.filter((choice) => Boolean(choice.optional) === optional);
  if (choices.length === 0) return null;
  const { name } = seen.seats[seen.seat!]!;
  const prompts = choices.flatMap(({ prompt }) => prompt || []);

  async function onFilled(decision: unknown): Promise<string | undefined> {
    const why = sentenceAgainstSeen(game, seen, decision);
    if (why === undefined) check(props, await table.move(decision));
    return why;
  }

  return (
    <div
      class={optional ? 'question optional' : 'question'}
      role="group"
      aria-label={optional ? 'Optional moves' : 'Your decision'}
      data-moves={[seen.seat, ...prompts].join(' ')}
    >
      {optional ? <small>{name} may also</small> : <strong role="status">{name}, your decision</strong>}
      {prompts.map((prompt, index) => (
        <p key={index}>{prompt}</p>
      ))}
      <Options {...{ game, choices, optional, onFilled }} onDecide={(decision) => decide(props, decision)} />
    </div>
  );
}

/** A long list of options leaves no more empty pixels than this behind. */
const MOST_KEPT_HEIGHT = 280;

/** The options of the seat at the screen, or the outcome. Any children stand where the options do. */
export function Decisions({
  children,
  ...props
}: ScreenProps & { readonly children?: ComponentChildren }): JSX.Element {
  const { seen, extras } = props;
  const { seat, seats, waitingFor, outcome } = seen;
  const awaited = extras.handOver || waitingFor.includes(seat!) ? [] : waitingFor.map((one) => seats[one]!.name);
  // With the keys, neither the focus nor a half-filled form passes to the next person.
  return (
    <div class="decisions" data-moves>
      <div class="asked" ref={useSteadyHeight<HTMLDivElement>(MOST_KEPT_HEIGHT)}>
        {outcome && (
          <p class="outcome" role="status">
            {describeOutcome(outcome, seats)}
          </p>
        )}
        {extras.handOver}
        {children}
        {awaited.length > 0 && (
          <p class="soft">
            {awaited.join(' and ')} {awaited.length > 1 ? 'are' : 'is'} to move.
          </p>
        )}
        <Boundary key={seat}>{() => <Question {...props} optional={false} />}</Boundary>
      </div>
      <Boundary key={seat}>{() => <Question {...props} optional />}</Boundary>
      {extras.moveAs}
    </div>
  );
}

/** Undo, and the pace where there is one. */
export function Controls(props: ScreenProps): JSX.Element {
  const { seen, table, extras } = props;
  return (
    <div class="row" data-moves>
      {extras.pace}
      {extras.undo ?? (
        <button disabled={!seen.canUndo} onClick={() => attempt(async () => check(props, await table.undo()))}>
          Undo
        </button>
      )}
    </div>
  );
}
