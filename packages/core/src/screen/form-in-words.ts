/** A form as a short phrase, such as "raise ‹2 to 50›" or "offer: give grain, get ‹one of ore, wool›". */
import type { Blank } from '../contract/forms.js';
import { blanksOf, withAnswers } from '../engine/forms.js';
import { labelOfItem } from '../engine/options-as-text.js';
import { isJsonObject } from '../json/json.js';

const MOST_NAMED = 3;

/** A first field with one of these names says what kind of move it is, so its value needs no name before it. */
const NAMES_THE_MOVE = ['do', 'type', 'kind', 'action'];

/** The bounds of a range, or of a list's length. */
export function boundsOf({ min, max }: { readonly min: number; readonly max: number }): string {
  return min === max ? String(min) : `${min} to ${max}`;
}

function briefly(blank: Blank): string {
  if (blank.$blank === 'range') return boundsOf(blank);
  const labels = [...new Set(blank.items.map(labelOfItem))];
  const named = labels.length > MOST_NAMED ? [...labels.slice(0, MOST_NAMED), '…'] : labels;
  return `${blank.$blank === 'oneOf' ? 'one' : boundsOf(blank)} of ${named.join(', ') || 'nothing'}`;
}

function inWords(value: unknown): string {
  if (typeof value !== 'object' || value === null) return String(value);
  const parts = Array.isArray(value)
    ? value.map(inWords)
    : Object.entries(value).map(([key, part]) => `${key} ${inWords(part)}`);
  return parts.join(', ') || 'none';
}

/** The form, with these answers in its first blanks. */
export function formInWords(form: unknown, answers: readonly unknown[] = []): string {
  const open = blanksOf(form).slice(answers.length);
  const filled = withAnswers(form, [...answers, ...open.map(({ blank }) => `‹${briefly(blank)}›`)]);
  const [first, ...rest] = isJsonObject(filled) ? Object.entries(filled) : [];
  if (!first || rest.length === 0 || !NAMES_THE_MOVE.includes(first[0])) return inWords(filled);
  return `${inWords(first[1])}: ${inWords(Object.fromEntries(rest))}`;
}
