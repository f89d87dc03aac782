import type { Game } from '../../contract/index.js';
import type { Knights } from './game-types.js';

const WIDTH = 5;
const HEIGHT = 4;

/** Small, crowded maps, on which a few random moves meet every kind of cell. */
export const setups: NonNullable<Game<Knights>['setups']> = (fc) => {
  const loaded = fc
    .tuple(fc.constantFrom('eater', 'builder'), fc.nat(3), fc.nat(3))
    .map(([kind, load, room]) => ({ kind, load, max: load + room }));
  const knight = fc.oneof(
    { withCrossShrink: true },
    fc.record({ kind: fc.constantFrom('ordinary', 'jumper') }),
    loaded,
    loaded,
  );
  const teleport = fc.record({ kind: fc.constant('teleport'), x: fc.nat(WIDTH - 1), y: fc.nat(HEIGHT - 1) });
  const store = { capacity: fc.integer({ min: 1, max: 3 }), every: fc.integer({ min: 1, max: 6 }) };
  const symbols = fc.array(fc.constantFrom(...'....#%%%**12ttuddbb'.split('')), {
    minLength: WIDTH * HEIGHT,
    maxLength: WIDTH * HEIGHT,
  });
  return fc.record({
    need: fc.integer({ min: 1, max: 3 }),
    knights: fc.array(knight, { minLength: 5, maxLength: 5 }),
    cells: fc.record({
      t: teleport,
      u: teleport,
      d: fc.record({ kind: fc.constant('dentist'), ...store }),
      b: fc.record({ kind: fc.constant('brickyard'), ...store }),
    }),
    map: symbols.map((cells) => {
      const all = cells
        .with(WIDTH + 1, 'S')
        .with(-1, 'L')
        .join('');
      return Array.from({ length: HEIGHT }, (_, y) => all.slice(y * WIDTH, (y + 1) * WIDTH));
    }),
  });
};
