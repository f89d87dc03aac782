import { valueAt } from '../json/paths.js';
import { nearest, quote } from './format-problem.js';
import { badInput, type Problem } from './problem.js';

/** The problem with a path that `value` does not have, naming the nearest one that it has. */
export function unknownPath(what: string, value: unknown, keys: readonly string[]): Problem {
  const found: string[] = [];
  let choices = '';
  for (const key of keys) {
    const here = valueAt(value, found);
    const known = typeof here === 'object' && here !== null ? Object.keys(here) : [];
    if (known.length === 0) break;
    if (known.includes(key)) found.push(key);
    else {
      choices ||= ` ${found.join('.') || `The ${what}`} has ${Array.isArray(here) ? `0 to ${known.length - 1}` : known.slice(0, 20).join(', ')}.`;
      found.push((Array.isArray(here) ? undefined : nearest(key, known)) ?? known.at(-1)!);
    }
  }
  return badInput(
    `the ${what} has no ${quote(keys.join('.'))}.${found.length > 0 ? ` The nearest is ${found.join('.')}.` : ''}${choices}`,
  );
}
