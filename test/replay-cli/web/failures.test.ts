// An exported failure, opened with no server, shows the law, the cause and the failing step.
import { afterAll, describe, expect, test } from 'vitest';
import { LAWS } from '../../../packages/core/src/problem/law-names.js';
import { closeBrowser, counterWith, drop, exported, openPage, press, shows } from '../../support/browser.js';
import { needs, sandbox } from '../../support/cli.js';
import { projectFile } from '../../support/play.js';

afterAll(closeBrowser);

const adding = (code) => `decide(state, by, { emit, draw }) { ${code}; emit({ type: 'added', by }); },`;
const nextAt3 = (next) => `next: ({ total }) => total >= 3 ? ${next} : { kind: 'choice', seat: 0, legal: [1, 2] },`;

const LEAK = `seats: () => [{ name: 'Ann' }, { name: 'Bob' }],
  initial: () => ({ card: 0 }),
  next: ({ card }) => (card ? { kind: 'choice', seat: 0, legal: ['wait'] } : { kind: 'auto' }),
  advance: (state, { emit, draw }) => void emit({ type: 'dealt', card: draw(1, 3) }),
  decide() {},
  evolve: { dealt: (draft, { card }) => void (draft.card = card) },
  view: ({ card }, seat) => ({ odd: seat === 1 && card % 2 === 1 }),
  redact: () => null,
  secrets: { hidden: () => ['card'] },`;

const FAULTS = [
  {
    law: LAWS.noThrow,
    parts: adding("if (state.total > 3 && draw(4, 4)) throw new Error('boom')"),
    shown: /3: Ann decides \d, draws 4, and it fails\./,
  },
  { law: LAWS.noThrow, parts: "initial() { throw new Error('no start'); }," },
  { law: LAWS.noThrow, parts: "describe() { throw new Error('no words'); },", shown: /added by=/ },
  { law: LAWS.noThrow, parts: "render() { throw new Error('no text'); },", shown: /total: 0/ },
  { law: LAWS.noThrow, parts: "picture() { throw new Error('no picture'); }," },
  { law: LAWS.noThrow, parts: "label() { throw new Error('no label'); }," },
  {
    law: LAWS.returns,
    parts: adding('while (state.total > 1);'),
    flags: '--step-timeout 0.5',
    shown: /does not try that step/,
  },
  { law: LAWS.noDeadEnd, parts: nextAt3("{ kind: 'choice', seat: 0, legal: [] }") },
  { law: LAWS.outcome, parts: nextAt3("{ kind: 'over', winners: [7] }") },
  { law: LAWS.deterministic, parts: adding('by = Math.random()') },
  { law: LAWS.plainJson, parts: adding('by = NaN'), shown: /by=NaN[^]*total: 0 → NaN/ },
  { law: LAWS.stateIsEvents, parts: adding('state.total++') },
  {
    law: LAWS.runnersAgree,
    parts:
      'inPlace: true, evolve: { added(draft, { by }) { draft.total += by; if (draft.a) draft.a.push(1); else draft.a = draft.b = []; } },',
  },
  {
    law: LAWS.saving,
    above: 'const TOKEN = Object.freeze({});',
    parts: `evolve: { added(draft, { by }) { draft.total += by; draft.token ??= TOKEN; } },
      next: ({ total, token }) => total >= 5 ? { kind: 'over', winners: [] } : { kind: 'choice', seat: 0, legal: token === TOKEN ? [1] : [1, 2] },`,
  },
  { law: LAWS.legalBots, parts: 'bots: { default: ({ total }) => (total > 1 ? 9 : 1) },', shown: /no move was made/ },
  { law: LAWS.secrets, parts: LEAK, shown: /For Bob, the games first differ at step 1 view\.odd[^]*its twin/ },
  {
    law: LAWS.canEnd,
    parts:
      "next: ({ total }) => total === 1 ? { kind: 'over', winners: [0] } : { kind: 'choice', seat: 0, legal: total ? [0] : [1, 2] },",
  },
  { law: LAWS.sameAsBefore, parts: adding('by = 1'), flags: '--against old.mjs' },
  { law: LAWS.metrics, parts: 'metrics: { odd: () => NaN },', command: 'simulate game.mjs --games 1' },
];

