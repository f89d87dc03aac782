import { diff, save } from 'turnlog';
import { expect, test } from 'vitest';
import { describeNoDifference } from '../../../packages/core/src/tools/diff/describe-diff.js';
import { counter } from '../../support/games.js';
import { playOut } from '../../support/play.js';

const startingWith = (more) => counter({ initial: () => ({ total: 0, ...more }) });

function compared(before, now) {
  const game = startingWith(before);
  return diff(game, save(playOut(game, { seed: 's' }).recording), { withGame: startingWith(now) });
}

test('the keys that only one version has are named, and the games are not called the same outright', () => {
  const report = compared({ gold: 1 }, { coins: 2 });
  expect(report).toMatchObject({ first: null, notCompared: ['gold', 'coins'] });
  expect(describeNoDifference(report)).toMatch(/^The games have the same moves, .* compared: gold, coins\.$/);
});

test('one more item in a list is a difference', () => {
  expect(compared({ deck: [1] }, { deck: [1, 2] })).toMatchObject({
    same: false,
    notCompared: [],
    first: { step: 0, cause: 'rules', state: [{ path: 'deck.1', b: 2 }] },
  });
});
