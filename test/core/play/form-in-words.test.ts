import { oneOf, range, some } from 'turnlog';
import { expect, it } from 'vitest';
import { formInWords } from '#core/screen';

it.each([
  [{ raise: range(2, 50) }, [], 'raise ‹2 to 50›'],
  [{ do: 'offer', give: 'grain', get: oneOf(['ore', 'wool']) }, [], 'offer: give grain, get ‹one of ore, wool›'],
  [{ type: 'discard', cards: some(['a', 'a', 'b'], 2) }, [['a', 'b']], 'discard: cards a, b'],
  [{ buy: 'ore', count: range(1, 3) }, [], 'buy ore, count ‹1 to 3›'],
  [{ do: oneOf(['hit', 'stand']) }, [], 'do ‹one of hit, stand›'],
])('words the form %j, with the answers %j', (form, answers, words) => {
  expect(formInWords(form, answers)).toBe(words);
});
