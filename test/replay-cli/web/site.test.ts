// The pages of `turnlog serve`, in a real browser.
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { closeBrowser, counterWith, openPage, press, shows } from '../../support/browser.js';
import { ROOT, sandbox, sandboxWithPig, until } from '../../support/cli.js';
import { ask, move, serve } from '../../support/site.js';
import { openLink, PHONE } from '../../support/site-pages.js';

afterAll(closeBrowser);

const titleIs = (page, title) => until(async () => expect(await page.title()).toBe(title));
const storyOf = (page) => page.locator('.story li').allInnerTexts();
const rowOf = (page, name) => page.getByRole('listitem', { name, exact: true }).first();

test('the host starts a game, hands out its links, replaces a player and views the record', async () => {
  const site = await serve(sandboxWithPig(), './pig.ts');
  const page = await openPage(site.host, { viewport: PHONE, before: 'delete Navigator.prototype.clipboard' });
  const name = '<img src=x>';
  await shows(page, 'There is no game here yet.');
  await press(page, 'New game…');
  expect(await page.getByLabel('Seed').count()).toBe(0);
  await press(page, 'Edit the setup…');
  await page.getByLabel('The setup, as JSON').fill(`{ "names": ["${name}", "Bob", "Cy"]\n  "goal": 1000 }`);
  await press(page, 'OK');
  await shows(page, /your text:2/);
  await press(page, 'OK');
  await press(page, 'Edit the setup…');
  const field = page.getByLabel('The setup, as JSON');
  await field.fill((await field.inputValue()).replace(']', '],'));
  await press(page, 'OK');
  await page.getByLabel('Bob').selectOption('');
  await page.getByLabel('Cy').selectOption('random');
  await press(page, 'Begin a game');
  await shows(page, `Waiting for ${name}`);
  const [game] = (await ask(`${site.host}/games`)).body.games;
  expect(game.players).toEqual([{ name }, { name: 'Bob' }, { name: 'Cy', bot: 'random' }]);

  await rowOf(page, 'Bob').getByText('Copy link').click();
  await shows(page, 'Copied');
  await page.evaluate(() => document.body.appendChild(document.createElement('input')).focus());
  await page.keyboard.press('ControlOrMeta+V');
  expect(await page.locator('body > input').inputValue()).toBe(game.seats[1]);

  await rowOf(page, 'Onlookers').getByText('QR code').click();
  await shows(page, game.onlooker);
  await page.getByAltText('The link as a QR code').evaluate((image) => image.decode());
  await press(page, 'Done');

  const [request, seat] = await Promise.all([
    page.context().waitForEvent('request', (one) => one.url() === game.seats[0]),
    page.context().waitForEvent('page'),
    rowOf(page, name).getByText('Open').click(),
  ]);
  expect(await request.allHeaders()).not.toHaveProperty('referer');
  await titleIs(seat, `● Your move · ${name} · pig`);
  expect(await seat.locator('img').count()).toBe(0);

  await rowOf(page, name).getByRole('combobox').selectOption('random');
  await shows(page, 'Waiting for Bob');
  await shows(seat, `A bot plays for ${name}`);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
  await page.getByText('View the record').click();
  await page.getByLabel('Step forward').click();
  await shows(page, `${game.id}.jsonl`);
  expect(await page.getByText('Play on from here').count()).toBe(0);
});

test('the host sees a record that does not load, and views a failed one', async () => {
  const game = counterWith(`decide() { throw new Error('the secret is 7'); },`);
  const site = await serve(sandbox({ 'game.js': game, 'games/torn.jsonl': 'no record\n' }), './game.js');
  const seat = await openLink((await site.newGame()).seats[0]);
  await press(seat, '1');
  await shows(seat, 'That did not work');
  expect(await seat.locator('body').innerText()).not.toContain('is 7');

  const page = await openPage(site.host);
  await page.getByText('Records that do not load (1)').click();
  await shows(page, /torn\.jsonl:1/);
  await page.getByText('Failed records (1)').click();
  await page.locator('a[href^="#failed="]').click();
  await shows(page, 'the secret is 7');
});

test('eight tabs sit at one table, and have the whole story after a dropped line, a reload and new rules', async () => {
  const describing = (word) => counterWith(`describe: ({ by }) => '${word} ' + by,`);
  const box = sandbox({ 'game.js': describing('Plus') });
  let site = await serve(box, './game.js');
  const { seats, onlooker } = await site.newGame();
  const tabs = [await openLink(seats[0])];
  for (const link of [...Array(6).fill(seats[0]), onlooker]) {
    tabs.push(await tabs[0].context().newPage());
    await tabs.at(-1).goto(link);
  }
  await press(tabs[6], '1');
  for (const tab of tabs) await shows(tab, 'Plus 1');
  for (const tab of tabs.splice(1, 6)) await tab.close();
  const [ann, watcher] = tabs;
  await titleIs(ann, '● Your move · Ann · counter');
  await titleIs(watcher, 'Waiting for Ann · counter');

  // Ann's other phone plays on while these pages cannot reach the server.
  await site.stop();
  await titleIs(ann, 'The line is down · Ann · counter');
  await shows(watcher, 'The line is down');
  const elsewhere = await serve(box, './game.js');
  await move(seats[0].replace(`:${site.port}/`, `:${elsewhere.port}/`), 2);
  await elsewhere.stop();
  await ann.evaluate('window.isSamePage = true');
  site = await serve(box, './game.js', { port: site.port });
  await titleIs(ann, '● Your move · Ann · counter');
  await watcher.reload();
  await shows(watcher, 'Plus 2');
  for (const tab of tabs) expect(await storyOf(tab)).toEqual(['2\nPlus 2', '1\nPlus 1']);
  expect(await ann.evaluate('window.isSamePage')).toBe(true);

  await site.stop();
  box.write('old.js', describing('Add'));
  box.write(
    'game.js',
    counterWith(
      `version: 2, previous: [old], describe: ({ by }) => 'Now ' + by,`,
      `import old from './old.js';`,
    ).replace('version: 1,', ''),
  );
  expect(await box.run('migrate games --game ./game.js --from-now --in-place')).toMatchObject({ status: 0 });
  await serve(box, './game.js', { port: site.port });
  await shows(ann, 'Add 2');
  await press(ann, '2');
  await shows(watcher, 'Now 2');
  await titleIs(watcher, 'The game is over · counter');
});

