import fc from 'fast-check';
import knights, { maps, parseMap } from 'turnlog/games/knights';
import { describe, expect, test } from 'vitest';
import { playOut, unwrap } from '../../../support/play.js';

/** How the default bot's game ends, and how many events of a type it has. */
function botPlays(setup, maxSteps = 1000) {
  const { recording, steps } = playOut(knights, { setup, seed: 'a', maxSteps });
  const types = steps.flatMap(({ events }) => events.map(({ type }) => type));
  const count = (wanted) => types.filter((type) => type === wanted).length;
  const { phase, turn } = recording.match.state;
  const end = count('surrendered') > 0 ? 'surrendered' : phase;
  return { end, turn, died: count('died'), ate: count('ate'), filled: count('filled') };
}

/** Rows are separated by "/". The team is filled up with ordinary knights. */
function drawn(rows, { team = [], ...rest }: Record<string, any> = {}) {
  const ordinary = Array.from({ length: 5 - team.length }, () => ({ kind: 'ordinary' }));
  return { need: 1, knights: [...team, ...ordinary], map: rows.split('/'), ...rest };
}

const eater = (load, max = load) => ({ kind: 'eater', load, max });
const builder = (load, max = load) => ({ kind: 'builder', load, max });
const bundled = (name) => unwrap(parseMap(maps[name]));

describe('the default bot wins', () => {
  test.each([
    ['first-steps', { died: 0 }],
    ['tooth-and-brick', { died: 0, ate: 3, filled: 2 }],
    ['thunder-halls', { ate: 0, filled: 0 }],
    ['deep-labyrinth', { died: 0 }],
  ])('%s within 1,000 steps', (name, expected) => {
    expect(botPlays(bundled(name))).toMatchObject({ end: 'won', ...expected });
  });

  test('tooth-and-brick upside down, with the team in the opposite order', () => {
    const setup = bundled('tooth-and-brick');
    const turned = { ...setup, map: setup.map.toReversed(), knights: setup.knights.toReversed() };
    expect(botPlays(turned)).toMatchObject({ end: 'won', died: 0 });
  });

  test.each([
    [
      'by taking everyone through a wall on one tooth',
      drawn('...#../.S.%.L/...#..', { need: 5, team: [eater(1)] }),
      { ate: 1 },
    ],
    [
      'by opening a wall and a hole in turn',
      drawn('...#..#../.S.%..2.L/...#..#..', { need: 3, team: [eater(1), builder(2)] }),
      { ate: 1, filled: 1 },
    ],
    [
      'by waiting for a store to make enough',
      drawn('bS.3L/...##', { team: [builder(0, 3)], cells: { b: { kind: 'brickyard', capacity: 1, every: 8 } } }),
      { filled: 1 },
    ],
    ['by going round a mine', drawn('S*L/...'), {}],
    ['by giving one knight, and no bystander, to a mine', drawn('...###/.S.*%L/...###', { need: 4 }), { died: 1 }],
    ['by jumping into the unseen', drawn('S#L', { team: [{ kind: 'jumper' }] }), {}],
    [
      'with show-renewals off at first',
      drawn('..#./S.%L', { need: 2, team: [eater(1)], options: { 'show-renewals': false } }),
      { ate: 1 },
    ],
  ])('%s', (_name, setup, expected) => {
    expect(botPlays(setup)).toMatchObject({ end: 'won', died: 0, ...expected });
  });
});

describe('the default bot surrenders', () => {
  test.each([
    ['at once if it is walled in', drawn('S#L'), 1],
    ['if nobody has teeth', drawn('S..%L', { team: [eater(0, 1)] }), 20],
    ['if it cannot spare a knight for the mine', drawn('...##/.S.*L/...##', { need: 5 }), 30],
    ['if a teleport never works', drawn('St#L/..##', { cells: { t: { kind: 'teleport', x: 2, y: 0 } } }), 200],
    [
      'if a store is too slow',
      drawn('bS.3L/...##', { team: [builder(0, 3)], cells: { b: { kind: 'brickyard', capacity: 1, every: 9999 } } }),
      200,
    ],
  ])('%s', (_name, setup, lastTurn) => {
    const { end, died, turn } = botPlays(setup);
    expect([end, died]).toEqual(['surrendered', 0]);
    expect(turn).toBeLessThanOrEqual(lastTurn);
  });
});

test('the default bot ends every game within 20 turns for each cell', () => {
  for (const setup of fc.sample(knights.setups(fc), { seed: 1, numRuns: 25 }))
    expect(botPlays(setup, 20 * 20 + 5).end).not.toBe('playing');
});
