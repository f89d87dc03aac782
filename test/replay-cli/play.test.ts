import { readdirSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { needs, PIG, sandbox, sandboxWithPig, until } from '../support/cli.js';
import { cutDownTo, jsonLines, projectFile } from '../support/play.js';

const known = (file) => projectFile(`test/cases/monopoly/${file}`);
const logOf = async (box, file) => (await box.run(`replay ${file} --json`)).stdout;
const decisionsIn = (box, file) => jsonLines(box.read(file)).flatMap(({ decision }) => decision ?? []);
const statusOf = async (box, file) => (await box.json(`verify ${file}`)).records[0].status;

/** Two people who are offered a tile on every turn. */
const OFFERS = { 'tiles.config': 'OwnableTile A 1 1', 'players.config': 'HumanPlayer 9 Ann HumanPlayer 9 Bob' };

const moduleWith = (parts) => `import { defineGame } from 'turnlog';
export default defineGame({
  name: 'mine', version: 1, seats: () => [{ name: 'Ann' }], initial: () => ({}), evolve: {}, decide() {},
  next: () => ({ kind: 'auto' }), ${parts}
});`;

test('the known game is played from its files, and replays after they are deleted', async () => {
  const files = ['tiles.config', 'players.config', 'game.draws', 'game.decisions'];
  const box = sandbox(Object.fromEntries(files.map((file) => [file, known(file)])));
  const played = await box.run('play monopoly --draws game.draws --decisions game.decisions --out g.jsonl');
  expect(played).toMatchObject({
    status: 0,
    stderr: 'Using the tiles from tiles.config and the players from players.config.\n',
  });
  expect(played.stdout).toContain('Winner: RR, after 45 turns.');
  for (const file of files) rmSync(box.path(file));
  const expected = jsonLines(known('game.events.jsonl'));
  expect(
    cutDownTo(
      expected,
      jsonLines(await logOf(box, 'g.jsonl')).flatMap(({ events }) => events),
    ),
  ).toEqual(expected);
  expect(played.stdout.startsWith((await box.run('replay g.jsonl')).stdout)).toBe(true);
});

test('games started together differ, and each gets its own file', async () => {
  const box = sandbox();
  await Promise.all([1, 2, 3, 4].map(() => box.start('play monopoly --auto --quiet', { seeded: false }).ended));
  expect(new Set(readdirSync(box.path('logs')).map((file) => jsonLines(box.read(`logs/${file}`))[0].seed)).size).toBe(
    4,
  );
});

test('stopping and resuming equals playing through, bots included', async () => {
  const box = sandbox({ 'whole.jsonl': projectFile('logs/monopoly/example.jsonl') });
  expect((await box.run('play monopoly --auto --seed 42 --max-steps 10 --out g.jsonl')).stdout).toContain(
    'turnlog resume g.jsonl --auto',
  );
  expect((await box.run('resume g.jsonl --auto --out copy.jsonl')).status).toBe(0);
  expect((await box.run('resume g.jsonl --auto')).status).toBe(0);
  expect(await logOf(box, 'g.jsonl')).toBe(await logOf(box, 'whole.jsonl'));
  expect(box.read('copy.jsonl')).toBe(box.read('g.jsonl'));
  expect(await box.run('resume g.jsonl')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('this game is over'),
  });
});

test('a bad draw is bad input, and the game goes on from it', async () => {
  const draws = known('game.draws').trim().split(' ');
  const box = sandbox({
    a: `${draws.slice(0, 3).join(',')}\n9 9`,
    b: draws.slice(3).join('\r\n'),
    d: known('game.decisions'),
  });
  expect(await box.run('play monopoly --draws a --decisions d --out g.jsonl')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('a:2: step 4: draw number 4 is 9, but the rules ask for 1 to 6.'),
  });
  expect((await box.run('resume g.jsonl --draws b --decisions d --quiet')).stdout).toContain('RR wins.');
  expect(await statusOf(box, 'g.jsonl')).toBe('ok');
});

test('answers may be piped in; running out is no fault, and an illegal one is', async () => {
  const box = sandbox(OFFERS);
  expect((await box.run('play monopoly --out g.jsonl', '\uFEFFpass\r\n\r\nPASS')).status).toBe(0);
  expect(await box.run('resume g.jsonl', 'pass\nmaybe\nbuy\n')).toMatchObject({
    status: 2,
    stderr: 'standard input:2: step 8: "maybe" is not legal. Legal: "buy", "pass".\n',
  });
  expect([decisionsIn(box, 'g.jsonl'), await statusOf(box, 'g.jsonl')]).toEqual([['pass', 'pass', 'pass'], 'ok']);
});

