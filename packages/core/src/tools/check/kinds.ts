/** Kinds of decision and of step. Building a road is one kind wherever it is built, and playing each card is its own. */
import type { Next } from '../../contract/choice.js';
import { choicesOf, optionsOf } from '../../engine/choices.js';
import type { Step } from '../../engine/step.js';
import { isJsonObject } from '../../json/json.js';

const withoutNumbers = (text: string): string => text.replace(/\d+/g, '');

/** A verb and its object. With more, each trade of one good for another would be a kind. */
const MOST_WORDS = 2;

/** The keys and the first words of a decision or a form, without its numbers and without what is nested in it. */
export function kindOf(decision: unknown): string {
  if (typeof decision === 'string') return withoutNumbers(decision);
  if (!isJsonObject(decision)) return typeof decision === 'boolean' ? String(decision) : '';
  let kind = '';
  let words = 0;
  for (const key in decision) {
    const field = decision[key];
    kind += typeof field === 'string' && words++ < MOST_WORDS ? `${key} ${field} ` : `${key} `;
  }
  return withoutNumbers(kind);
}

/** The kind of a step's decision, if it has one, and then each type of its events, once. */
export function kindsOf({ seat, decision, events }: Step): string[] {
  const kinds = seat === undefined ? [] : [kindOf(decision)];
  for (const { type } of events) if (!kinds.includes(type)) kinds.push(type);
  return kinds;
}

/** The kinds of decision that are open to anybody. */
export function kindsOpenIn(next: Next): Set<string> {
  return new Set(
    choicesOf(next).flatMap((choice) => optionsOf(choice).map(({ decision, form }) => kindOf(form ?? decision))),
  );
}

/** The beginning of a kind, which all trades share, say. */
export const verbOf = (kind: string): string => kind.split(' ', 2).join(' ');
