/** The items of a list, as a person sees them and types them: by label, or by number. */
import type { Blank } from '#core/contract';
import { checkAnswer, labelOfItem, parseAnswer } from '#core/screen';

/** A blank that stands for a list of items. */
export type ListBlank = Extract<Blank, { $blank: 'some' | 'ordered' }>;

/** What to type for each item, besides its label. Where a label is a number, a bare number is never a place. */
function numbersOf({ items }: ListBlank): string[] {
  const labels = items.map(labelOfItem);
  let mark = '';
  while (labels.some((label) => new RegExp(`^${mark}-?\\d+$`).test(label.trim()))) mark += '#';
  return items.map((_, place) => `${mark}${place + 1}`);
}

/** The items with their numbers, in lines of at most this width where they fit. */
export function formatItems(blank: ListBlank, width: number): string[] {
  const lines: string[] = [];
  for (const [place, number] of numbersOf(blank).entries()) {
    const cell = `   ${number}) ${labelOfItem(blank.items[place])}`;
    if (lines.length > 0 && lines.at(-1)!.length + cell.length <= width) lines.push(lines.pop()! + cell);
    else lines.push(cell);
  }
  return lines;
}

/** A typed list, still to be checked: labels and numbers, between commas or spaces. */
export function parseItems(blank: ListBlank, typed: string): unknown {
  const whole = parseAnswer(blank, typed);
  if (!checkAnswer(blank, whole).fault || typed.trimStart().startsWith('[')) return whole;
  const numbers = numbersOf(blank);
  const one = { $blank: 'oneOf', items: blank.items } as const;
  const itemOf = (word: string): unknown =>
    numbers.includes(word) ? blank.items[numbers.indexOf(word)] : parseAnswer(one, word);
  const isItem = (text: string): boolean => !checkAnswer(one, itemOf(text)).fault;
  return typed
    .split(/[,;]/)
    .flatMap((part) => (isItem(part.trim()) ? part.trim() : part.split(/\s+/)))
    .filter(Boolean)
    .map(itemOf);
}
