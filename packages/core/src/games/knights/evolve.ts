import type { DeepReadonly, Game } from '../../contract/index.js';
import { markSeen, samePoint } from './cells.js';
import type { Knights } from './game-types.js';
import type { Declared, Point, Setup } from './setup.js';
import type { State } from './state.js';

function storeAt({ map, cells }: DeepReadonly<Setup>, { x, y }: Point): Extract<Declared, { every: number }> {
  return cells[map[y]![x]!] as Extract<Declared, { every: number }>;
}

function spend(draft: State, { x, y }: Point): void {
  draft.spent.push({ x, y, turn: draft.turn });
}

function place(draft: State, { knight, x, y }: Point & { knight: number }): void {
  Object.assign(draft.knights[knight - 1]!, { status: 'board', x, y });
}

/** What each event does to the state. */
export const evolve: Game<Knights>['evolve'] = {
  turnBegan(draft, { turn }) {
    draft.turn = turn;
    draft.phase = 'playing';
  },
  renewed(draft, at) {
    draft.spent.splice(
      draft.spent.findIndex((cell) => samePoint(cell, at)),
      1,
    );
  },
  produced(draft, at, setup) {
    const { capacity, every } = storeAt(setup, at);
    const index = draft.producing.findIndex((store) => samePoint(store, at));
    const store = draft.producing[index]!;
    store.stock++;
    store.due += every;
    if (store.stock === capacity) draft.producing.splice(index, 1);
  },
  appeared: place,
  moved: place,
  teleported(draft, event) {
    const { x, y } = draft.knights[event.knight - 1]!;
    draft.teleports[`${x},${y}`] = { x: event.x, y: event.y };
    place(draft, event);
  },
  stayed(draft, { x, y }) {
    draft.teleports[`${x},${y}`] ??= null;
  },
  bounced() {},
  saw(draft, event) {
    markSeen(draft.seen, event, event);
  },
  ate(draft, event) {
    draft.knights[event.knight - 1]!.load--;
    spend(draft, event);
  },
  filled(draft, event, { map }) {
    draft.knights[event.knight - 1]!.load -= Number(map[event.y]![event.x]);
    spend(draft, event);
  },
  exploded: spend,
  blasted: spend,
  died(draft, { knight }) {
    draft.knights[knight - 1]!.status = 'dead';
  },
  supplied(draft, { knight, amount }, setup) {
    const taker = draft.knights[knight - 1]!;
    const { capacity, every } = storeAt(setup, taker);
    const store = draft.producing.find((other) => samePoint(other, taker));
    taker.load += amount;
    if (store) store.stock -= amount;
    else draft.producing.push({ x: taker.x, y: taker.y, stock: capacity - amount, due: draft.turn + every });
  },
  reached(draft, { knight }) {
    draft.knights[knight - 1]!.status = 'lair';
  },
  optionSet(draft, { option, on }) {
    draft.options[option] = on;
  },
  waited() {},
  surrendered() {},
  finished(draft, { won }) {
    draft.phase = won ? 'won' : 'lost';
  },
};