test('a move that comes too late is noted calmly, and one that is pressed twice is made once', async () => {
  const site = await serve(sandbox({ 'game.js': counterWith() }), './game.js');
  const [link] = (await site.newGame()).seats;
  const page = await openLink(link);
  const held = [];
  await page.route('**/move?*', (route) => void held.push(route));
  await press(page, '1');
  await press(page, '1');
  await move(link, 2);
  await until(() => expect(held).toHaveLength(1));
  await held[0].continue();
  await shows(page, 'The game moved on just before that');
  expect(held).toHaveLength(1);
  expect(await page.locator('dialog, [role=alert]').count()).toBe(0);
  expect((await ask(`${link}/view`)).body.view).toEqual({ total: 2 });
});

test('a move that is confirmed after its offer has changed is not made', async () => {
  const next = `seats: () => [{ name: 'Ann' }, { name: 'Bob' }],
    next: ({ total }) => ({ kind: 'choice', seat: 0, legal: [1, 2], optional: [{ seat: 1, legal: [9], topic: total > 1 }] }),`;
  const game = counterWith(next)
    .replace(/^ {2}(seats|next): .*\n/m, '')
    .replace(/^ {2}next: .*\n/m, '');
  const site = await serve(sandbox({ 'game.js': game }), './game.js');
  const [ann, bob] = (await site.newGame()).seats;
  const page = await openLink(bob);
  async function confirmAfter(decision) {
    await press(page, '9');
    await move(ann, decision);
    await shows(page, `Ann: ${decision}`);
    await press(page, 'Yes');
  }
  await confirmAfter(2);
  await shows(page, 'The game moved on just before that');
  await confirmAfter(1);
  await until(async () => expect((await ask(`${bob}/view`)).body.view).toEqual({ total: 12 }));
});

/** Presses the first option of whichever page is asked, until the game is over. */
async function playToEnd(pages) {
  const optionOf = (page) => page.locator('.question button.primary').first();
  for (let moves = 0; moves < 200; moves++) {
    let asked;
    await until(() => {
      expect(new Set(pages.map(({ seen }) => seen.step)).size).toBe(1);
      asked = pages.find(({ seen }) => seen.outcome || seen.waitingFor.includes(seen.seat));
      expect(asked).toBeDefined();
    });
    const { step, outcome } = asked.seen;
    if (outcome) return;
    await optionOf(asked).click();
    await until(() => expect(asked.seen.step).toBeGreaterThan(step));
  }
}

test('Monopoly is started from its own form, and played to its end', async () => {
  const site = await serve(sandbox(), 'monopoly', { seeded: true });
  const host = await openPage(site.host);
  await press(host, 'New game…');
  for (const seat of [1, 2]) await host.getByLabel(`Kind of player ${seat}`).selectOption('human');
  await host.getByLabel('Turns at most').fill('61');
  await press(host, 'Begin');
  await shows(host, 'Your games');
  const [{ seats }] = (await ask(`${site.host}/games`)).body.games;
  const pages = [await openLink(seats[0]), await openLink(seats[1], PHONE)];
  await playToEnd(pages);
  for (const page of pages) await shows(page, 'The game is over');
  await pages[0].reload();
  for (const page of pages) await press(page, 'The whole story');
  expect((await storyOf(pages[0])).at(-1)).toMatch(/^1\n/);
  expect(await storyOf(pages[0])).toEqual(await storyOf(pages[1]));
});

test('Knights is started on a map, and played by keys', async () => {
  const site = await serve(sandbox(), 'knights');
  const host = await openPage(site.host);
  await press(host, 'New game…');
  await press(host, 'Begin');
  await shows(host, /^Waiting for/);
  const page = await openLink((await ask(`${site.host}/games`)).body.games[0].seats[0], PHONE);
  await shows(page, 'Your move');
  await page.keyboard.press('x');
  await press(page, 'Surrender');
  await shows(page, 'The knights have surrendered.');
});

test('the deck-builder is played against a bot', async () => {
  const site = await serve(sandbox(), join(ROOT, 'docs/examples/deck-builder.ts'), { seeded: true });
  const page = await openLink((await site.newGame({ bots: { 1: 'random' } })).seats[0], PHONE);
  for (let moves = 0; moves < 6; moves++) {
    await shows(page, 'Your move');
    const { step } = page.seen;
    await page.locator('.question button.primary').first().click();
    await until(() => expect(page.seen.step).toBeGreaterThan(step));
  }
});
