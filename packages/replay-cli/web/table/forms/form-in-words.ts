/** A form as a short phrase, such as "raise ‹2 to 50›". */
import type { Blank } from '#core/contract';
import { blanksOf, labelOfItem, withAnswers } from '#core/screen';

const MOST_NAMED = 3;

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
  return inWords(withAnswers(form, [...answers, ...open.map(({ blank }) => `‹${briefly(blank)}›`)]));
}
