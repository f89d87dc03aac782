import type { Context as ContextOf, DeepReadonly, Next } from '../../contract/index.js';
import { LIMITS, type Setup, type Tile } from './setup.js';
import type { Decision, Monopoly, PlayerState, State as MutableState } from './state.js';

type State = DeepReadonly<MutableState>;
type Context = ContextOf<Monopoly>;
type Ownable = Extract<Tile, { kind: 'ownable' }>;

/** Each seat has its own streams. Their names are made once, not on each throw. */
const DICE = Array.from({ length: LIMITS.players }, (_, seat) => `dice/${seat}`);
const LUCK = Array.from({ length: LIMITS.players }, (_, seat) => `luck/${seat}`);

const ROLL = { kind: 'auto' } as const;
const OFFER = ['buy', 'pass'] as const;

/** A turn is one automatic step, and one more step if a tile is offered. */
export function next({ phase, current, winner }: State): Next<Decision> {
  if (phase === 'roll') return ROLL;
  if (phase === 'offer') return { kind: 'choice', seat: current, legal: OFFER };
  return { kind: 'over', winners: winner === null ? [] : [winner] };
}

/** A player in jail waits. Anyone else throws one die and moves, and the tile acts. */
export function advance(state: State, context: Context): void {
  const { setup, emit, draw } = context;
  const seat = state.current;
  const player = state.players[seat]!;
  if (player.jail > 0) {
    emit({ type: 'waited', seat, left: player.jail - 1 });
  } else {
    const value = draw(setup.players[seat]!.kind === 'cheating' ? 4 : 1, 6, DICE[seat]);
    const tile = (player.tile + value) % setup.tiles.length;
    emit({ type: 'rolled', seat, value });
    emit({ type: 'moved', seat, tile });
    if (landOn(state, seat, tile, player.money, context) === 'offered') return;
  }
  endTurn(state, seat, player, context);
}

/** Nobody pays more than they have, and an owner gets only what was paid. */
function landOn(
  state: State,
  seat: number,
  index: number,
  money: number,
  { setup, emit, draw }: Context,
): 'offered' | 'done' {
  const tile = setup.tiles[index]!;
  switch (tile.kind) {
    case 'plain':
      break;
    case 'tax': {
      const amount = Math.min(tile.tax, money);
      emit({ type: 'taxed', seat, amount, balance: money - amount });
      break;
    }
    case 'ownable': {
      const owner = state.owners[index] ?? null;
      if (owner === null && money >= tile.price) {
        emit({ type: 'offered', seat, tile: index });
        return 'offered';
      }
      if (owner !== null && owner !== seat) {
        const amount = Math.min(tile.rent, money);
        emit({ type: 'paidRent', seat, owner, amount, balance: money - amount });
      }
      break;
    }
    case 'gain':
      emit({ type: 'gained', seat, amount: tile.gain, balance: money + tile.gain });
      break;
    case 'luck':
      if (draw(1, 100, LUCK[seat]) <= tile.chance) {
        const amount = draw(tile.min, tile.max, LUCK[seat]);
        emit({ type: 'lucky', seat, amount, balance: money + amount });
      } else {
        emit({ type: 'unlucky', seat });
      }
      break;
    case 'jail':
      emit({ type: 'jailed', seat, turns: tile.turns });
  }
  return 'done';
}

/** The tile that the current player is being offered. */
export function tileOnOffer(state: State, setup: DeepReadonly<Setup>): Readonly<Ownable> {
  return setup.tiles[state.players[state.current]!.tile] as Ownable;
}

/** Spending the last coin is allowed, and puts the buyer out. */
export function decide(state: State, decision: Decision, context: Context): void {
  const seat = state.current;
  const player = state.players[seat]!;
  const { tile, money } = player;
  const { price } = tileOnOffer(state, context.setup);
  if (decision === 'buy') context.emit({ type: 'bought', seat, tile, price, balance: money - price });
  else context.emit({ type: 'declined', seat, tile });
  endTurn(state, seat, player, context);
}

/** A player with no money is out. The last one left wins, and after `maxTurns` nobody does. */
function endTurn(
  state: State,
  seat: number,
  { money, follower }: Readonly<PlayerState>,
  { setup, emit }: Context,
): void {
  if (money === 0) {
    emit({ type: 'eliminated', seat });
    const { owners } = state;
    for (let tile = 0; tile < setup.tiles.length; tile++) if (owners[tile] === seat) emit({ type: 'released', tile });
  }
  const turns = state.turns + 1;
  if (money === 0 && state.losers.length === setup.players.length - 1)
    emit({ type: 'finished', winner: follower, turns });
  else if (turns >= setup.maxTurns) emit({ type: 'finished', winner: null, turns });
  else emit({ type: 'turnEnded', next: follower });
}