test("a user's TypeScript game and bot play outside any project", async () => {
  const box = sandbox({
    'pig.ts': projectFile('docs/examples/pig.ts'),
    'shy.mts': "export default (): string => 'hold';",
    's.json': '{"goal":20,}',
  });
  expect((await box.run('play pig.ts --setup s.json --bot 0=shy.mts --seed 1 --out g.jsonl')).stdout).toContain(
    'Bob wins.',
  );
  expect((await box.run('verify g.jsonl --game pig.ts')).status).toBe(0);
  expect(await box.run('verify g.jsonl')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--game MODULE'),
  });
});

test('a rule that throws leaves a failed record, and its own stack', async () => {
  const box = sandbox({ 'g.ts': moduleWith("\nadvance(): void { throw new Error('boom'); }") });
  const { status, stderr } = await box.run('play g.ts --out g.jsonl');
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/^step 1: a rule threw Error: boom\n +at .*g\.ts:5:\d+\)\n$/),
  ]);
  expect((await box.json('verify g.jsonl --game g.ts')).records).toMatchObject([{ status: 'failed', step: 1 }]);
});

test.each([
  ['play monopoly --tiles bad --players bad', /bad:2: unknown tile.*\n.*bad:1: unknown player/s],
  ['play monopoly --tiles latin', /latin: not UTF-8; save it as UTF-8/],
  ['play monopoly --tiles none', /none: cannot read it: no such file/],
  ['play monopoly --tiles .', /a folder, not a file/],
  ['play monopoly --draws bad', /bad:1: "Tile" is not a whole number/],
  ['play monopoly --setup bad', /bad:1: not JSON/],
  ['play monopoly --setup twice', /twice:2: the key "a" is given twice/],
  [`play ${PIG} --setup typo`, /typo:3: setup.gaol: /],
  ['play pig.ts --tiles bad', /--tiles is a flag of monopoly/],
  ['play monopoly --seed 1 --draws bad', /cannot be used with/],
  ['play monopoly --max-turns 0', /from 1 to 1000000/],
  ['play monopoly --bot 6=random', /no seat 6: this game has seats 0 to 5/],
  ['play monopoly --bot 0=triky', /Did you mean tricky\?/],
  ['play monopoly --out bad', /bad: this file exists/],
  ['play monoply', /Did you mean monopoly\?/],
  ['play empty.ts', /empty.ts: it has no default export/],
  ['play broken.ts', /broken.ts: cannot load this module: .*broken.ts:1/],
])('%s is bad input', async (command, message) => {
  const box = sandboxWithPig({
    bad: 'Tile A\nTaxTil B 3',
    latin: Buffer.from('Tile Café', 'latin1'),
    typo: '{\n"goal": 5,\n"gaol": 5}',
    twice: '{"a":1,\n"a":2}',
    'empty.ts': '',
    'broken.ts': 'export default {{',
  });
  const { status, stderr } = command.includes('.ts') ? await box.run(command) : await box.run(command);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect([box.has('logs'), box.read('bad')]).toEqual([false, 'Tile A\nTaxTil B 3']);
});

test('control characters in a name never reach the terminal', async () => {
  const box = sandbox({ 'players.config': 'Player 9 "\u001B[2J\u009B\u0007" Player 9 Bob' });
  const { stdout } = await box.run('play monopoly --out g.jsonl');
  expect(stdout).toContain(String.raw`\u001b[2J\u009b\u0007 rolls`);
  expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
});

