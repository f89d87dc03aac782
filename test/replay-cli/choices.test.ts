import { describe, expect, test } from 'vitest';
import { needs, ROOT, sandbox, until } from '../support/cli.js';
import { jsonLines } from '../support/play.js';

const DECK_BUILDER = `${ROOT}docs/examples/deck-builder.ts`;

/** A game of Ann and Bob that never ends. Its state counts the decisions. */
const gameWith = (parts) => `import { defineGame, oneOf, ordered, range, some } from 'turnlog';
export default defineGame({
  name: 'mine', version: 1, seats: () => [{ name: 'Ann' }, { name: 'Bob' }], initial: () => ({ made: 0 }),
  decide(state, decision, { emit }) { emit({ type: 'made' }); }, evolve: { made(draft) { draft.made++; } }, ${parts}
});`;

const TURNS = gameWith(`next: ({ made }) => ({
  kind: 'choice', seat: made % 2, prompt: 'Bet ' + made + '?', legal: ['fold'], forms: [{ raise: range(2, 1e9) }],
  optional: [0, 1].map((seat) => ({ seat, legal: ['resign'] })) })`);

const SEALED = gameWith(`next: () => ({ kind: 'auto' }), *advance(state, { emit, askAll }) {
  yield* askAll([0, 1].map((seat) => ({ seat, forms: [range(0, 9999)], prompt: 'Bid ' + state.made })));
  emit({ type: 'made' }); }`);

const movesIn = (box) =>
  jsonLines(box.read('g.jsonl')).flatMap(({ seat, decision, undoneStep }) =>
    undoneStep ? ['undo'] : decision === undefined ? [] : [`${seat} ${JSON.stringify(decision)}`],
  );

/** Waits for each text, and then types the line that follows it. */
async function answer(terminal, ...exchanges) {
  for (const [shown, line] of exchanges) {
    await terminal.shows(shown);
    if (line) terminal.keys('-l', line);
    terminal.keys('Enter');
  }
}

test('stopping in the middle of a rule and resuming equals playing through', async () => {
  const first = ['play echo', 'sieve', 'shell, raft'];
  const rest = ['["barter"]', 'Bob: resign'];
  const box = sandbox({ 's.json': '{"deck":["echo","sieve","shell","raft","barter"]}' });
  const play = (out, lines) => box.run(`play ${DECK_BUILDER} --setup s.json --seed 1 --out ${out}`, lines.join('\n'));
  const logOf = async (file) => (await box.run(`replay ${file} --game ${DECK_BUILDER} --json`)).stdout;
  expect((await play('whole.jsonl', [...first, ...rest])).stdout).toContain('Ann wins.');
  expect((await play('g.jsonl', first)).stdout).toContain('unfinished');
  expect((await box.run(`resume g.jsonl --game ${DECK_BUILDER}`, rest.join('\n'))).stdout).toContain(
    'Discard any cards',
  );
  expect(await logOf('g.jsonl')).toBe(await logOf('whole.jsonl'));
});

