// Forms, seats that are asked at once, optional moves and undo, in the page.
import { afterAll, describe, expect, test } from 'vitest';
import { closeBrowser, openPage, picking, press, served, shows } from '../../support/browser.js';
import { needs, sandbox } from '../../support/cli.js';
import { projectFile } from '../../support/play.js';

afterAll(closeBrowser);

/** A game that tells each decision. `rules` are the fields that differ. */
const gameWith = (rules) => `
import { defineGame, oneOf, ordered, range, some } from 'turnlog';
export default defineGame({
  name: 'quiz',
  version: 1,
  setup: { '~standard': { version: 1, vendor: 'test', validate: () => ({ value: {} }) } },
  seats: () => [{ name: 'Ann' }],
  initial: () => ({}),
  decide: (state, said, { emit }) => emit({ type: 'said', said }),
  evolve: { said() {} },
  describe: ({ said }) => 'Said ' + JSON.stringify(said),
  ${rules}
});`;

async function begun(rules) {
  const box = sandbox({ 'game.ts': rules });
  const page = await openPage(await served(box, ['--game', 'game.ts']));

  await press(page, 'Begin a game');
  return { box, page };
}

/** The page with a record of an example in the viewer. */
async function viewing(example, header, lines = []) {
  const record = [{ turnlog: 1, game: example, version: 1, seed: '1', ...header }, ...lines];
  const box = sandbox({
    'game.ts': projectFile(`docs/examples/${example}.ts`),
    'a.jsonl': record.map((line) => `${JSON.stringify(line)}\n`).join(''),
  });
  return { box, page: await openPage(await served(box, ['a.jsonl', '--game', 'game.ts'])) };
}

const stored = (page, game) =>
  page.evaluate((name) => ['header', 'body'].map((part) => localStorage[`turnlog/${name}/${part}`]).join(''), game);

async function type(page, keys) {
  for (const key of keys.split(' ')) await page.keyboard.press(key);
}

const story = (page) => page.locator('.story ol').innerText();

