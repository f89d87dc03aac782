import * as v from 'valibot';
import { keyFault, oneLine as name, oneOf, uncheckedList, wholeNumber } from '../setup-validators.js';

/** The most that a setup may ask for. They keep every sum of money exact. */
export const LIMITS = { amount: 1_000_000_000, tiles: 10_000, players: 1000, turns: 1_000_000 } as const;

/** The kinds of player. Each but `human` is also the name of its bot. */
export const PLAYER_KINDS = ['passive', 'aggressive', 'conservative', 'tricky', 'human', 'cheating'] as const;

export type PlayerKind = (typeof PLAYER_KINDS)[number];

export interface Player {
  kind: PlayerKind;
  name: string;
  money: number;
}

export type Tile =
  | { kind: 'plain'; name: string }
  | { kind: 'tax'; name: string; tax: number }
  | { kind: 'ownable'; name: string; price: number; rent: number }
  | { kind: 'gain'; name: string; gain: number }
  | { kind: 'luck'; name: string; chance: number; min: number; max: number }
  | { kind: 'jail'; name: string; turns: number };

export interface Setup {
  tiles: Tile[];
  players: Player[];
  maxTurns: number;
}

/** A setup as it may be given: `maxTurns` is 10,000 unless set. */
export type SetupInput = Omit<Setup, 'maxTurns'> & { maxTurns?: number };

const amount = wholeNumber(0, LIMITS.amount);

/** The schema of one tile. */
export const tileSchema: v.GenericSchema<Tile> = v.pipe(
  v.variant(
    'kind',
    [
      v.strictObject({ kind: v.literal('plain'), name }, keyFault),
      v.strictObject({ kind: v.literal('tax'), name, tax: amount }, keyFault),
      v.strictObject({ kind: v.literal('ownable'), name, price: amount, rent: amount }, keyFault),
      v.strictObject({ kind: v.literal('gain'), name, gain: amount }, keyFault),
      v.strictObject(
        { kind: v.literal('luck'), name, chance: wholeNumber(0, 100), min: amount, max: amount },
        keyFault,
      ),
      v.strictObject({ kind: v.literal('jail'), name, turns: amount }, keyFault),
    ],
    oneOf,
  ),
  v.check((tile) => tile.kind !== 'luck' || tile.min <= tile.max, 'has its min above its max.'),
);

/** The schema of one player. */
export const playerSchema: v.GenericSchema<Player> = v.strictObject(
  {
    kind: v.picklist(PLAYER_KINDS, oneOf),
    name,
    money: wholeNumber(1, LIMITS.amount),
  },
  keyFault,
);

function listOf<Item>(item: v.GenericSchema<Item>, min: number, max: number): v.GenericSchema<Item[]> {
  const message = ({ received }: { received: string }): string => `must list from ${min} to ${max}, not ${received}.`;
  return v.pipe(
    uncheckedList<Item>('must be a list.'),
    v.minLength(min, message),
    v.maxLength(max, message),
    v.array(item),
  );
}

/** The schema of a whole setup. */
export const setupSchema: v.GenericSchema<SetupInput, Setup> = v.strictObject(
  {
    tiles: listOf(tileSchema, 1, LIMITS.tiles),
    players: listOf(playerSchema, 2, LIMITS.players),
    maxTurns: v.optional(wholeNumber(1, LIMITS.turns), 10_000),
  },
  keyFault,
);