describe('nothing is lost', () => {
  test('after kill -9 at a prompt; and the lock ends with its process', async () => {
    const box = sandbox(OFFERS);
    const running = box.start('play monopoly --out g.jsonl');
    running.child.stdin.write('pass\npass\n');
    await until(() => expect(running.output.split('your decision').length).toBe(4));
    for (const command of ['resume g.jsonl', 'play monopoly --out g.jsonl --force']) {
      expect(await box.run(command)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('another turnlog is writing'),
      });
    }
    running.child.kill('SIGKILL');
    await running.ended;
    expect((await box.run('resume g.jsonl', 'pass\n')).status).toBe(0);
    expect([decisionsIn(box, 'g.jsonl').length, await statusOf(box, 'g.jsonl')]).toEqual([3, 'ok']);
  });

  test('when the disk takes no more', async () => {
    const box = sandbox({ ...OFFERS, answers: 'pass\n'.repeat(99) });
    const { status, stdout, stderr } = box.shell('ulimit -f 1; turnlog play monopoly --seed 1 --out g.jsonl < answers');
    expect([status, stderr]).toEqual([2, expect.stringContaining('g.jsonl: cannot save any more of the game')]);
    expect(await box.run('resume g.jsonl')).toMatchObject({
      status: 0,
      stderr: 'Standard input ran out.\n',
    });
    expect([decisionsIn(box, 'g.jsonl').length, await statusOf(box, 'g.jsonl')]).toEqual([
      stdout.split('does not buy').length - 1,
      'ok',
    ]);
  });

  test('when the last line is torn inside a character', async () => {
    const torn = Buffer.from(`${projectFile('logs/monopoly/unfinished.jsonl')}{"decision":"é`).subarray(0, -1);
    const box = sandbox({ 'g.jsonl': torn });
    expect([(await box.run('resume g.jsonl --auto')).status, await statusOf(box, 'g.jsonl')]).toEqual([0, 'ok']);
  });

  test.each([
    ['a game without an end', 'advance() {}'],
    ['a rule that never returns', "advance() { console.error('looping'); for (;;); }"],
  ])('on Ctrl-C in %s', async (_name, rule) => {
    const box = sandbox({ 'g.mjs': moduleWith(`${rule}`) });
    const running = box.start('play g.mjs --out g.jsonl');
    await until(() => expect(running.output + box.read('g.jsonl')).toMatch(/looping|through/));
    running.child.kill('SIGINT');
    expect([await running.ended, running.output]).toEqual([
      [0, null],
      expect.stringContaining('Go on with: turnlog resume g.jsonl --game g.mjs'),
    ]);
    expect((await box.run('verify g.jsonl --game g.mjs --strict')).status).toBe(0);
  });

  test('when the pipe is closed, which ends quietly', async () => {
    const box = sandbox({ 'tiles.config': 'Tile A' });
    const { stdout, stderr } = box.shell(
      'turnlog play monopoly --out g.jsonl | head -1; turnlog replay g.jsonl | head -1; echo ${PIPESTATUS[0]}',
    );
    expect([stdout.split('\n').at(-2), stderr.split('\n').length, await statusOf(box, 'g.jsonl')]).toEqual([
      '0',
      2,
      'ok',
    ]);
  });
});

test.runIf(needs('tmux'))('a person types or picks at a prompt, and Ctrl-C saves', async () => {
  const box = sandbox(OFFERS);
  const terminal = box.terminal('play monopoly --out g.jsonl');
  await terminal.shows('Ann, your decision');
  terminal.keys('x', 'Enter');
  await terminal.shows('none of the legal decisions');
  terminal.keys('BSpace', 'p', 'Enter');
  await terminal.shows('Bob, your decision');
  terminal.keys('Down', 'Enter');
  await terminal.shows('Turn 3');
  await terminal.shows('Ctrl-C saves');
  terminal.keys('C-c');
  await terminal.shows('Go on with: turnlog resume g.jsonl');
  await terminal.shows('status 0');
  expect([decisionsIn(box, 'g.jsonl'), await statusOf(box, 'g.jsonl')]).toEqual([['pass', 'pass'], 'ok']);
});

test.each(['describe', 'render'])(
  'if %s throws, the game is saved and the fault is shown in its own code',
  async (part) => {
    const box = sandboxWithPig({
      'g.ts': `import pig from './pig.ts'; export default { ...pig, ${part}: () => [][0].name };`,
    });
    const { status, stdout, stderr } = await box.run('play g.ts --auto --seed 1 --out g.jsonl');
    expect([status, stdout]).toEqual([1, expect.stringMatching(/Saved \d+ steps?.* in g.jsonl/)]);
    expect(stderr).toMatch(/^step \d+: a rule threw TypeError.*\n +at .*g\.ts:1:\d+\)\n$/);
  },
);

test('a label may be a number', async () => {
  const box = sandboxWithPig({
    'g.ts': `import pig from './pig.ts'; export default { ...pig, label: (word) => word.charCodeAt(0) };`,
  });
  expect((await box.run('play g.ts --seed 1 --out g.jsonl', '114\n')).status).toBe(0);
  expect(box.read('g.jsonl')).toContain('"decision":"roll"');
});

test.each(['web --game g.ts --out', 'simulate g.ts --games 1 --html', 'simulate g.ts --games 1 --csv'])(
  '%s never overwrites the rules',
  async (command) => {
    const rules = `export { default } from './pig.ts';`;
    const box = sandboxWithPig({ 'g.ts': rules });
    expect([(await box.run(`${command} g.ts`)).status, box.read('g.ts')]).toEqual([2, rules]);
  },
);
