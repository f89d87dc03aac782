/** The control that fits each kind of blank. None checks its answer. */
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Blank } from '#core/contract';
import { boundsOf, describeBlank, labelOfItem } from '#core/screen';
import { useSpareFocus } from '../../parts/use-spare-focus.js';
import { ItemButtons } from './item-buttons.js';

interface Props<Kind extends Blank['$blank'] = Blank['$blank']> {
  readonly blank: Blank & { readonly $blank: Kind };
  /** The label of the button that gives the answer. */
  readonly action: string;
  readonly onAnswer: (answer: unknown) => void;
}

function NumberField({ blank, action, onAnswer }: Props<'range'>): JSX.Element {
  const field = useSpareFocus<HTMLInputElement>();
  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    onAnswer(field.current!.valueAsNumber);
  }
  return (
    <form class="row" noValidate onSubmit={onSubmit}>
      <label class="inline">
        Give {describeBlank(blank)}{' '}
        <input
          ref={field}
          type="number"
          min={blank.min}
          max={blank.max}
          defaultValue={String(blank.min)}
          onFocus={(event) => event.currentTarget.select()}
        />
      </label>
      <button class="primary">{action}</button>
    </form>
  );
}

/** The items with equal ones side by side, each kind where it first comes. */
function grouped(items: readonly unknown[]): unknown[] {
  const labels = items.map(labelOfItem);
  return items.toSorted((one, other) => labels.indexOf(labelOfItem(one)) - labels.indexOf(labelOfItem(other)));
}

function ListPicker({ blank, action, onAnswer }: Props<'some' | 'ordered'>): JSX.Element {
  const [picked, setPicked] = useState<readonly number[]>([]);
  const inOrder = blank.$blank === 'ordered';
  const items = useMemo(() => (inOrder ? [...blank.items] : grouped(blank.items)), [blank]);
  const rest = [...items.keys()].filter((place) => !picked.includes(place));
  const toggle = (place: number): void =>
    setPicked((now) => (now.includes(place) ? now.filter((other) => other !== place) : [...now, place]));
  return (
    <>
      <p class="soft" role="status">
        Pick {boundsOf(blank)}
        {inOrder && ', in order'}. You have picked {picked.length}
        {inOrder && picked.length > 0 && `: ${picked.map((place) => labelOfItem(items[place])).join(', ')}`}.
      </p>
      <ItemButtons items={items} picked={picked} numbered={inOrder} onPress={toggle} />
      <div class="row">
        <button class="primary" onClick={() => onAnswer(picked.map((place) => items[place]))}>
          {action}
        </button>
        {blank.max >= items.length && (
          <button disabled={rest.length === 0} onClick={() => setPicked([...picked, ...rest])}>
            Pick the rest
          </button>
        )}
        <button disabled={picked.length === 0} onClick={() => setPicked([])}>
          Clear
        </button>
      </div>
    </>
  );
}

export function BlankControl({ blank, ...props }: Props): JSX.Element {
  if (blank.$blank === 'range') return <NumberField blank={blank} {...props} />;
  if (blank.$blank !== 'oneOf') return <ListPicker blank={blank} {...props} />;
  return <ItemButtons items={blank.items} onPress={(place) => props.onAnswer(blank.items[place])} />;
}
