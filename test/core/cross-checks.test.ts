import { expect, test } from 'vitest';
import { CROSS_CHECKS, disagreement } from '../support/cross-checks.js';

// `npm run bench -- cross-checks` does the same with 10,000 games.
test.each(Object.entries(CROSS_CHECKS))('on random games, %s', (_name, property) => {
  expect(disagreement(property, 150, 2004)).toBeUndefined();
});
