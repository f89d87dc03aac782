import { formatProblem } from 'turnlog';
import { expect, test } from 'vitest';
import { parseDraws } from '../../packages/replay-cli/src/storage/draws-file.js';
import { problemOf, unwrap } from '../support/play.js';

test.each([
  ['1 200 300', [1, 200, 300]],
  ['1,200,300', [1, 200, 300]],
  ['1, 200; 3,4', [1, 200, 3, 4]],
  ['"1","200","" #1,000', [1, 200]],
  ['100 007 042', [100, 7, 42]],
])('%s is the draws %j', (text, values) => {
  expect(unwrap(parseDraws(text)).values).toEqual(values);
});

test.each([
  ['3,"1,200"', 'is "1,200" one number, or several?'],
  ['3;1 200', 'is "1 200" one number, or several?'],
  ['3\t1,200', 'is "1,200" one number, or several?'],
  ['1\u00A0200', 'one number, or several?'],
  ['10,000', 'is "10,000" one number, or several?'],
  ['#DIV/0!,4,5', '"#DIV/0!" is not a whole number'],
  ['4,#N/A,5', '"#N/A" is not a whole number'],
])('%s is an error', (text, cause) => {
  expect(formatProblem(problemOf(parseDraws(`1\n${text}`)))).toMatch(/^line 2: /);
  expect(formatProblem(problemOf(parseDraws(text)))).toContain(cause);
});
