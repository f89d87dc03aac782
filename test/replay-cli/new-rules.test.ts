import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { needs, ROOT, sandbox, until } from '../support/cli.js';

const from = (name) => `export { ${name} as default } from '${ROOT}test/support/new-versions.ts';`;
const DEAL = `import { shuffle } from 'turnlog';
  import { readFileSync } from 'node:fs';
  import { SIZE } from '../common/size';
  import { bonus } from 'bonus';
  import { factor } from '@ours/factor';
  const cards = JSON.parse(readFileSync(new URL('cards.json', import.meta.url), 'utf8'));
  export default {
    name: 'deal', version: 1, seats: () => [{ name: 'Ann' }], initial: () => ({ hand: null, points: 0 }),
    next: ({ hand }) => !hand ? { kind: 'auto' } : hand.length ? { kind: 'choice', seat: 0, legal: [...hand.keys()] } : { kind: 'over', winners: [0] },
    advance: (_, { emit, draw }) => emit({ type: 'dealt', hand: shuffle(cards, draw).slice(0, SIZE) }),
    decide: ({ hand }, at, { emit }) => emit({ type: 'played', at, points: bonus + factor * hand[at] }),
    evolve: { dealt: (draft, { hand }) => (draft.hand = hand), played(draft, { at, points }) { draft.hand.splice(at, 1); draft.points += points; } },
  };`;

async function dealt() {
  const box = sandbox({ 'deal.ts': from('deal'), 'deal-2.ts': from('deal2') });
  await box.run('play deal.ts --auto --seed s --max-steps 2 --out live/a.jsonl');
  return box;
}

test('a game goes on under new rules, and the story says where they changed', async () => {
  const box = await dealt();
  expect((await box.run('migrate live --game deal-2.ts --in-place --from-now')).stdout).toBe(
    'migrated     live/a.jsonl\n',
  );
  expect((await box.run('resume live/a.jsonl --game deal-2.ts --auto')).status).toBe(0);
  expect((await box.run('replay live/a.jsonl --game deal-2.ts')).stdout).toMatch(
    /The rules change to version 2\.\n {4}3 /,
  );
});

test('a position that has changed is a warning, and the original is kept', async () => {
  const box = await dealt();
  const old = box.read('live/a.jsonl');
  const strict = await box.run('migrate live --game deal-2.ts --in-place --strict');
  expect([strict.status, strict.stdout, box.read('live/a.jsonl')]).toEqual([
    1,
    expect.stringMatching(/^otherPosition live/),
    old,
  ]);
  const { status, stdout } = await box.run('migrate live --game deal-2.ts --in-place');
  expect([status, box.read('live/a.jsonl.original')]).toEqual([0, old]);
  expect(stdout).toMatch(/Warning: its position has changed, at hand[^]*kept as live\/a.jsonl.original/);
});

test('a kill leaves each record old or new, and no changed one without its original', async () => {
  const box = await dealt();
  const old = box.read('live/a.jsonl');
  for (let at = 0; at < 100; at++) box.write(`live/${at}.jsonl`, old);
  const running = box.start('migrate live --game deal-2.ts --in-place');
  await until(() => expect(running.output).toContain('migrated'));
  running.child.kill('SIGKILL');
  await running.ended;
  for (const name of readdirSync(box.path('live')).filter((one) => one.endsWith('.jsonl')))
    expect(box.read(`live/${name}`) === old ? old : box.read(`live/${name}.original`)).toBe(old);
  expect((await box.run('verify live --game deal-2.ts')).stdout).toContain('101 records: 101 ok');
});

test('a record whose state has changed is refused until it is migrated', async () => {
  const box = await dealt();
  box.write(
    'more.ts',
    "import deal from './deal.ts'; export default { ...deal, initial: () => ({ hand: null, points: 5 }) };",
  );
  const said = expect.stringContaining('the state is not');
  expect(await box.run('verify live --game more.ts')).toMatchObject({ status: 1, stdout: said });
  expect(await box.run('resume live/a.jsonl --game more.ts --auto')).toMatchObject({ status: 1, stderr: said });
  expect((await box.run('migrate live --game more.ts --in-place')).status).toBe(0);
  expect((await box.run('resume live/a.jsonl --game more.ts --auto')).status).toBe(0);
});

