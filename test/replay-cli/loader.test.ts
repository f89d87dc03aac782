import { pathToFileURL } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import { bundleForNode } from '../../packages/replay-cli/src/loader/bundle.js';
import { closeBrowser, openPage, press, shows } from '../support/browser.js';
import { needs, sandbox } from '../support/cli.js';

/** The source of a game of one decision. `parts` replace parts of it. */
const game = (parts = '') => `{
  name: 'once', version: 1, seats: () => [{ name: 'Ann' }], initial: () => ({ done: false }),
  next: ({ done }) => (done ? { kind: 'over', winners: [0] } : { kind: 'choice', seat: 0, legal: ['go'] }),
  decide: (_state, _decision, { emit }) => emit({ type: 'went' }),
  evolve: { went: (draft) => void (draft.done = true) },
  ${parts}
}`;

afterAll(closeBrowser);

test('a module imports and reads what it would under Node or a bundler', async () => {
  const files = {
    'package.json': '{ "type": "module" }',
    'tsconfig.json': '{ "compilerOptions": { "paths": { "@rules/*": ["./lib/*"] } } }',
    'node_modules/common/index.js': "exports['com' + 'mon'] = 'common';",
    'node_modules/modern/package.json': '{ "type": "module", "exports": { "import": "./index.js" } }',
    'node_modules/modern/index.js': "export const modern = 'modern';",
    'lib/aliased.ts': "export const aliased: string = 'aliased';",
    'lib/computed.ts': "export const computed: string = 'computed';",
    'lib/data.json': '{ "json": "json" }',
    'lib/old.cjs': "module.exports = { old: require('node:path').basename(require('./data.json').json) };",
    'lib/text.txt': 'text',
    'lib/beside.ts': `import { readFileSync } from 'node:fs';
      const places = [new URL('text.txt', import.meta.url), __dirname + '/text.txt', import.meta.dirname + '/text.txt'];
      export const beside = places.map((place) => readFileSync(place, 'utf8')).join();`,
    'game.ts': `import type { Game } from 'turnlog';
      import { given } from 'turnlog/testing';
      import * as z from 'zod/mini';
      import { aliased } from '@rules/aliased';
      import { common } from 'common';
      import { modern } from 'modern';
      import { beside } from './lib/beside.js';
      import data from './lib/data.json';
      import { old } from './lib/old.cjs';
      const { computed } = await import('./lib/' + 'COMPUTED'.toLowerCase() + '.ts');
      console.log(typeof given, z.string().parse('zod'), aliased, common, modern, beside, data.json, old, computed);
      export default ${game()} as Game;`,
  };
  const box = sandbox(Object.fromEntries(Object.entries(files).map(([file, text]) => [`my games/${file}`, text])));
  const { status, stderr } = await box.run(['play', 'my games/game.ts', '--auto', '--quiet']);
  expect([status, stderr.split('\n')[0]]).toEqual([
    0,
    'function zod aliased common modern text,text,text json json computed',
  ]);
});

/** A package with a build for each way of asking. Only the one for `import` has a function as its default export. */
const TWO_BUILDS = {
  'package.json': '{ "type": "module" }',
  'node_modules/two/package.json': JSON.stringify({
    exports: { module: './bundler.mjs', import: './import.mjs', require: './require.cjs' },
  }),
  'node_modules/two/bundler.mjs': "export default () => 'bundler';",
  'node_modules/two/import.mjs': "export default () => 'import';",
  'node_modules/two/require.cjs': "exports.default = () => 'require';",
  'node_modules/fields/package.json': '{ "main": "main.js", "module": "module.js" }',
  'node_modules/fields/main.js': "module.exports = 'main';",
  'node_modules/fields/module.js': "export default 'module';",
  'required.cjs': "module.exports = require('two').default();",
  'builds.js': `import two from 'two'; import fields from 'fields'; import required from './required.cjs';
    export const builds = [two(), fields, required].join(); console.log(builds);`,
  'g.js': `import { builds } from './builds.js'; export default ${game("describe: () => 'Got ' + builds")};`,
};

