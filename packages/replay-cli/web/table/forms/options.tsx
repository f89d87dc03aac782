import type { JSX } from 'preact';
import { useContext, useState } from 'preact/hooks';
import type { Game } from '#core/contract';
import { blanksOf, everyAnswer, fillIn, formInWords, labelOf, type SeatView } from '#core/screen';
import { attempt } from '../../parts/dialogs.js';
import { useSpareFocus } from '../../parts/use-spare-focus.js';
import { FormFiller } from './form-filler.js';
import { PicturedContext } from './picking.js';

interface Props {
  readonly game: Game;
  readonly choices: SeatView['choices'];
  readonly optional: boolean;
  /** For a decision that takes one click. */
  readonly onDecide: (decision: unknown) => void;
  /** For a filled form. It gives the sentence of the rules if they forbid it. */
  readonly onFilled: (decision: unknown) => Promise<string | undefined>;
}

/** The form with an answer in each blank that has only one. */
function withOnlyAnswers(form: unknown): unknown {
  return fillIn(form, (blank) => {
    const [first, second] = everyAnswer(blank);
    return second === undefined ? first : blank;
  });
}

const hasBlanks = (form: unknown): boolean => blanksOf(form).length > 0;

/**
 * A button for each option. That of a form opens it, and a form that is the only way on is open at once.
 * Decisions that can be clicked in the picture are folded away.
 */
export function Options({ game, choices, optional, onDecide, onFilled }: Props): JSX.Element {
  // A form is known by its JSON, so that it stays as it is filled in while other seats move.
  const [opened, setOpened] = useState<string>();
  const { hasDecision } = useContext(PicturedContext);
  const shapes = choices.flatMap(({ forms = [] }) => forms.map(withOnlyAnswers));
  const forms = shapes.filter(hasBlanks);
  const decisions = [...choices.flatMap(({ legal }) => legal), ...shapes.filter((shape) => !hasBlanks(shape))];
  const only = !optional && forms.length === 1 && decisions.length === 0 ? forms[0] : undefined;
  const open = only ?? forms.find((form) => JSON.stringify(form) === opened);
  // The row takes the focus, and no button in it, so that a key that is held down decides nothing.
  const row = useSpareFocus<HTMLDivElement>(open ? undefined : JSON.stringify(decisions));

  async function fill(decision: unknown): Promise<string | undefined> {
    const why = await onFilled(decision);
    if (why === undefined) setOpened(undefined);
    return why;
  }

  if (open)
    return (
      <FormFiller
        key={JSON.stringify(open)}
        form={open}
        onFilled={fill}
        onLeave={only ? undefined : () => setOpened(undefined)}
      />
    );
  const button = (label: string, key: string, act: () => void): JSX.Element => (
    <button key={key} class={optional ? '' : 'primary'} onClick={() => attempt(act)}>
      {label}
    </button>
  );
  const buttonFor = (decision: unknown): JSX.Element =>
    button(labelOf(game, decision), JSON.stringify(decision), () => onDecide(decision));
  const pictured = decisions.filter(hasDecision);
  return (
    <>
      <div class="row" ref={optional ? null : row} tabIndex={-1}>
        {decisions.filter((decision) => !hasDecision(decision)).map(buttonFor)}
        {forms.map((form) => button(formInWords(form), JSON.stringify(form), () => setOpened(JSON.stringify(form))))}
      </div>
      {pictured.length > 0 && (
        <details class="pictured">
          <summary>Click in the picture, or list its moves</summary>
          <div class="row">{pictured.map(buttonFor)}</div>
        </details>
      )}
    </>
  );
}
