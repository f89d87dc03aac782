import type { Game } from '../../contract/index.js';
import { PLAYER_KINDS, type Tile } from './setup.js';
import type { Monopoly } from './state.js';

/** Small boards and thin purses, so that tiles are bought, rent is paid and players go out within a few turns. */
export const setups: NonNullable<Game<Monopoly>['setups']> = (fc) => {
  const amount = fc.nat(50);
  const ownable = fc.record({ kind: fc.constant('ownable'), price: amount, rent: amount });
  const figures = fc.oneof(
    { withCrossShrink: true },
    fc.record({ kind: fc.constant('plain') }),
    fc.record({ kind: fc.constant('tax'), tax: amount }),
    fc.record({ kind: fc.constant('gain'), gain: amount }),
    fc.record({ kind: fc.constant('jail'), turns: fc.nat(3) }),
    fc
      .tuple(fc.nat(100), amount, fc.nat(3))
      .map(([chance, min, spread]) => ({ kind: 'luck', chance, min, max: min + spread })),
    ownable,
    ownable,
  );
  const player = fc.record({ kind: fc.constantFrom(...PLAYER_KINDS), money: fc.integer({ min: 1, max: 150 }) });
  return fc.record({
    tiles: fc
      .array(figures, { minLength: 1, maxLength: 12 })
      .map((tiles) => tiles.map((tile, index) => ({ ...tile, name: `T${index}` }) as Tile)),
    players: fc
      .array(player, { minLength: 2, maxLength: 5 })
      .map((players) => players.map((one, seat) => ({ ...one, name: `P${seat}` }))),
    maxTurns: fc.integer({ min: 1, max: 200 }),
  });
};
