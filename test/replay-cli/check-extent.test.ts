import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { counterWith } from '../support/browser.js';
import { needs, sandbox, sandboxWithPig, until } from '../support/cli.js';

const RULES = `type State = { total: number };
export function decide(state: State, by: number, { emit }): void {
  if (state.total > 100) {
    emit({ type: 'added', by: bonus() }); // never
    return;
  }
  if (by === 1) return void emit({ type: 'added', by });
  else emit({ type: 'added', by: by ?? [] }); // never
}

function bonus(): number {
  return 7; // never
}

export function next({ total }: State) {
  return total >= 5 ? { kind: 'over', winners: [0] } : { kind: 'choice', seat: 0, legal: [1, 2] };
}`;

test.each([1, 3])('neverRun has the lines that no run reached, on %i threads', async (workers) => {
  const box = sandbox({
    'rules/rules.ts': RULES,
    'node_modules/kit/index.js': 'exports.unused = () => { return 1; };',
    'game.ts': counterWith(
      'decide, next, kit,',
      "import { decide, next } from './rules/rules.ts'; import kit from 'kit';",
    ).replace(/^ {2}(next|decide): .*\n/gm, ''),
  });
  const check = `check game.ts --seed s --runs 90 --max-steps 50 --workers ${workers}`;
  expect((await box.json(check)).neverRun).toEqual([
    { file: 'rules/rules.ts', line: 3, endLine: 6 },
    { file: 'rules/rules.ts', line: 8, endLine: 8 },
    { file: 'rules/rules.ts', line: 11, endLine: 13 },
  ]);
  expect((await box.run(check)).stdout).toMatch(
    /rules\/rules.ts:3-6, 8, 11-13\ncounter: every law holds in 90 runs of \d+ steps in all: \d+ finished, 3 places never run \(--seed s\)\.\n$/,
  );
});

test('neverRun leaves out an older version and its helpers, but not its copy in the rules of today', async () => {
  const unused =
    'evolve: { added: (draft, { by }) => void (draft.total += by), lost: (draft) => void (draft.total = 0) },';
  const box = sandbox({
    'old.ts': counterWith(
      `${unused} render: (state) => words(state),`,
      'const stars = (n) => "*".repeat(n);\nfunction words({ total }) { return stars(total); }',
    ),
    'game.ts': counterWith(
      `version: 2, previous: [old], upgrade: (state) => state,\n${unused}`,
      "import old from './old.ts';",
    ).replace(/^ {2}evolve: .*\n/m, ''),
  });
  box.write('old.ts', box.read('old.ts').replace(/^ {2}evolve: .*\n/m, ''));
  expect((await box.json('check game.ts --runs 5')).neverRun).toEqual([{ file: 'game.ts', line: 10, endLine: 10 }]);
});

test('the games of "sometimes" are not saved among the failures', async () => {
  const box = sandbox({ 'game.mjs': counterWith('sometimes: { three: ({ after }) => after.total === 3 },') });
  expect((await box.json('check game.mjs --runs 5')).reached).toMatchObject([
    { record: 'logs/reached/counter-three.jsonl' },
  ]);
  expect(readdirSync(box.path('logs'))).toEqual(['reached']);
});

test('check tests the metrics', async () => {
  const box = sandbox({ 'game.mjs': counterWith('metrics: { odd: ({ total }) => 1 / (total - 6) },') });
  expect((await box.json('check game.mjs --runs 20')).failures).toMatchObject([
    { law: 'Metrics are numbers', steps: 3, message: expect.stringContaining('"odd" gave Infinity') },
  ]);
});

test('under --against, each version fills in its own defaults', async () => {
  const box = sandboxWithPig({ 'goal.json': '{ "goal": 10 }', 'none.json': '{}' });
  box.write('old.ts', box.read('pig.ts').replace('goal: 100', 'goal: 5'));
  const failures = async (setup) =>
    (await box.json(`check pig.ts --against old.ts --runs 8 --max-steps 60 --setup ${setup}`)).failures;
  expect(await failures('none.json')).toMatchObject([{ law: 'Same as before' }]);
  expect(await failures('goal.json')).toEqual([]);
});

/** Once the fault has been met, every step is slow, so that shrinking goes on until it is stopped. */
const SLOW_TO_SHRINK = counterWith(
  `next: () => ({ kind: 'choice', seat: 0, legal: [1, 2] }),
  invariants: { small({ total }) {
    if (met > 3) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000);
    met += total >= 30;
    return total < 30;
  } },`,
  'let met = 0;',
).replace(/^ {2}next: .*\n/m, '');

test('a failure is named when it is found, and Ctrl-C keeps it in the middle of shrinking', async () => {
  const box = sandbox({ 'game.mjs': SLOW_TO_SHRINK });
  const running = box.start('check game.mjs --workers 1');
  await until(() => expect(running.output).toContain('Found: small'));
  expect(running.output).not.toContain('FAILED');
  running.child.kill('SIGINT');
  expect((await running.ended)[0]).toBe(1);
  expect(running.output).toMatch(/FAILED: small[^]*counter: stopped early; so far, 1 law broken \(--seed \w+\)\.\n$/);
  box.write('game.mjs', SLOW_TO_SHRINK.replace('met > 3', 'false'));
  expect((await box.run(/Repeat it with: turnlog (.*)/.exec(running.output)[1])).stderr).toContain('"small" is broken');
});

test.runIf(needs('tmux'))('the progress line says when it is shrinking', async () => {
  const terminal = sandbox({ 'game.mjs': SLOW_TO_SHRINK }).terminal('check game.mjs --workers 1');
  await terminal.shows('shrinking');
  expect(terminal.screen()).toMatch(/of 400 runs; 1 law broken; shrinking, now \d+ steps/);
});

const NO_BID = counterWith(
  `next: () => ({ kind: 'choice', seat: 0, forms: [{ $blank: 'range', min: 0, max: 2 ** 40 }] }), whyNot: () => 'No.',`,
);

test('simulate says that games have stopped where "whyNot" allowed nothing', async () => {
  const { stdout } = await sandbox({ 'game.mjs': NO_BID }).run('simulate game.mjs --games 2');
  expect(stdout).toContain('2 games: stopped at a form for which sampling found no decision that "whyNot" allows.');
});

test('check says so too, and does not blame --max-steps', async () => {
  const { stdout } = await sandbox({ 'game.mjs': NO_BID }).run('check game.mjs --runs 2 --max-steps 5');
  expect(stdout).toContain('2 runs stopped at a form for which sampling found no decision that "whyNot" allows.');
  expect(stdout).not.toContain('--max-steps');
});
