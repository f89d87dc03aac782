import fc from 'fast-check';
import { askBot, begin, play } from 'turnlog';
import knights, { inspect } from 'turnlog/games/knights';
import { expect, test } from 'vitest';
import { tell } from '../../../../packages/core/src/engine/secrets.js';
import { unwrap } from '../../../support/play.js';

const SIDE = 7;
const coordinate = fc.nat(SIDE - 1);
const teleport = fc.record({ kind: fc.constant('teleport'), x: coordinate, y: coordinate });
const symbols = fc.array(fc.constantFrom(...'.......#%*12tudbL'.split('')), {
  minLength: SIDE * SIDE,
  maxLength: SIDE * SIDE,
});
const world = fc.record({ symbols, t: teleport, u: teleport });

function setupOf({ symbols, t, u }) {
  const all = symbols.with(24, 'S').with(0, 'L');
  return {
    need: 2,
    knights: [
      { kind: 'jumper' },
      { kind: 'eater', load: 1, max: 2 },
      { kind: 'builder', load: 2, max: 3 },
      { kind: 'ordinary' },
      { kind: 'ordinary' },
    ],
    cells: { t, u, d: { kind: 'dentist', capacity: 2, every: 3 }, b: { kind: 'brickyard', capacity: 2, every: 4 } },
    map: Array.from({ length: SIDE }, (_, y) => all.slice(y * SIDE, (y + 1) * SIDE).join('')),
  };
}

/** All that the player and the bot are given in a game of these picks. */
function given(setup, picks) {
  let { recording } = unwrap(begin(knights, { setup, seed: 's' }));
  const moments = [];
  for (const pick of picks) {
    const { match } = recording;
    if (match.next.kind !== 'choice') break;
    const orders = match.next.legal.filter((order) => order !== 'surrender');
    const played = unwrap(play(recording, { seat: 0, decision: orders[pick % orders.length] }));
    moments.push([
      knights.view(match.state, 0, match.setup),
      match.next.legal,
      askBot(recording),
      tell({ before: match, step: played.steps[0] }, 0),
    ]);
    recording = played.recording;
  }
  return { moments, view: knights.view(recording.match.state, 0, recording.match.setup) };
}

test('changing only what the player cannot know changes nothing that the player is given', () => {
  let changed = 0;
  fc.assert(
    fc.property(world, world, fc.array(fc.nat(), { minLength: 5, maxLength: 40 }), (real, other, picks) => {
      const setup = setupOf(real);
      const truth = given(setup, picks);
      // Whatever a teleport was tried on has been found out, or at least felt: its target stays as it is.
      const tried = new Set(
        Object.keys(truth.view.teleports)
          .map((key) => key.split(','))
          .map(([x, y]) => setup.map[y][x]),
      );
      const felt = [...tried].map((letter) => real[letter].y * SIDE + real[letter].x);
      const isKnown = (index) =>
        felt.includes(index) || inspect(truth.view, { x: index % SIDE, y: Math.floor(index / SIDE) });
      const twin = setupOf({
        symbols: real.symbols.map((symbol, index) => (isKnown(index) ? symbol : other.symbols[index])),
        t: (tried.has('t') ? real : other).t,
        u: (tried.has('u') ? real : other).u,
      });
      if (String(twin.map) !== String(setup.map)) changed++;
      expect(given(twin, picks)).toEqual(truth);
    }),
    { numRuns: 150 },
  );
  expect(changed).toBeGreaterThan(100);
});