test('there is a fault here for every built-in law', () => {
  expect(new Set(FAULTS.map(({ law }) => law))).toEqual(new Set(Object.values(LAWS)));
});

describe.runIf(needs('chromium'))('no failure is hidden', () => {
  test.each(FAULTS)('$law (%#)', async ({ law, parts, above, flags = '', shown = /./, command }) => {
    const box = sandbox({ 'game.mjs': counterWith(parts, above), 'old.mjs': counterWith() });
    const { failures } = await box.json(
      `${command ?? 'check game.mjs --runs 30 --max-steps 20'} --workers 1 ${flags}`.trim(),
    );
    const { record, steps } = failures.find((failure) => failure.law === law);
    const { cause } = JSON.parse(box.read(record).trim().split('\n').at(-1)).failed;
    const page = await exported(box, `${record} --game game.mjs`);
    await shows(page, `"${law}" is broken at step ${steps}.`);
    const text = await page.locator('main').innerText();
    expect([cause.length > 10, text]).toEqual([true, expect.stringContaining(cause)]);
    expect(text).toMatch(shown);
    if (steps > 0) expect(await page.getByLabel('Scrub').inputValue()).toBe(String(steps));
  });

  test('in play, a picture that throws is not left standing, and a rule that throws gives its record', async () => {
    const parts = `${adding('if (state.total > 1) by = process.env.BY ?? 1')} render: ({ total }) => (total === 1 ? null.boom : 'Total ' + total),`;
    const box = sandbox({ 'game.mjs': counterWith(parts) });
    const page = await exported(box, '--game game.mjs', { hash: '#counter' });
    for (const button of ['Begin a game', '1']) await press(page, button);
    await shows(page, 'This cannot be shown: step 1');
    expect(await page.locator('main').innerText()).not.toContain('Total');
    await press(page, '1');
    await shows(page, 'Total 2');
    await press(page, '1');
    await shows(page, "A browser has nothing of Node's");
    const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save the failed record')]);
    await download.saveAs(box.path('a.jsonl'));
    expect((await box.json('verify a.jsonl --game game.mjs')).records).toMatchObject([
      { steps: 3, onceBroke: LAWS.noThrow },
    ]);
  });

  test('all that differs can be opened, and an event log stands beside a record', async () => {
    const example = projectFile('logs/monopoly/example.jsonl');
    const box = sandbox({
      'a.jsonl': example,
      'game.mjs': counterWith('initial: () => ({ total: 0, all: Array(100).fill(7) }),'),
    });
    const page = await exported(box, '--game game.mjs');
    await drop(
      page,
      ['a.jsonl', example],
      ['a.jsonl', example.replaceAll('3433', '3000').replaceAll('"rent":22', '"rent":9')],
    );
    await page.getByText(/The setups differ in \d+ places/).click();
    expect(await page.locator('.difference code:visible').count()).toBe(example.match(/3433|"rent":22/g).length);
    await shows(page, 'a.jsonl (first) and a.jsonl (second)');

    const log = (await box.run('replay a.jsonl --json')).stdout.replace('"price":222', '"price":223');
    await drop(page, ['a.jsonl', example], ['theirs.jsonl', log]);
    await shows(page, '≠ price=223');
    expect(await page.getByLabel('Seen by').isDisabled()).toBe(true);

    await drop(page, ['c.jsonl', '{"turnlog":1,"game":"counter","version":1}\n']);
    await page.locator('summary', { hasText: 'all' }).click();
    await press(page, '…and 40 more');
    await shows(page, '99: 7');
  });

  test('the report of a simulation names its variant, and says why games failed', async () => {
    const box = sandbox({ 'game.mjs': counterWith(), 'new.mjs': counterWith(adding("throw new Error('boom')")) });
    await box.run('simulate game.mjs --with-game new.mjs --games 1 --workers 1 --html report.html');
    const page = await openPage(`file://${box.path('report.html')}`);
    expect(await page.locator('main').innerText()).toMatch(/1 game,[^]*boom[^]*--with-game new\.mjs/);
  });
});
