import * as z from 'zod/mini';
import { anyOf, kindFault, listOf, objectOf, oneLine as name, wants, wholeNumber } from '../setup-validators.js';

/** The most that a setup may ask for. They keep every sum of money exact. */
export const LIMITS = { amount: 1_000_000_000, tiles: 10_000, players: 1000, turns: 1_000_000 } as const;

/** The kinds of player. Each but `human` is also the name of its bot. */
export const PLAYER_KINDS = ['passive', 'aggressive', 'conservative', 'tricky', 'human', 'cheating'] as const;

/** How a player decides what to buy. */
export type PlayerKind = (typeof PLAYER_KINDS)[number];

/** A player, with the money that they start with. */
export interface Player {
  kind: PlayerKind;
  name: string;
  money: number;
}

/** A tile, with its terms. A luck tile's `chance` is in percent. */
export type Tile =
  | { kind: 'plain'; name: string }
  | { kind: 'tax'; name: string; tax: number }
  | { kind: 'ownable'; name: string; price: number; rent: number }
  | { kind: 'gain'; name: string; gain: number }
  | { kind: 'luck'; name: string; chance: number; min: number; max: number }
  | { kind: 'jail'; name: string; turns: number };

/** The ring of tiles, and the players in their order. After `maxTurns` nobody wins. */
export interface Setup {
  tiles: Tile[];
  players: Player[];
  maxTurns: number;
}

/** A setup as it may be given: `maxTurns` is 10,000 unless set. */
export type SetupInput = Omit<Setup, 'maxTurns'> & { maxTurns?: number };

const amount = wholeNumber(0, LIMITS.amount);

/** The schema of one tile. */
export const tileSchema: z.ZodMiniType<Tile, Tile> = z.discriminatedUnion(
  'kind',
  [
    objectOf({ kind: z.literal('plain'), name }),
    objectOf({ kind: z.literal('tax'), name, tax: amount }),
    objectOf({ kind: z.literal('ownable'), name, price: amount, rent: amount }),
    objectOf({ kind: z.literal('gain'), name, gain: amount }),
    objectOf({ kind: z.literal('luck'), name, chance: wholeNumber(0, 100), min: amount, max: amount }).check(
      z.refine(({ min, max }) => min <= max, 'has its min above its max.'),
    ),
    objectOf({ kind: z.literal('jail'), name, turns: amount }),
  ],
  kindFault,
);

/** The schema of one player. */
export const playerSchema: z.ZodMiniType<Player, Player> = objectOf({
  kind: z.enum(PLAYER_KINDS, wants(anyOf(PLAYER_KINDS))),
  name,
  money: wholeNumber(1, LIMITS.amount),
});

/** The schema of a whole setup. */
export const setupSchema: z.ZodMiniType<Setup, SetupInput> = objectOf({
  tiles: listOf(tileSchema, 1, LIMITS.tiles),
  players: listOf(playerSchema, 2, LIMITS.players),
  maxTurns: z.prefault(wholeNumber(1, LIMITS.turns), 10_000),
});
