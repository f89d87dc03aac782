// Isles with one fault each. To check one, write a module of one line: export { fifthCity as default } from './planted.ts';
import { defineGame } from 'turnlog';
import { COST, covers } from './board.ts';
import isles from './isles.ts';
import { owned } from './rules.ts';
import type { Decision, Isles, State } from './types.ts';

const allowing = (extra: (state: State) => Decision[]) =>
  defineGame<Isles>({
    ...isles,
    next(state, setup) {
      const next = isles.next(state, setup);
      return next.kind === 'choice' && state.phase === 'main'
        ? { ...next, legal: [...(next.legal ?? []), ...extra(state)] }
        : next;
    },
  });

/** Everybody is told which card was bought. */
export const boughtIsTold = defineGame<Isles>({
  ...isles,
  redact: (event, seat, context) => (event.type === 'bought' ? event : isles.redact!(event, seat, context)),
});

/** A fifth city can be built. */
export const fifthCity = allowing((s) =>
  covers(s.players[s.current].hand, COST.city) && owned(s, s.current, true).length === 4
    ? owned(s, s.current, false).map((at) => ({ do: 'city', at }))
    : [],
);

/** A bid stands after a card is played, so it can be taken though the bidder was robbed of the goods. */
export const staleBid = defineGame<Isles>({
  ...isles,
  evolve: {
    ...isles.evolve,
    played(draft, event, setup) {
      const bids = [...draft.bids];
      isles.evolve.played(draft, event, setup);
      draft.bids = bids;
    },
  },
});