test('--why goes on past a divergence', async () => {
  const box = await dealt();
  box.write('edited.ts', "import two from './deal-2.ts'; export default { ...two, version: 1, previous: [] };");
  expect(await box.run('replay live/a.jsonl --game edited.ts --why points')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^ {4}2 {2}0 → \d {2}played/),
    stderr: expect.stringMatching(/step 1 differs[^]*as it plays today/),
  });
});

describe.runIf(needs('git'))('rules from git', () => {
  function repository() {
    const box = sandbox({
      'my games/deal/deal.ts': DEAL,
      'my games/deal/cards.json': '[1,2,3,4,5,6]',
      'my games/common/size.ts': 'export const SIZE = 3;',
      'packages/factor/package.json': '{"name":"@ours/factor"}',
      'packages/factor/index.js': 'export const factor = 1;',
      'node_modules/bonus/index.js': 'exports.bonus = 1;',
      '.gitignore': 'node_modules\nlogs',
    });
    box.shell(`mkdir node_modules/@ours && ln -s ../../packages/factor node_modules/@ours/factor
      git init -q && git config user.name Ann && git config user.email ann@example.com
      git commit -q --allow-empty -m empty && git add -A && git commit -qm rules`);
    return { ...box, inGames: (command) => box.shell(`cd 'my games' && ${command}`) };
  }

  test('every part of the rules is taken from the revision, and the repository stays as it is', () => {
    const box = repository();
    box.inGames('turnlog play deal/deal.ts --auto --out logs/a.jsonl');
    const compare = (path) => box.inGames(`turnlog diff ${path} --game deal/deal.ts --since HEAD`);
    expect(compare('logs/a.jsonl').stdout).toContain('The games are the same');
    for (const [file, changed, difference] of [
      ['my games/common/size.ts', 'export const SIZE = 2;', 'dealt.hand'],
      ['my games/deal/cards.json', '[7,8,9,7,8,9]', 'dealt.hand'],
      ['packages/factor/index.js', 'export const factor = 2;', 'played.points'],
    ]) {
      const old = box.read(file);
      box.write(file, changed);
      const look = () => box.shell('find .git -type f | sort | xargs cat | cksum').stdout;
      const before = look();
      expect(compare('logs').stdout).toMatch(new RegExp(`${difference}[^]*--game deal/deal.ts --since HEAD`));
      expect([look(), box.read(file)]).toEqual([before, changed]);
      box.write(file, old);
    }
  });

  test('check finds the shortest game that differs, and says how to see it', () => {
    const box = repository();
    const check = () => box.inGames('turnlog check deal/deal.ts --against HEAD --runs 5');
    expect(check().status).toBe(0);
    box.write('packages/factor/index.js', 'export const factor = 2;');
    const { status, stdout } = check();
    expect([status, stdout]).toEqual([1, expect.stringContaining('FAILED: Same as before (2 steps)')]);
    expect(box.inGames(/turnlog diff .*/.exec(stdout)[0]).stdout).toContain('first differ at step 2');
  });

  test.each([
    ['turnlog check deal/deal.ts --against nowhere', 'git has no revision "nowhere"'],
    ['turnlog check deal/deal.ts --against HEAD~1', 'deal/deal.ts: git has no such file at HEAD~1'],
    ['turnlog check deal/deal.ts --against=--output=made', 'git has no revision "--output=made"'],
    ["turnlog check deal/deal.ts --against '$(touch made)'", 'git has no revision'],
    ['PATH= turnlog check deal/deal.ts --against HEAD', 'git, which cannot be run'],
    ['rm -rf ../.git; turnlog check deal/deal.ts --against HEAD', 'is not in a git repository'],
    ['turnlog check monopoly --against HEAD', 'only your own module'],
    ['turnlog diff logs --since HEAD', '--game MODULE'],
  ])('%s gets a clear message', (command, message) => {
    const box = repository();
    expect(box.inGames(command)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    expect(box.shell('find . -name made').stdout).toBe('');
  });
});
