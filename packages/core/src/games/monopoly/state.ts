import type { DeepReadonly, Game } from '../../contract/index.js';
import type { Setup, SetupInput } from './setup.js';

/** Where one player stands, and what they have. */
export interface PlayerState {
  money: number;
  tile: number;
  /** The turns that are left to wait in jail. */
  jail: number;
  /** The seat that plays after this one. Those who are out are skipped. */
  follower: number;
}

/** All that changes in a game. */
export interface State {
  players: PlayerState[];
  /** For each tile, the seat that owns it. */
  owners: (number | null)[];
  /** The seats that are out, in the order in which they lost. */
  losers: number[];
  /** Whose turn it is, and whose it was. */
  current: number;
  previous: number | null;
  /** The turns that have ended. */
  turns: number;
  phase: 'roll' | 'offer' | 'over';
  winner: number | null;
}

/** The answer to the offer of a free tile. */
export type Decision = 'buy' | 'pass';

/** An `amount` is what really changed hands, and `balance` is the seat's money afterwards. */
export type Event =
  | { type: 'waited'; seat: number; left: number }
  | { type: 'rolled'; seat: number; value: number }
  | { type: 'moved'; seat: number; tile: number }
  | { type: 'taxed'; seat: number; amount: number; balance: number }
  | { type: 'gained'; seat: number; amount: number; balance: number }
  | { type: 'lucky'; seat: number; amount: number; balance: number }
  | { type: 'unlucky'; seat: number }
  | { type: 'jailed'; seat: number; turns: number }
  | { type: 'offered'; seat: number; tile: number }
  | { type: 'bought'; seat: number; tile: number; price: number; balance: number }
  | { type: 'declined'; seat: number; tile: number }
  | { type: 'paidRent'; seat: number; owner: number; amount: number; balance: number }
  | { type: 'eliminated'; seat: number }
  | { type: 'released'; tile: number }
  | { type: 'turnEnded'; next: number }
  | { type: 'finished'; winner: number | null; turns: number };

/** Monopoly's types, for `Game`, `Bot` and `Context`. */
export interface Monopoly {
  setup: Setup;
  input: SetupInput;
  state: State;
  decision: Decision;
  event: Event;
}

/** Everyone on tile 0, and every tile free. */
export function initial({ players, tiles }: DeepReadonly<Setup>): State {
  return {
    players: players.map(({ money }, seat) => ({ money, tile: 0, jail: 0, follower: (seat + 1) % players.length })),
    owners: tiles.map(() => null),
    losers: [],
    current: 0,
    previous: null,
    turns: 0,
    phase: 'roll',
    winner: null,
  };
}

/** What each event does to the state. */
export const evolve: Game<Monopoly>['evolve'] = {
  waited(draft, { seat, left }) {
    draft.players[seat]!.jail = left;
  },
  rolled() {},
  moved(draft, { seat, tile }) {
    draft.players[seat]!.tile = tile;
  },
  taxed(draft, { seat, amount }) {
    draft.players[seat]!.money -= amount;
  },
  gained(draft, { seat, amount }) {
    draft.players[seat]!.money += amount;
  },
  lucky(draft, { seat, amount }) {
    draft.players[seat]!.money += amount;
  },
  unlucky() {},
  jailed(draft, { seat, turns }) {
    draft.players[seat]!.jail = turns;
  },
  offered(draft) {
    draft.phase = 'offer';
  },
  bought(draft, { seat, tile, price }) {
    draft.players[seat]!.money -= price;
    draft.owners[tile] = seat;
    draft.phase = 'roll';
  },
  declined(draft) {
    draft.phase = 'roll';
  },
  paidRent(draft, { seat, owner, amount }) {
    draft.players[seat]!.money -= amount;
    draft.players[owner]!.money += amount;
  },
  eliminated({ players, losers }, { seat }, setup) {
    // Whoever played before them, going back past those who are out, takes over their follower.
    for (let back = 1; back < setup.players.length; back++) {
      const player = players.at(seat - back)!;
      if (player.money === 0) continue;
      player.follower = players[seat]!.follower;
      break;
    }
    losers.push(seat);
  },
  released(draft, { tile }) {
    draft.owners[tile] = null;
  },
  turnEnded(draft, { next }) {
    draft.previous = draft.current;
    draft.current = next;
    draft.turns++;
  },
  finished(draft, { winner, turns }) {
    draft.previous = draft.current;
    draft.turns = turns;
    draft.phase = 'over';
    draft.winner = winner;
  },
};