test('a package gives the build that it gives to Node', async () => {
  const box = sandbox(TWO_BUILDS);
  expect(box.shell(`"${process.execPath}" builds.js`).stdout).toBe('import,main,require\n');
  expect((await box.run('play g.js --auto')).stdout).toContain('Got import,main,require');
});

test.runIf(needs('chromium'))('a package gives the same build to the page', async () => {
  const box = sandbox(TWO_BUILDS);
  await box.run('web --game g.js --out page.html');
  const page = await openPage(pathToFileURL(box.path('page.html')).href);
  await press(page, 'Begin a game');
  await page.getByRole('button', { name: /\bgo$/ }).click();
  await shows(page, 'Got import,main,require');
});

test.each([
  ['await import(process.env.RULES);', /g.js:2: .*Write the name out/],
  ['module.exports = {};', /g.js:2: .*name the file .cjs/],
])('%s in an ES module is refused with its line', async (line, message) => {
  const box = sandbox({ 'package.json': '{ "type": "module" }', 'g.js': `\n${line}` });
  expect(await box.run('play g.js')).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});

test('a stack names the line of the source, also on a thread, and no file is left behind', () => {
  const box = sandbox({
    'my #1/fail.ts': "type Never = never;\n\nexport function fail(): Never { throw new Error('no'); }",
    'g.ts': `import { fail } from './my #1/fail.js'; export default ${game('decide: () => fail()')};`,
  });
  for (const command of ['play g.ts --auto', 'check g.ts --runs 1']) {
    const { stdout, stderr } = box.shell(`mkdir -p tmp; TMPDIR=$PWD/tmp turnlog ${command}`);
    expect(stdout + stderr).toContain(`${box.path('my #1/fail.ts')}:3:`);
    expect(box.shell('ls -A tmp').stdout).toBe('');
  }
});

test('a fingerprint changes with any import, and not with the folder', async () => {
  const files = {
    'g.ts':
      "import a from './a.txt' with { type: 'text' }; import 'b'; import 'c'; export default [a, import.meta.url];",
    'a.txt': 'a',
    'node_modules/b/index.js': 'exports.b = 1;',
    'node_modules/c/index.js': 'export const c = 1;',
  };
  const fingerprint = async (changed) =>
    (await bundleForNode(sandbox({ ...files, ...changed }).path('g.ts'))).fingerprint;
  const first = await fingerprint({});
  expect(await fingerprint({})).toBe(first);
  for (const [file, text] of Object.entries(files)) expect(await fingerprint({ [file]: `${text} 2;` })).not.toBe(first);
});

test('a module with no default export is told so', async () => {
  const { status, stderr } = await sandbox({ 'g.ts': `export const game = ${game()};` }).run('play g.ts');
  expect([status, stderr]).toEqual([2, 'g.ts: it has no default export. Write: export default defineGame({ … })\n']);
});

const WRITE = "() => { try { Object.freeze({ a: 1 }).a = 2; return 'ignored'; } catch { return 'refused'; } }";

test.runIf(needs('chromium')).each([
  ['module.exports', 'g.js', `const write = ${WRITE}; module.exports =`],
  ['top-level await', 'g.ts', `const write = await Promise.resolve(${WRITE}); export default`],
])('a module with %s runs in strict mode, in the terminal and in the page', async (_style, file, start) => {
  // "start" is also the name of the first page.
  const box = sandbox({ [file]: `${start} ${game("name: 'start', describe: () => `The write is ${write()}.`")};` });
  expect((await box.run(`play ${file} --auto`)).stdout).toContain('The write is refused.');
  await box.run(`web --game ${file} --out page.html`);
  const page = await openPage(pathToFileURL(box.path('page.html')).href);
  await press(page, 'Begin a game');
  await page.getByRole('button', { name: /\bgo$/ }).click();
  await shows(page, 'The write is refused.');
});

