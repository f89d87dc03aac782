import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { blanksOf, type LabelledOption } from '#core/engine';
import { useSpareFocus } from '../../parts/use-spare-focus.js';
import { FormFiller } from './form-filler.js';
import { formInWords } from './form-in-words.js';

interface Props {
  readonly options: readonly LabelledOption[];
  readonly whyNot: (decision: unknown) => string | undefined;
  readonly onDecide: (decision: unknown) => void;
}

const hasBlanks = ({ form }: LabelledOption): boolean => blanksOf(form).length > 0;

/** A button for each option. That of a form opens it, and a form that is the only way on is open at once. */
export function Options({ options, whyNot, onDecide }: Props): JSX.Element {
  // A form is known by its JSON, so that it stays as it is filled in while other seats move.
  const [opened, setOpened] = useState<string>();
  const keyOf = ({ form }: LabelledOption): string => JSON.stringify(form);
  const forms = options.filter(hasBlanks);
  const only = options.length === 1 ? forms.find(({ optional }) => !optional) : undefined;
  const open = only ?? forms.find((option) => keyOf(option) === opened);
  // The row takes the focus, and no button in it, so that a key that is held down decides nothing.
  const row = useSpareFocus<HTMLDivElement>(open ? undefined : options.length);

  function decide(decision: unknown): void {
    setOpened(undefined);
    onDecide(decision);
  }

  function choose(option: LabelledOption): void {
    if (hasBlanks(option)) setOpened(keyOf(option));
    else decide(option.form === undefined ? option.decision : option.form);
  }

  if (open)
    return (
      <FormFiller
        key={keyOf(open)}
        form={open.form}
        whyNot={whyNot}
        onFilled={decide}
        onLeave={only ? undefined : () => setOpened(undefined)}
      />
    );
  return (
    <div class="row" ref={options[0]?.optional ? null : row} tabIndex={-1}>
      {options.map((option, index) => (
        <button key={index} class={option.optional ? '' : 'primary'} onClick={() => choose(option)}>
          {option.form === undefined ? option.label : formInWords(option.form)}
        </button>
      ))}
    </div>
  );
}
