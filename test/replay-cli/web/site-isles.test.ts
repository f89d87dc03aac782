// Isles on `turnlog serve`: three people in three windows, a bot and an onlooker.
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { greedy } from '../../isles/bot.ts';
import { label } from '../../isles/words.ts';
import { closeBrowser, press, shows } from '../../support/browser.js';
import { ROOT, sandbox, until } from '../../support/cli.js';
import { ask, serve } from '../../support/site.js';
import { openLink, PHONE } from '../../support/site-pages.js';

afterAll(closeBrowser);

const ISLES = join(ROOT, 'test/isles/isles.ts');
const SETUP = { goal: 3, handLimit: 3 };

const askedOf = ({ seen }) => seen.choices.find(({ optional }) => !optional);
const button = (page, words) => page.locator(`.decisions button:text-is("${words}")`);

function decisionOf(page) {
  const { legal, forms, prompt } = askedOf(page);
  return greedy(false)(page.seen.view, legal, { seat: page.seen.seat, forms, prompt, draw: (min) => min });
}

/** Fills in the open blank with these cards. */
async function pick(page, cards) {
  // The list is folded away a moment after it is drawn, if the picture has its items.
  await page.locator('.items').evaluate(async (items) => {
    await new Promise(requestAnimationFrame);
    items.ownerDocument.querySelector('.form details')?.setAttribute('open', '');
  });
  for (const card of cards) await page.locator('.items [aria-pressed=false]', { hasText: card }).first().click();
  await page.locator('.form .row .primary').click();
}

async function click(page, decision) {
  if ('cards' in decision) return pick(page, decision.cards);
  const words = label(decision);
  if ('at' in decision) return page.locator(`svg [aria-label="${words}"]`).press('Enter');
  return button(page, words).first().click();
}

/** Offers or bids one card for another. */
async function propose(page, kind) {
  await page.locator('.decisions button', { hasText: `${kind}: give` }).click();
  const [given] = Object.entries(page.seen.view.mine.hand).find(([, count]) => count > 0);
  // A blank that has only one answer is not asked.
  if (page.seen.view.players[page.seen.seat].hand > 1) await pick(page, [given]);
  await pick(page, [given === 'ore' ? 'wool' : 'ore']);
}

/** Lets each page act on the same position, and only then lets their moves through, in this order. */
async function crossing(pages, act) {
  const held = [];
  for (const page of pages) {
    const route = new Promise((resolve) => page.route('**/move?*', resolve, { times: 1 }));
    await act(page);
    held.push(await route);
  }
  const statuses = [];
  for (const route of held) {
    await route.continue();
    statuses.push((await route.request().response()).status());
  }
  return statuses;
}

test('three windows and a bot play Isles to its end, while an onlooker watches', { timeout: 300_000 }, async () => {
  const box = sandbox();
  const site = await serve(box, ISLES, { seeded: true });
  const game = await site.newGame({ setup: SETUP, bots: { 3: 'loner' } });
  const people = [await openLink(game.seats[0]), await openLink(game.seats[1], PHONE), await openLink(game.seats[2])];
  const onlooker = await openLink(game.onlooker);
  const pages = [...people, onlooker];
  const done = { crossed: 0, sealed: 0, undone: 0 };

  /** Waits until the bot has had its say, and every window has been told. */
  const settled = () =>
    until(async () => {
      const { step, undos, waitingFor, outcome } = (
        await ask(`${game.onlooker}/view?after=1000000&undos=${done.undone}`)
      ).body;
      expect(Boolean(outcome) || (waitingFor.length > 0 && !waitingFor.includes(3))).toBe(true);
      for (const { seen } of pages) expect([seen.step, seen.undos]).toEqual([step, undos]);
    });

  async function play(page, decision) {
    const answer = page.waitForResponse('**/move?*');
    await click(page, decision);
    expect((await answer).status()).toBe(204);
  }

  for (await settled(); !onlooker.seen.outcome; await settled()) {
    const asked = people.filter(askedOf);
    const [page] = asked;
    const decision = decisionOf(page);
    const hasCards = ({ seen }) => seen.view.players[seen.seat].hand > 0;
    const bidders = people.filter(
      (one) => hasCards(one) && one.seen.choices.some(({ optional, forms }) => optional && forms),
    );

    if (decision.do === 'discard' && asked.length > 1) {
      const before = onlooker.seen.view;
      await play(page, decision);
      await settled();
      expect(onlooker.seen.view).toEqual(before);
      await shows(asked[1], 'Your move');
      done.sealed++;
    } else if (decision.do === 'end' && bidders.length === 2 && done.crossed === 0) {
      expect(await crossing(bidders, (one) => propose(one, 'bid'))).toEqual([204, 204]);
      await settled();
      expect(onlooker.seen.view.bids.filter(Boolean)).toHaveLength(2);
      done.crossed++;
    } else if (decision.do === 'road' && done.undone === 0) {
      const before = onlooker.seen.view;
      await play(page, decision);
      await settled();
      if (!page.seen.canUndo) continue;
      await press(page, 'Undo');
      await until(() => expect(onlooker.seen.undos).toBe(1));
      expect(onlooker.seen.view).toEqual(before);
      done.undone++;
    } else await play(page, decision);
  }

  expect(Object.entries(done).filter(([, times]) => times === 0)).toEqual([]);
  const outcome = await onlooker.locator('.outcome').innerText();
  for (const page of people) await shows(page, outcome);
  expect(await box.run(`verify games --game ${ISLES}`)).toMatchObject({ status: 0 });
});
