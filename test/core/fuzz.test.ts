import { expect, test } from 'vitest';
import { parseEventLog } from '../../packages/core/src/tools/diff/parse-event-log.js';
import { fuzz, READERS } from '../support/fuzz.js';

test.each(Object.keys(READERS))('%s: damaged input is read or refused', (name) => {
  expect(fuzz(name, 500, 2024).finds).toEqual([]);
});

test('an infinite number, which no event could be aligned with, is refused', () => {
  expect(() => parseEventLog('{"type":"finished","winner":1e999}')).toThrow(/1: a number on this line is too large/);
});
