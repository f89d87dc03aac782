import { expect, test } from 'vitest';
import { fuzz, READERS } from '../support/fuzz.js';

test.each(Object.keys(READERS))('%s: damaged input is read or refused', (name) => {
  expect(fuzz(name, 500, 2024).finds).toEqual([]);
});