describe('lines', () => {
  test('fill forms, move out of turn and undo, and the record only grows', async () => {
    const box = sandbox({ 'g.mjs': TURNS, more: 'undo\nundo\n{"raise":7}\n' });
    const { stdout } = await box.run('play g.mjs --out g.jsonl', '{"raise":1000000000}\nAnn: resign\nundo\nfold\n');
    expect(stdout).toContain('Ann, your decision. Bet 0? fold / {"raise":<a whole number from 2 to 1000000000>}?');
    expect(stdout).toMatch(/Or: resign.*Ann takes back step 2\./s);
    const before = box.read('g.jsonl');
    expect((await box.run('resume g.jsonl --game g.mjs --decisions more')).status).toBe(0);
    expect(box.read('g.jsonl').startsWith(before)).toBe(true);
    expect(movesIn(box).slice(1)).toEqual(['0 "resign"', 'undo', '1 "fold"', 'undo', 'undo', '0 {"raise":7}']);
    expect((await box.run('verify g.jsonl --game g.mjs --strict')).status).toBe(0);
  });

  test.each([
    ['{"raise":1}', '"raise" must be a whole number from 2'],
    ['undo', 'seat 0 cannot undo: nobody has decided anything yet.'],
    ['Bob: resign', 'a bot plays for Bob.'],
  ])('%s is refused', async (line, message) => {
    const box = sandbox({ 'g.mjs': TURNS });
    expect(await box.run('play g.mjs --bot 1=random --out g.jsonl', line)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
    expect(movesIn(box)).toEqual([]);
  });

  test('a decision labelled undo keeps the word', async () => {
    const box = sandbox({ 'g.mjs': gameWith(`next: () => ({ kind: 'choice', seat: 0, legal: ['do', 'undo'] })`) });
    await box.run('play g.mjs --out g.jsonl', 'do\nundo\n');
    expect(movesIn(box)).toEqual(['0 "do"', '0 "undo"']);
  });

  test('a sealed answer is not told', async () => {
    const box = sandbox({ 'g.mjs': SEALED });
    expect((await box.run('play g.mjs --out g.jsonl', 'Bob: 4321\n8765\n')).stdout).not.toMatch(/4321|8765/);
    expect(movesIn(box)).toEqual(['1 4321', '0 8765']);
  });
});

describe('a bot that returns a promise', () => {
  const PLAY = 'play g.mjs --bot 0=bot.mjs --out g.jsonl';
  const boxWith = (body) => sandbox({ 'g.mjs': SEALED, 'bot.mjs': `export default async () => { ${body} };` });

  test('is awaited beside a person, and its timers do not outlast play', () => {
    const box = boxWith('setTimeout(() => {}, 1e6); await new Promise((done) => setTimeout(done, 20)); return 5;');
    expect(box.spawn(PLAY, '6\n').status).toBe(0);
    expect(movesIn(box)).toEqual(['0 5', '1 6', '0 5']);
  });

  test('is at fault if it rejects', () => {
    const { status, stdout, stderr } = boxWith("throw new Error('offline');").spawn(PLAY);
    expect([status, stdout + stderr]).toEqual([1, expect.stringMatching(/failed game.*seat 0 threw Error: offline/s)]);
  });

  test.each(['', 'setTimeout(done, 1e6)'])('does not hold up Ctrl-C (%s)', async (work) => {
    const box = boxWith(`console.error('thinking'); await new Promise((done) => { ${work} });`);
    const running = box.start(PLAY);
    await until(() => expect(running.output).toContain('thinking'));
    running.child.kill('SIGINT');
    expect([await running.ended, running.output]).toEqual([[0, null], expect.stringContaining('Go on with')]);
  });
});

describe.runIf(needs('tmux'))('on a terminal', () => {
  test('a form is asked blank by blank, and a number is never taken for a place', async () => {
    const form = `{ n: range(1, 1e9), to: oneOf([10, 1]), give: some([3, 1, 2], 1), order: ordered(['a b', 'c', 'd'], 3) }`;
    const box = sandbox({ 'g.mjs': gameWith(`next: () => ({ kind: 'choice', seat: 0, forms: [${form}] })`) });
    const terminal = box.terminal('play g.mjs --out g.jsonl');
    await answer(terminal, ['(n)', '0'], ['The answer must be a whole number', '77'], ['(to)', '1']);
    await answer(terminal, ['#1) 3', '1'], ['1) a b', '3 c, a b']);
    await terminal.shows('or undo');
    expect(jsonLines(box.read('g.jsonl')).find((line) => line.decision).decision).toEqual({
      n: 77,
      to: 1,
      give: [1],
      order: ['d', 'c', 'a b'],
    });
  });

  test('a form that whyNot forbids is asked again, with its sentence and its answers', async () => {
    const box = sandbox({
      'g.mjs':
        gameWith(`next: () => ({ kind: 'choice', seat: 0, forms: [{ to: oneOf(['x', 'y']), n: range(1, 999) }] }),
        whyNot: (view, { n }) => (n < 100 ? 'That is too little.' : undefined)`),
    });
    const terminal = box.terminal('play g.mjs --out g.jsonl');
    await answer(terminal, ['(to)', 'y'], ['(n)', '42']);
    await terminal.shows('That is too little.');
    await until(() => expect(terminal.screen()).toMatch(/too little[^]*\(to\)/));
    terminal.keys('Enter');
    await until(() => expect(terminal.screen()).toMatch(/too little[^]*\(n\)/));
    terminal.keys('0', 'Enter');
    await until(() => expect(movesIn(box)).toEqual([expect.stringMatching(/^0 (?=.*"to":"y").*"n":420/)]));
  });

  test('the menu has a form in words, and finds it by its first word', async () => {
    const choice = `{ kind: 'choice', seat: 0, legal: ['pass'], forms: [{ do: 'bid', coins: range(1, 9) }] }`;
    const box = sandbox({ 'g.mjs': gameWith(`next: () => (${choice})`) });
    const terminal = box.terminal('play g.mjs --out g.jsonl');
    await answer(terminal, ['bid: coins ‹1 to 9›', 'bid'], ['(coins)', '7']);
    await until(() => expect(movesIn(box)).toEqual([expect.stringMatching(/^0 (?=.*"do":"bid").*"coins":7/)]));
  });

  test('the menu has undo and the moves of others', async () => {
    const box = sandbox({ 'g.mjs': TURNS });
    const terminal = box.terminal('play g.mjs --out g.jsonl');
    await answer(terminal, ['Bet 0?', 'undo'], ['nobody has decided anything yet', 'Bob']);
    await answer(terminal, ['Bob, your decision', 'res'], ['Bet 1?', 'undo']);
    await terminal.shows('Bob takes back step 1.');
    expect(movesIn(box)).toEqual(['1 "resign"', 'undo']);
  });

  test('a sealed answer does not stay on the screen', async () => {
    const box = sandbox({ 'g.mjs': SEALED });
    const terminal = box.terminal('play g.mjs --out g.jsonl');
    await answer(terminal, ['Ann, your decision', '4321']);
    await terminal.shows('Bob, your decision');
    expect(terminal.screen()).not.toContain('4321');
    terminal.keys('C-c');
    await terminal.shows('status 0');
    expect([terminal.screen(), movesIn(box)]).toEqual([expect.not.stringContaining('4321'), ['0 4321']]);
  });

  test.each([
    ['the menu', '', ['Enter']],
    ['keys', `keys: { hint: '', help: '', press: (key) => key === 'f' ? { decision: 'fold' } : undefined },`, ['f']],
  ])('with %s, a view is shown only once its owner has the keyboard', async (_name, keys, fold) => {
    const box = sandbox({
      'g.mjs': gameWith(`${keys} next: ({ made }) => ({ kind: 'choice', seat: made % 2, legal: ['fold'] }),
        view: (state, seat) => ({ hand: seat === null ? '' : 'cards of ' + seat }), redact: (event) => event,
        render: ({ hand }) => hand`),
    });
    const terminal = box.terminal('play g.mjs --out g.jsonl');
    async function takeKeyboard(name, seat) {
      await until(() => expect(terminal.screen()).toMatch(new RegExp(`keyboard to ${name}(?![^]*keyboard to)`)));
      expect(terminal.screen()).not.toContain('cards of');
      terminal.keys('Enter');
      await terminal.shows(`cards of ${seat}`);
      await terminal.shows(keys ? 'm menu' : 'Search:');
      expect(terminal.screen()).not.toContain(`cards of ${1 - seat}`);
    }
    await takeKeyboard('Ann', 0);
    terminal.keys(...fold);
    await takeKeyboard('Bob', 1);
    if (keys) terminal.keys('m');
    await answer(terminal, ['Ann: …', 'Ann']);
    await until(() => expect(terminal.screen()).not.toContain('cards of'));
    await answer(terminal, ['keyboard to Ann']);
    await terminal.shows('cards of 0');
    terminal.keys('C-c');
    await terminal.shows('status 0');
    expect([terminal.screen(), movesIn(box)]).toEqual([expect.not.stringContaining('cards of'), ['0 "fold"']]);
  });

  test('single keys undo and open the menu, and Ctrl-C works while a bot thinks', async () => {
    const box = sandbox({
      'g.mjs':
        gameWith(`keys: { hint: 'f fold', help: '', press: (key) => key === 'f' ? { decision: 'fold' } : undefined },
        next: ({ made }) => ({ kind: 'choice', seat: made >> 1, prompt: 'Bet ' + made, legal: ['fold'], forms: [range(2, 9)] })`),
      'bot.mjs': 'export default () => new Promise(() => {});',
    });
    const terminal = box.terminal('play g.mjs --bot 1=bot.mjs --out g.jsonl');
    await terminal.shows('m menu');
    terminal.keys('f', 'u');
    await terminal.shows('Ann takes back step 1.');
    terminal.keys('m');
    await answer(terminal, ['Search:', '7']);
    await terminal.shows('u undo');
    terminal.keys('f');
    await until(() => expect(movesIn(box)).toEqual(['0 "fold"', 'undo', '0 7', '0 "fold"']));
    terminal.keys('C-c');
    await terminal.shows('status 0');
  });
});
