import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { fieldOf, formatValue, sameJson } from '#core/json';

interface Props {
  readonly name: string;
  readonly value: unknown;
  /** What stood here one step earlier. */
  readonly before: unknown;
  /** What the other game has here, if two are compared. */
  readonly beside?: { readonly value: unknown } | undefined;
  readonly top?: boolean;
}

/** Of a long list, at first only this many items that have not changed are shown. */
const FIRST_ITEMS = 60;
const LONGEST_SUMMARY = 100;

function summary(value: unknown): string {
  const text = formatValue(value);
  return text.length > LONGEST_SUMMARY ? `${text.slice(0, LONGEST_SUMMARY)}…` : text;
}

const isBranch = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && Object.keys(value).length > 0;

/** A JSON value. What has changed is open and marked, with its old value struck out. So is what differs, with ≠. */
export function Tree({ name, value, before, beside, top = false }: Props): JSX.Element {
  const changed = !sameJson(value, before);
  const differs = beside !== undefined && !sameJson(value, beside.value);
  const theirs = differs && isBranch(value) && isBranch(beside.value) ? beside.value : undefined;
  const title = differs ? <mark>≠ {name}</mark> : name;
  const [toggled, setToggled] = useState<boolean | undefined>(undefined);
  const [most, setMost] = useState(FIRST_ITEMS);
  if (!isBranch(value)) {
    const now = value === undefined ? (changed ? 'removed' : 'absent') : formatValue(value);
    return (
      <div class="leaf">
        {title}:{' '}
        {changed ? (
          <>
            {before !== undefined && (
              <>
                <del>{summary(before)}</del> →{' '}
              </>
            )}
            <ins>{now}</ins>
          </>
        ) : (
          now
        )}
      </div>
    );
  }
  const open = toggled ?? (top || changed || differs);
  const keys = open ? [...new Set([value, before, theirs].filter(isBranch).flatMap((one) => Object.keys(one)))] : [];
  const standsOut = (key: string): boolean =>
    [before, theirs ?? value].some((other) => !sameJson(fieldOf(value, key), fieldOf(other, key)));
  let changes = 0;
  const listed = keys.filter((key, index) => index < most || (standsOut(key) && ++changes <= most));
  return (
    <details open={open}>
      <summary onClick={(event) => (event.preventDefault(), setToggled(!open))}>
        {title}
        {open ? '' : <span class="soft">: {summary(value)}</span>}
        {changed && !open && <ins> changed</ins>}
      </summary>
      {listed.map((key) => (
        <Tree
          key={key}
          name={key}
          value={fieldOf(value, key)}
          before={fieldOf(before, key)}
          beside={theirs && { value: fieldOf(theirs, key) }}
        />
      ))}
      {listed.length < keys.length && (
        <button onClick={() => setMost(10 * most)}>…and {keys.length - listed.length} more</button>
      )}
    </details>
  );
}
