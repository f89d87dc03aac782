import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { fieldOf, formatValue, sameJson } from '#core/json';

interface Props {
  readonly name: string;
  readonly value: unknown;
  /** What stood here one step earlier. */
  readonly before: unknown;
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

/** A JSON value. What has changed is open and marked, with its old value struck out. */
export function Tree({ name, value, before, top = false }: Props): JSX.Element {
  const changed = !sameJson(value, before);
  const [toggled, setToggled] = useState<boolean | undefined>(undefined);
  const [most, setMost] = useState(FIRST_ITEMS);
  if (!isBranch(value)) {
    const now = value === undefined && changed ? 'removed' : formatValue(value);
    return (
      <div class="leaf">
        {name}:{' '}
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
  const open = toggled ?? (top || changed);
  const keys = open ? [...new Set([...Object.keys(value), ...(isBranch(before) ? Object.keys(before) : [])])] : [];
  let changes = 0;
  const listed = keys.filter(
    (key, index) => index < most || (!sameJson(fieldOf(value, key), fieldOf(before, key)) && ++changes <= most),
  );
  return (
    <details open={open}>
      <summary onClick={(event) => (event.preventDefault(), setToggled(!open))}>
        {name}
        {open ? '' : <span class="soft">: {summary(value)}</span>}
        {changed && !open && <ins> changed</ins>}
      </summary>
      {listed.map((key) => (
        <Tree key={key} name={key} value={fieldOf(value, key)} before={fieldOf(before, key)} />
      ))}
      {listed.length < keys.length && (
        <button onClick={() => setMost(10 * most)}>…and {keys.length - listed.length} more</button>
      )}
    </details>
  );
}
