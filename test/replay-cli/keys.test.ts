import { expect, test } from 'vitest';
import { needs, sandbox } from '../support/cli.js';
import { jsonLines, projectFile } from '../support/play.js';

const map = projectFile('test/cases/knights/every-cell.map');
const orders = projectFile('test/cases/knights/game.decisions').trim().split('\n');

function keysFor(order) {
  const [knight, direction] = order.split(' ');
  return { wait: ['w'], option: ['s'] }[knight] ?? [knight, direction[0].toUpperCase() + direction.slice(1)];
}

test('--map takes a name or a file, --help lists the names, and labels may be piped in', async () => {
  const box = sandbox({ 'my.map': map });
  expect((await box.run('play --help')).stdout).toContain('thunder-halls');
  expect((await box.run('play knights --map my.map', orders.join('\n'))).stdout).toContain('The game is won!');
  expect((await box.run('play knights --map thunder-halls', 'surrender')).stdout).toContain('The game is lost.');
  expect(await box.run('play knights --map thunder-hals')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Did you mean thunder-halls?'),
  });
});

test.runIf(needs('tmux'))('a whole map is played by keys, left half way and resumed', async () => {
  const box = sandbox({ 'my.map': map });
  const first = box.terminal('play knights --map my.map --out g.jsonl');
  await first.shows('? unknown');
  first.keys('?');
  await first.shows('edible wall');
  first.keys('z', '3');
  await first.shows('Knight 3 is still waiting');
  first.keys('x');
  await first.shows('Surrender, and lose the game? (y/n)');
  first.keys('n', ...orders.slice(0, 9).flatMap(keysFor));
  await first.shows('The wall at 6,1 is blown away.');
  first.keys('C-c');
  await first.shows('Go on with: turnlog resume g.jsonl');
  first.close();

  const second = box.terminal('resume g.jsonl');
  await second.shows('Turn 10, 4 alive');
  second.keys(...orders.slice(9).flatMap(keysFor));
  await second.shows('The player wins.');
  await second.shows('status 0');
  expect(jsonLines(box.read('g.jsonl')).flatMap(({ decision }) => decision ?? [])).toEqual(orders);
});