test.each(['check g.ts --runs 2', 'explore g.ts'])(
  '%s takes a callable schema, and rules that use `this`',
  async (command) => {
    const schema = "Object.assign(() => {}, { '~standard': { version: 1, validate: (value) => ({ value }) } })";
    const box = sandbox({
      'g.ts': `export default ${game(`setup: ${schema}, initial() { return { done: !this.name }; }`)};`,
    });
    expect(await box.run(command)).toMatchObject({ status: 0, stderr: '' });
  },
);

test.each([
  ['monopoly', ''],
  ['knights', "setup: { '~standard': { version: 1, validate: () => ({ value: {} }) } }"],
])('a game of your own may be named %s', async (name, setup) => {
  const box = sandbox({ 'g.ts': `export default ${game(`name: '${name}', ${setup}`)};` });
  const { status, stderr } = await box.run('play g.ts --auto --quiet --out g.jsonl');
  expect([status, stderr]).toEqual([0, expect.not.stringContaining('Using')]);
  expect(JSON.parse(box.read('g.jsonl').split('\n')[0]).setup).toEqual({});
  expect((await box.run('verify g.jsonl --game g.ts')).status).toBe(0);
});

test("a variant of a bundled game takes that game's flags and files", async () => {
  const box = sandbox({
    'g.ts': "import monopoly from 'turnlog/games/monopoly'; export default { ...monopoly, version: 2 };",
    'tiles.config': 'OwnableTile Road 10 5000\nTaxTile Toll 4000',
  });
  for (const flag of ['', ' --max-turns 3']) {
    const { status, stderr } = await box.run(`play g.ts --auto --quiet${flag}`);
    expect([status, stderr]).toEqual([0, expect.stringContaining('Using the tiles from tiles.config')]);
  }
});

test('all that a rule logs on a thread reaches standard error in order, however slow the reader', () => {
  const box = sandbox({
    'g.ts': `import { log } from 'node:console';
      const writers = [console.log, log, (line) => process.stdout.write(line + '\\n')];
      const decide = (_state, _decision, { emit }) => {
        for (let line = 0; line < 3000; line++) writers[line % 3]('line ' + line);
        emit({ type: 'went' });
      };
      export default ${game('decide')};`,
  });
  const { stdout } = box.shell(
    'turnlog simulate g.ts --games 5 --workers 1 --json --step-timeout 0.8 2>&1 >out | (read -r; sleep 1.2; echo "$REPLY"; cat)',
  );
  const lines = Array.from({ length: 15_000 }, (_, line) => `line ${line % 3000}`);
  expect(stdout.match(/^line .*/gm).join() === lines.join()).toBe(true);
  expect(JSON.parse(box.read('out')).games).toBe(5);
});

test('what a rule logs before it stalls is kept', () => {
  const box = sandbox({
    'g.ts': `export default ${game("decide() { console.log('a'); console.log('b'); for (;;); }")};`,
  });
  expect(box.spawn('check g.ts --runs 1 --workers 1 --step-timeout 0.2').stderr).toMatch(/^a\nb\n/);
});

test('the word import in a string or as a method stays as it is', async () => {
  const words = 'const words = { import(what: string) { return `import(${what})`; } };';
  const box = sandbox({
    'g.ts': `${words} export default ${game("describe: () => words.import('wheat') + ' import(rye)'")};`,
  });
  expect((await box.run('play g.ts --auto')).stdout).toContain(' import(wheat) import(rye)');
});

test.each(['play ./a.mjs', 'check ./a.mjs', 'verify . --game ./a.mjs'])(
  '%s refuses a game that is an instance of a class',
  async (command) => {
    const { status, stderr } = await sandbox({ 'a.mjs': 'export default new (class Game {})();', 'a.jsonl': '' }).run(
      command,
    );
    expect([status, stderr]).toEqual([2, expect.stringContaining('it is an instance of a class')]);
  },
);