describe.runIf(needs('chromium'))('in the browser', () => {
  test('a form that whyNot forbids stays as it is filled in, under its sentence', async () => {
    const { page } = await begun(
      gameWith(`next: () => ({ kind: 'choice', seat: 0, forms: [{ give: range(1, 9), get: range(1, 9) }] }),
        whyNot: (view, { give, get }) => (give === get ? 'Not like for like.' : undefined),`),
    );
    const field = page.getByRole('spinbutton');
    await field.fill('4');
    await press(page, 'Next');
    await field.fill('4');
    await press(page, 'Done');
    await shows(page, 'Not like for like.');
    expect(await field.inputValue()).toBe('4');
    await field.fill('5');
    await press(page, 'Done');
    await shows(page, 'Said {"give":4,"get":5}');
    expect(await story(page)).not.toContain('"get":4');
  });

  test('a form is filled in blank by blank, by keys alone, and a wrong answer is explained', async () => {
    const { page } = await begun(
      gameWith(`next: () => ({ kind: 'choice', seat: 0, prompt: 'Make an offer', legal: ['pass'], forms: [{
        pay: range(2, 1e9),
        to: oneOf(['bank', { seat: 1 }]),
        give: some(Array.from({ length: 60 }, (_, at) => ['ore', 'wool', 'clay'][at % 3]), 3),
        route: ordered(['x', 'y', 'z'], 2, 3),
      }] }),`),
    );
    await shows(page, 'Make an offer');
    await type(page, 'Tab Tab Enter 1 Enter');
    await shows(page, 'The answer must be a whole number from 2 to 1000000000.');
    await page.getByRole('spinbutton').fill('999999999');
    await type(page, 'Enter Enter Escape ArrowRight Enter');
    await shows(page, 'Part 3 of 4: give');
    await type(page, 'End Space Home Space Tab Enter');
    await shows(page, 'The answer must be a list of 3 of');
    await type(page, 'Shift+Tab ArrowRight Space Tab Enter End Space Home Space Tab Enter');
    await shows(page, 'Said {"pay":999999999,"to":{"seat":1},"give":["ore","clay","ore"],"route":["z","x"]}');
    await press(page, 'pass');
    await shows(page, 'Said "pass"');
  });

  test('a person who is last in the list moves first, and a bot leaves a half-filled form alone', async () => {
    const { page } = await begun(
      gameWith(`
        seats: () => [{ name: 'Bot', bot: 'random' }, { name: 'Ann' }],
        next: () => ({ kind: 'together', choices: [{ seat: 0, legal: ['tick'] }, { seat: 1, forms: [range(0, 99)] }] }),`),
    );
    await page.getByRole('spinbutton').fill('42');
    await page.getByLabel('Pace').selectOption('Fast');
    await page.locator('.story li').nth(9).waitFor();
    await page.getByLabel('Pace').selectOption('Paused');
    await press(page, 'Done');
    await shows(page, 'Said 42');
  });

  test('a bot that returns a promise plays', async () => {
    const { page } = await begun(
      gameWith(`
        seats: () => [{ name: 'Bot', bot: 'slow' }],
        bots: { slow: async () => 'tick' },
        next: () => ({ kind: 'choice', seat: 0, legal: ['tick'] }),`),
    );
    await shows(page, 'Said "tick"');
  });

  test('a sealed bid is kept from the next person, through an undo and a reload, and in the viewer', async () => {
    const { box, page } = await begun(projectFile('docs/examples/goofspiel.ts'));
    await press(page, 'Bob (asked)');
    await press(page, 'I am Bob');
    await page.getByRole('button', { name: '4', exact: true }).dblclick();
    await shows(page, 'Hand the screen to Ann.');
    expect(await story(page)).toMatch(/^2\s+Bob has answered\.\s+1\s+The prize is \d\.$/);
    expect(await page.locator('button:focus').count()).toBe(0);
    expect(await page.getByRole('button', { name: 'Undo' }).isDisabled()).toBe(true);
    await page.reload();
    await press(page, 'I am Ann');
    expect(await page.getByRole('button', { name: 'Undo' }).isDisabled()).toBe(true);
    for (const button of ['Bob', 'I am Bob']) await press(page, button);
    await shows(page, /Bid for the \d – Bob: 4/);
    await press(page, 'Undo for Bob');
    expect(await story(page)).not.toContain('Bob');
    await press(page, '5');
    await page.reload();
    for (const button of ['I am Ann', '2']) await press(page, button);
    await shows(page, 'Ann bids 2, Bob bids 5.');

    box.write('a.jsonl', await stored(page, 'goofspiel'));
    expect(box.read('a.jsonl')).toContain('undoneStep');
    expect((await box.json('verify a.jsonl --game game.ts')).records).toMatchObject([{ status: 'ok' }]);
    const viewer = await openPage(await served(box, ['a.jsonl', '--game', 'game.ts']));
    await viewer.getByLabel('Scrub').fill('2');
    await shows(viewer, 'Bob decides: 5');
    await viewer.getByLabel('Seen by').selectOption('Ann');
    await shows(viewer, 'Bob has answered.');
    expect(await viewer.locator('main').innerText()).not.toContain('decides');
    await press(viewer, 'Play on from here');
    for (const button of ['I am Ann', '6']) await press(viewer, button);
    await viewer.reload();
    await shows(viewer, 'Ann bids 6, Bob bids 5.');
  });

  test("a card's question outlasts a reload and an undo, and a seat resigns out of turn", async () => {
    const setup = { players: 2, turns: 3, deck: ['jettison', 'shell', 'raft', 'shell', 'shell'] };
    const { box, page } = await viewing('deck-builder', { setup }, [
      { step: 2, seat: 0, decision: { play: 'jettison' } },
    ]);
    await page.getByLabel('Scrub').fill('2');
    await shows(page, 'Asked next: Ann (Trash up to 4 cards)');
    await page.getByLabel('Seen by').selectOption('Bob');
    expect(await page.locator('.happened').innerText()).not.toContain('Trash');
    await press(page, 'Play on from here');
    await press(page, 'I am Ann');
    await press(page, 'raft');
    await press(page, 'Done');
    await shows(page, 'Ann trashed raft.');
    await press(page, 'Undo for Ann');
    await page.reload();
    await press(page, 'I am Ann');
    await shows(page, 'Trash up to 4 cards');
    await press(page, 'Undo for Ann');
    await press(page, 'Bob');
    await press(page, 'I am Bob');
    expect(await page.getByRole('group', { name: 'Your decision' }).count()).toBe(0);
    await page.getByRole('group', { name: 'Optional moves' }).getByRole('button', { name: 'resign' }).click();
    await press(page, 'Yes');
    await shows(page, 'Ann wins.');
    box.write('b.jsonl', await stored(page, 'deck-builder'));
    expect((await box.json('verify b.jsonl --game game.ts')).records).toMatchObject([{ status: 'ok', finished: true }]);
    await page.getByRole('link', { name: 'turnlog' }).click();
    await picking(page, box.path('b.jsonl'), () => press(page, 'Open a record…'));
    await page.getByLabel('Scrub').fill('2');
    await shows(page, 'Bob decides: resign');
  });

  test('a purchase in Monopoly is undone until the next roll', async () => {
    const box = sandbox({ 'a.jsonl': projectFile('logs/monopoly/example.jsonl') });
    const page = await openPage(await served(box, ['a.jsonl']));
    await page.getByLabel('Scrub').fill('15');
    await press(page, 'Play on from here');
    await page.getByLabel('Pace').selectOption('Paused');
    const before = await page.locator('main').innerText();
    await press(page, 'buy');
    await press(page, 'Undo');
    expect(await page.locator('main').innerText()).toBe(before);
    box.write('b.jsonl', await stored(page, 'monopoly'));
    expect((await box.json('verify b.jsonl')).records).toMatchObject([{ status: 'ok' }]);
  });
});
