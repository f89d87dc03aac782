import type { DeepReadonly } from '../../contract/index.js';
import { count, figure } from '../format-text.js';
import type { PlayerKind, Setup, Tile } from './setup.js';
import type { Event } from './state.js';

const LAST_WORDS: Record<PlayerKind, string> = {
  passive: 'Oh well. I never wanted anything anyway.',
  aggressive: 'I will be back, and I will buy the lot!',
  conservative: 'And I was so careful with every coin.',
  tricky: 'Heads I win, tails… ah.',
  human: 'Good game, everyone.',
  cheating: 'Impossible! Somebody swapped my die.',
};

/** What a tile costs or gives, in a few words. */
export function termsOf(tile: DeepReadonly<Tile>): string {
  switch (tile.kind) {
    case 'plain':
      return '';
    case 'tax':
      return `pay ${figure(tile.tax)}`;
    case 'ownable':
      return `price ${figure(tile.price)}, rent ${figure(tile.rent)}`;
    case 'gain':
      return `get ${figure(tile.gain)}`;
    case 'luck':
      return `${tile.chance}% for ${figure(tile.min)} to ${figure(tile.max)}`;
    case 'jail':
      return `miss ${count(tile.turns, 'turn')}`;
  }
}

/** An event as a sentence. */
export function describe(event: Event, { players, tiles }: DeepReadonly<Setup>): string {
  const who = 'seat' in event ? players[event.seat]!.name : '';
  const where = 'tile' in event ? tiles[event.tile]!.name : '';
  const has = 'balance' in event ? `and has ${figure(event.balance)}` : '';
  switch (event.type) {
    case 'waited':
      return `${who} waits in jail, ${event.left === 0 ? 'for the last time' : `with ${count(event.left, 'turn')} to go`}.`;
    case 'rolled':
      return `${who} rolls ${event.value}.`;
    case 'moved':
      return `${who} moves to ${where} (tile ${event.tile}).`;
    case 'taxed':
      return `${who} pays ${figure(event.amount)} in tax, ${has}.`;
    case 'gained':
      return `${who} gains ${figure(event.amount)}, ${has}.`;
    case 'lucky':
      return `${who} is lucky, wins ${figure(event.amount)}, ${has}.`;
    case 'unlucky':
      return `${who} has no luck.`;
    case 'jailed':
      return `${who} goes to jail for ${count(event.turns, 'turn')}.`;
    case 'offered':
      return `${where} is for sale: ${termsOf(tiles[event.tile]!)}.`;
    case 'bought':
      return `${who} buys ${where} for ${figure(event.price)}, ${has}.`;
    case 'declined':
      return `${who} does not buy ${where}.`;
    case 'paidRent':
      return `${who} pays ${players[event.owner]!.name} ${figure(event.amount)} in rent, ${has}.`;
    case 'eliminated':
      return `${who} is out: "${LAST_WORDS[players[event.seat]!.kind]}"`;
    case 'released':
      return `${where} is free again.`;
    case 'turnEnded':
      return '';
    case 'finished':
      return event.winner === null ? 'Time is up.' : '';
  }
}
