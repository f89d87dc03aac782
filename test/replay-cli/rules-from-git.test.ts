import { describe, expect, test } from 'vitest';
import { needs, sandbox } from '../support/cli.js';

/** A game of one decision, which is worth `points`. */
const game = (start, points = 'points') => `${start}
  export default {
    name: 'once', version: 1, seats: () => [{ name: 'Ann' }], initial: () => ({ done: false }),
    next: ({ done }) => (done ? { kind: 'over', winners: [0] } : { kind: 'choice', seat: 0, legal: ['go'] }),
    decide: (_state, _decision, { emit }) => emit({ type: 'went', points: Number(${points}) }),
    evolve: { went: (draft) => void (draft.done = true) },
  };`;

const CHECK = 'check g.ts --against HEAD --runs 1 --workers 1';
const READ = "import { readFileSync } from 'node:fs';";

/** A repository with these files committed, after `prepare` has run. */
function repository(files, prepare = ':') {
  const box = sandbox({ '.gitignore': 'node_modules\nignored*', ...files });
  box.shell(`${prepare}; git init -q && git config user.name Ann && git config user.email ann@example.com
    git add -A && git commit -qm rules`);
  return box;
}

const DIFFERS = { status: 1, stdout: expect.stringMatching(/Same as before[^]*points/), stderr: '' };

describe.runIf(needs('git'))('rules from git', () => {
  test.each([
    ['from the current folder', game(`${READ} const points = readFileSync('data/a.json');`)],
    ['in the middle of a step', game("import fs from 'fs';", "fs.readFileSync(process.cwd() + '/data/a.json')")],
    ['with a promise', game("import { readFile } from 'fs/promises'; const points = await readFile('data/a.json');")],
    ['by an installed package', game("import read from 'reader'; const points = read('data/a.json');")],
    ['by a pattern', game("const { default: points } = await import(`./data/${'A'.toLowerCase()}.json`);")],
    ['as text', game("import points from './data/a.json' with { type: 'text' };")],
  ])('a data file that is read %s is the one of the revision', async (_how, source) => {
    const box = repository({
      'g.ts': source,
      'data/a.json': '1',
      'node_modules/reader/index.js': "module.exports = (file) => require('fs').readFileSync(file);",
    });
    expect(await box.run(CHECK)).toMatchObject({ status: 0, stderr: '' });
    box.write('data/a.json', '2');
    expect(await box.run(CHECK)).toMatchObject(DIFFERS);
  });

  test('a folder has the files that it had', async () => {
    const box = repository({ 'g.ts': game("import fs from 'fs';", "fs.readdirSync('data').length"), 'data/a': '' });
    box.write('data/b', '');
    expect(await box.run(CHECK)).toMatchObject(DIFFERS);
  });

  test.each([
    ['ln -s one/g.ts g.ts', 'ln -sf two/g.ts g.ts', 'g.ts'],
    ['ln -s $PWD/one/g.ts g.ts', 'ln -sf two/g.ts g.ts', 'g.ts'],
    ['ln -s one now', 'ln -sfn two now', 'now/g.ts'],
  ])('a link leads where it led: %s', async (before, after, module) => {
    const box = repository({ 'one/g.ts': game('', '1'), 'two/g.ts': game('', '2') }, before);
    box.shell(after);
    expect(await box.run(CHECK.replace('g.ts', module))).toMatchObject(DIFFERS);
  });

  test('an alias leads where it led, to a file that is now gone', async () => {
    const paths = (folder) => JSON.stringify({ compilerOptions: { paths: { '@rules/*': [`./${folder}/*`] } } });
    const box = repository({
      'g.ts': game("import { points } from '@rules/points';"),
      'tsconfig.json': '{ "extends": "./base.json" }',
      'base.json': paths('old'),
      'old/points/index.ts': 'export const points = 1;',
    });
    box.write('base.json', paths('new'));
    box.write('new/points.ts', 'export const points = 2;');
    box.shell('rm -r old');
    expect(await box.run(CHECK)).toMatchObject(DIFFERS);
  });

  test.each([
    [`${READ} const points = readFileSync('ignored.json');`, /no such file.*'ignored.json'/],
    [`${READ} const points = readFileSync(process.execPath).length;`, /outside the repository/],
    ["const points = process.getBuiltinModule('fs').readFileSync('a.json');", /g.ts: getBuiltinModule would read/],
    [
      "import { createRequire } from 'node:module'; const points = createRequire(import.meta.url)('./a.json');",
      /g.ts:1: node:module would read the files of today/,
    ],
  ])('what git cannot know is refused: %s', async (start, cause) => {
    const box = repository({ 'g.ts': game(start), 'a.json': '1', 'ignored.json': '1' });
    expect(await box.run(CHECK)).toMatchObject({ status: 2, stderr: expect.stringMatching(cause) });
  });

  test('a module that is a link out of the repository is refused', async () => {
    const outside = sandbox({ 'g.ts': game('', '1') });
    const box = repository({}, `ln -s ${outside.path('g.ts')} g.ts`);
    expect(await box.run(CHECK)).toMatchObject({ status: 2, stderr: expect.stringContaining('a link that leaves') });
  });

  test('they are found from a hook of a linked worktree, with the game in a subfolder', () => {
    const box = repository({ 'games/g.ts': game('', '1') });
    box.shell('git worktree add -q ignored-tree');
    box.write('ignored-tree/games/g.ts', game('', '2'));
    const asInHook = 'export GIT_DIR=$PWD/.git/worktrees/ignored-tree; export GIT_INDEX_FILE=$GIT_DIR/index';
    expect(box.shell(`${asInHook}; cd ignored-tree; turnlog ${CHECK.replace('g.ts', 'games/g.ts')}`)).toMatchObject(
      DIFFERS,
    );
  });

  test('a filter is run only for a file that the rules need', async () => {
    const box = repository({
      'g.ts': game("import points from './a.json';"),
      'a.json': '1',
      'art.png': 'a pointer',
      '.gitattributes': '*.png filter=broken\n*.json filter=works',
    });
    box.shell(`git config filter.broken.smudge false; git config filter.broken.required true
      git config filter.works.smudge 'tr 1 2'; echo 2 > a.json`);
    expect(await box.run(CHECK)).toMatchObject({ status: 0, stderr: '' });
  });

  test('a partial clone fetches only what the rules need', () => {
    const box = repository({ 'g.ts': game('', '1'), 'art.png': 'old art', 'other.ts': 'old code' });
    box.write('g.ts', game('', '2'));
    box.shell(`echo new | tee art.png > other.ts; git commit -qam new; git config uploadpack.allowFilter true
      git clone -q --filter=blob:none file://$PWD ignored-clone`);
    const inClone = (command) => box.shell(`cd ignored-clone; unset GIT_NO_LAZY_FETCH; ${command}`);
    const missing = () => inClone('git rev-list --objects --missing=print HEAD').stdout.match(/^\?/gm).length;
    expect(missing()).toBe(3);
    expect(inClone(`turnlog ${CHECK.replace('HEAD', 'HEAD~1')}`)).toMatchObject(DIFFERS);
    expect(missing()).toBe(2);
  });
});
