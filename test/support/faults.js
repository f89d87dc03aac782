// Faults to plant in the bundled games, one at a time. The tests and the benchmarks both use them.

/** The game with its rules' `emit` and `draw` tampered with. */
function tampered(game, { emit = (event) => [event], draw = (real, ...range) => real(...range) }) {
  const context = (state, real) => ({
    ...real,
    draw: (...range) => draw(real.draw, ...range),
    emit(event) {
      for (const changed of emit(event, state, real.setup)) real.emit(changed);
      return state;
    },
  });
  return {
    ...game,
    advance: (state, real) => game.advance(state, context(state, real)),
    decide: (state, decision, real) => game.decide(state, decision, context(state, real)),
  };
}

const evolving = (game, handlers) => ({ ...game, evolve: { ...game.evolve, ...handlers } });

/** The seven faults of a published program for this game. */
export const monopolyFaults = (game) => ({
  'a player in jail keeps the turn': tampered(game, {
    emit: (event, { current, players }) => [
      event.type === 'turnEnded' && players[current].jail > 0 ? { ...event, next: current } : event,
    ],
  }),
  'passing the end of the ring lands on the tile numbered as the die': {
    ...game,
    advance(state, context) {
      let die;
      const draw = (real, ...range) => (die = real(...range));
      const emit = (event, { players }, { tiles }) => [
        event.type === 'moved' && players[event.seat].tile + die >= tiles.length && die < tiles.length
          ? { ...event, tile: die }
          : event,
      ];
      tampered(game, { draw, emit }).advance(state, context);
    },
  },
  'buying costs nothing': evolving(game, {
    bought: (draft, event) => game.evolve.bought(draft, { ...event, price: 0 }),
  }),
  'a gain tile takes the money away': evolving(game, { gained: game.evolve.taxed }),
  "the cheater's die also shows 3": tampered(game, {
    draw: (real, min, max, stream) => real(min === 4 && stream.startsWith('dice') ? 3 : min, max, stream),
  }),
  'a player who is out keeps their tiles': tampered(game, {
    emit: (event) => (event.type === 'released' ? [] : [event]),
  }),
  'a luck tile never pays its maximum': tampered(game, {
    draw: (real, min, max, stream) => real(min, stream.startsWith('luck') && max !== 100 ? max - 1 : max, stream),
  }),
});

export const knightsFaults = (game) => ({
  'a cell renews a turn late': evolving(game, {
    exploded(draft, event) {
      game.evolve.exploded(draft, event);
      draft.spent.at(-1).late = true;
    },
    renewed(draft, event) {
      const cell = draft.spent.find(({ x, y }) => x === event.x && y === event.y);
      if (cell.late) delete cell.late;
      else game.evolve.renewed(draft, event);
    },
  }),
  'a mine spares a knight who is teleported onto it': {
    ...game,
    decide(state, decision, context) {
      let spared;
      const emit = (event) => {
        if (event.type === 'teleported') spared = event.knight;
        return event.type === 'died' && event.cause === 'mine' && event.knight === spared ? [] : [event];
      };
      tampered(game, { emit }).decide(state, decision, context);
    },
  },
  'a blast spares edible walls': tampered(game, { emit: (event) => (event.type === 'blasted' ? [] : [event]) }),
  'a hole takes one brick whatever its size': evolving(game, {
    filled: (draft, event) => game.evolve.ate(draft, event),
  }),
  'drawing from a store starts its period again': evolving(game, {
    supplied(draft, event, setup) {
      game.evolve.supplied(draft, event, setup);
      const { x, y } = draft.knights[event.knight - 1];
      draft.producing.find((store) => store.x === x && store.y === y).due =
        draft.turn + setup.cells[setup.map[y][x]].every;
    },
  }),
});
