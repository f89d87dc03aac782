import { given } from 'turnlog/testing';
import { expect, test } from 'vitest';
import { bag, RES } from '../../isles/board.js';
import isles from '../../isles/isles.js';
import { playOut, replayAll } from '../../support/play.js';

const record = playOut(isles, { seed: 'given', maxSteps: 40 }).append;
const { step: at } = replayAll(isles, record).find(({ state }) => state.phase === 'main');

test.each([[['brick']], [[]]])('plenty takes what is left of a bank that holds only %j', (cards) => {
  const edit = (draft) => {
    const player = draft.players[draft.current];
    const left = bag(cards);
    for (const res of RES) player.hand[res] += draft.bank[res] - left[res];
    draft.bank = left;
    player.cards.push(...draft.deck.splice(draft.deck.indexOf('plenty'), 1));
  };
  const { state } = given(isles, { record, at, edit }).when({ do: 'play', card: 'plenty' }, { do: 'take', cards });
  expect(state.bank).toEqual(bag([]));
});
