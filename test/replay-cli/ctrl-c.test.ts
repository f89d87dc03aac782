import { describe, expect, test } from 'vitest';
import { needs, sandbox, sandboxWithPig, until } from '../support/cli.js';

const moduleWith = (parts) => `export default {
  name: 'mine', version: 1, seats: () => [{ name: 'Ann' }], initial: () => ({}), evolve: {}, decide() {},
  next: () => ({ kind: 'choice', seat: 0, legal: ['go'] }), ${parts}
};`;
const CTRL_C = "process.kill(process.pid, 'SIGINT');";

test.each([
  ['as the last thing before a bot returns its promise', `${CTRL_C} return new Promise(() => {});`],
  ['just after that', `return new Promise(() => setImmediate(() => { ${CTRL_C} }));`],
  ['in a bot that never returns', `${CTRL_C} for (;;);`],
  ['twice, as npm passes it on', `${CTRL_C} ${CTRL_C} for (;;);`],
])('play saves and leaves if Ctrl-C comes %s', async (_when, bot) => {
  const box = sandbox({ 'g.mjs': moduleWith(`bots: { mine() { ${bot} } }`) });
  const running = box.start('play g.mjs --bot 0=mine --out g.jsonl');
  expect([await running.ended, running.output]).toEqual([[0, null], expect.stringContaining('Go on with')]);
  expect((await box.run('verify g.jsonl --game g.mjs --strict')).status).toBe(0);
});

test('play leaves, with its steps saved, if a bot loops after its first await', async () => {
  const bot = `async mine() { await null; if (globalThis.asked) { ${CTRL_C} for (;;); } globalThis.asked = true; return 'go'; }`;
  const box = sandbox({ 'g.mjs': moduleWith(`bots: { ${bot} }`) });
  const running = box.start('play g.mjs --bot 0=mine --out g.jsonl');
  await running.ended;
  expect(running.output).toContain('Go on from its record');
  expect((await box.run('resume g.jsonl --game g.mjs --bot 0=person')).stdout).toContain('Saved 1 step ');
});

describe.runIf(needs('tmux'))('on a terminal', () => {
  const withKeys = (rule) =>
    moduleWith(`keys: { hint: 'g go', help: '', press: () => ({ decision: 'go' }) },
      decide() { process.getBuiltinModule('fs').appendFileSync('begun', '.'); ${rule} }`);

  test('Ctrl-C stops a rule that never returns while single keys are read', async () => {
    const box = sandbox({ 'g.mjs': withKeys('for (;;);') });
    const terminal = box.terminal('play g.mjs --out g.jsonl');
    await terminal.shows('g go');
    terminal.keys('g');
    await until(() => box.read('begun'));
    terminal.keys('C-c');
    await terminal.shows('status 0');
    expect(terminal.screen()).toContain('Go on with');
  });

  test('keys that are pressed during a slow rule are kept', async () => {
    const box = sandbox({ 'g.mjs': withKeys('for (const end = Date.now() + 500; Date.now() < end; );') });
    const terminal = box.terminal('play g.mjs --out g.jsonl');
    await terminal.shows('g go');
    terminal.keys('g');
    await until(() => box.read('begun'));
    terminal.keys('g', 'q');
    await terminal.shows('Saved 2 steps');
  });

  test('a progress bar never turns the wrapping of lines off, so Ctrl-C cannot leave it so', async () => {
    const box = sandboxWithPig();
    const terminal = box.terminal('simulate pig.ts --games 1000000000 --workers 1');
    await terminal.shows('of 1,000,000,000 games');
    expect(box.shell("tmux -S tmux-0.socket display -p '#{wrap_flag} #{cursor_flag}'").stdout).toBe('1 1\n');
    terminal.keys('C-c');
  });
});
