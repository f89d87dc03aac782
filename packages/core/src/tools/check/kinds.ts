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

/** Each type of a step's events, once. */
export const eventTypesOf = ({ events }: Step): string[] => [...new Set(events.map(({ type }) => type))];

/** The kind of a step's decision, if it has one, and then the types of its events. */
export function kindsOf(step: Step): string[] {
  return step.seat === undefined ? eventTypesOf(step) : [...new Set([kindOf(step.decision), ...eventTypesOf(step)])];
}

/** The kinds of decision that are open to anybody. */
export function kindsOpenIn(next: Next): Set<string> {
  return new Set(
    choicesOf(next).flatMap((choice) => optionsOf(choice).map(({ decision, form }) => kindOf(form ?? decision))),
  );
}

/** The beginning of a kind, which all trades share, say. */
export function verbOf(kind: string): string {
  const end = kind.indexOf(' ', kind.indexOf(' ') + 1);
  return end < 0 ? kind : kind.slice(0, end);
}

/** How often each kind is in a list. */
export function countsOf(kinds: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const kind of kinds) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  return counts;
}
