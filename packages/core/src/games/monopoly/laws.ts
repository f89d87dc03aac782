/** The rule book once more, as things that must hold. It shares no code with the rules, so that it can catch them out. */
import type { Change, DeepReadonly, Game } from '../../contract/index.js';
import type { Setup, Tile } from './setup.js';
import type { Monopoly } from './state.js';

/** Whether this step is a throw of the die, and not a wait in jail or an answer to an offer. */
function isThrow({ before, decision }: Change<Monopoly>): boolean {
  return decision === undefined && before.players[before.current]!.jail === 0;
}

/** The tile on which the step leaves the player whose turn it was. */
function tileOf({ before, after }: Change<Monopoly>, { tiles }: DeepReadonly<Setup>): Readonly<Tile> {
  return tiles[after.players[before.current]!.tile]!;
}

/** What the step should add to each seat's money. */
function dues(change: Change<Monopoly>, setup: DeepReadonly<Setup>): number[] {
  const { before, after, decision, draws } = change;
  const seat = before.current;
  const { money } = before.players[seat]!;
  const tile = tileOf(change, setup);
  const owner = before.owners[after.players[seat]!.tile] ?? seat;
  const due = before.players.map(() => 0);
  if (decision === 'buy' && tile.kind === 'ownable') due[seat] = -tile.price;
  if (!isThrow(change)) return due;
  if (tile.kind === 'tax') due[seat] = -Math.min(money, tile.tax);
  if (tile.kind === 'gain') due[seat] = tile.gain;
  if (tile.kind === 'luck') due[seat] = draws[2]?.value ?? 0;
  if (tile.kind === 'ownable' && owner !== seat) {
    due[owner] = Math.min(money, tile.rent);
    due[seat] = -due[owner];
  }
  return due;
}

/** What holds in every state. */
export const invariants: Game<Monopoly>['invariants'] = {
  'a player is out exactly when their money is 0, and nobody has less': ({ players, losers }) =>
    players.every(({ money }, seat) => money >= 0 && (money === 0) === losers.includes(seat)),

  'only ownable tiles are owned, and only by players who are in': ({ owners, players }, { tiles }) =>
    owners.every((owner, tile) => owner === null || (tiles[tile]!.kind === 'ownable' && players[owner]!.money > 0)),

  'the last player left wins, and after maxTurns nobody does': ({ players, phase, winner, turns }, { maxTurns }) => {
    const left = [...players.keys()].filter((seat) => players[seat]!.money > 0);
    if (left.length === 1) return phase === 'over' && winner === left[0];
    return winner === null && (phase === 'over') === (turns === maxTurns);
  },
};

/** What holds of every step. */
export const properties: Game<Monopoly>['properties'] = {
  'the turn passes to the next player who is in': ({ before, after }) => {
    if (after.phase === 'offer') return after.current === before.current && after.turns === before.turns;
    const order = after.players.map((_, ahead) => (before.current + ahead + 1) % after.players.length);
    const up = order.find((seat) => after.players[seat]!.money > 0);
    return (
      after.turns === before.turns + 1 &&
      after.previous === before.current &&
      (after.phase === 'over' || after.current === up)
    );
  },

  "a die shows 1 to 6, and the cheater's 4 to 6": (change, { players }) => {
    const [die] = change.draws;
    if (!isThrow(change)) return die === undefined;
    const shown = change.events.find((event) => event.type === 'rolled')?.value;
    return (
      die?.min === (players[change.before.current]!.kind === 'cheating' ? 4 : 1) && die.max === 6 && shown === die.value
    );
  },

  'a player moves as far as the die shows, round the ring': ({ before, after, draws }, { tiles }) =>
    before.players.every(({ tile }, seat) => {
      const die = seat === before.current ? (draws[0]?.value ?? 0) : 0;
      return after.players[seat]!.tile === (tile + die) % tiles.length;
    }),

  'luck pays from MIN to MAX, when a draw of 1 to 100 is within the chance': (change, setup) => {
    const tile = tileOf(change, setup);
    const [, luck, prize] = change.draws;
    if (!isThrow(change) || tile.kind !== 'luck') return luck === undefined;
    if (luck?.min !== 1 || luck.max !== 100) return false;
    return luck.value <= tile.chance ? prize?.min === tile.min && prize.max === tile.max : prize === undefined;
  },

  'money changes only as the tile says': (change, setup) =>
    dues(change, setup).every(
      (due, seat) => change.after.players[seat]!.money === change.before.players[seat]!.money + due,
    ),

  'the story tells the true balance': ({ events, after }) =>
    events.every((event) => !('balance' in event) || event.balance === after.players[event.seat]!.money),

  'jail starts on a jail tile, and falls by one each turn': (change, setup) =>
    change.before.players.every(({ jail }, seat) => {
      const tile = tileOf(change, setup);
      const sentence = isThrow(change) && tile.kind === 'jail' ? tile.turns : Math.max(jail - 1, 0);
      return change.after.players[seat]!.jail === (seat === change.before.current ? sentence : jail);
    }),

  'a free tile is offered to whoever lands on it with the price': (change, setup) => {
    const { money, tile: index } = change.after.players[change.before.current]!;
    const tile = tileOf(change, setup);
    const due =
      isThrow(change) && tile.kind === 'ownable' && change.before.owners[index] === null && money >= tile.price;
    return (change.after.phase === 'offer') === due;
  },

  'a tile changes hands only when it is bought, or its owner is out': ({ before, after, decision }) =>
    before.owners.every((was, tile) => {
      const owner = decision === 'buy' && tile === before.players[before.current]!.tile ? before.current : was;
      return after.owners[tile] === (owner === null || after.players[owner]!.money === 0 ? null : owner);
    }),
};
