import { expect, test } from 'vitest';
import { BUNDLED_NAMES } from '#core';
import { PIG, ROOT, sandbox } from '../support/cli.js';
import { projectFile } from '../support/play.js';

/** The names that a module exports, types included, read from its declarations. */
function exportsOf(file) {
  return [...projectFile(file).matchAll(/export (?:type )?(?:\{(.*?)\}|\*) from '(.*?)\.js'/gs)].flatMap(
    ([, names, from]) =>
      names
        ? names.split(',').flatMap((name) => /\w+$/.exec(name.trim()) ?? [])
        : exportsOf(file.replace(/[^/]+$/, `${from}.d.ts`)),
  );
}

/** The paths of a report's fields. What lies under these keys belongs to the game. */
function fieldsOf(value, path = '') {
  if (typeof value !== 'object' || value === null || /\.(events|event|decision|(state|setup)\[]\.[ab])$/.test(path))
    return [path];
  if (Array.isArray(value)) return [path, ...value.flatMap((item) => fieldsOf(item, `${path}[]`))];
  return [path, ...Object.entries(value).flatMap(([key, field]) => fieldsOf(field, `${path}.${key}`))];
}

// Programs rely on every line of public.txt. Add to it, but never change or remove one.
test('the exports, the flags and the JSON fields are those that are promised', async () => {
  const example = projectFile('logs/monopoly/example.jsonl');
  const box = sandbox({
    'r/a.jsonl': example,
    'r/changed.jsonl': example.replace('"buy"', '"pass"'),
    'r/torn.jsonl': `${projectFile('logs/monopoly/unfinished.jsonl')}{"st`,
    'r/slip.jsonl': `${example}{"Draws":[]}\n`,
    'r/mended.jsonl': `${example.split('\n')[0]}\n{"failed":{"step":1,"law":"a law"}}\n`,
    'throws.ts': `import pig from '${PIG}'; export default { ...pig, decide: () => [][0].name };`,
  });
  const climb = `${ROOT}test/saved/games.ts`;
  const reports = [
    `verify r ${ROOT}test/saved --game ${climb}`,
    'diff r/a.jsonl --with tiles.1.tax=1000',
    'diff r/a.jsonl r/changed.jsonl',
    'diff r/changed.jsonl r/a.jsonl',
    'diff r --with players.1.money=1',
    'explore throws.ts',
    'diff r --with tiles.1.tax=1000',
    `migrate r ${ROOT}test/saved --game ${climb} --out new`,
    'check throws.ts --runs 1 --seed s',
    `explore ${climb}`,
    `simulate ${PIG} --games 2 --seed s --rotate --with goal=50`,
    'simulate throws.ts --games 1',
  ].flatMap((command) => fieldsOf(box.json(command)).map((field) => `${command.split(' ')[0]} --json ${field}`));
  const logs = ['', ' --why turns'].flatMap((flags) =>
    box
      .run(`replay r/a.jsonl --json${flags}`)
      .stdout.trim()
      .split('\n')
      .flatMap((line) => fieldsOf(JSON.parse(line)).map((field) => `replay --json ${field}`)),
  );
  const flags = [...box.run('--help').stdout.matchAll(/^ {2}(\w+) \[options]/gm)].flatMap(([, name]) =>
    [...box.run(`${name} --help`).stdout.matchAll(/^ {2}(--[\w-]+)( <)?/gm)].map(
      ([, flag, value]) => `${name} ${flag}${value ? ' VALUE' : ''}`,
    ),
  );
  const entries = Object.entries(JSON.parse(projectFile('package.json')).exports).flatMap((pair) =>
    pair[0].includes('*') ? BUNDLED_NAMES.map((name) => pair.map((path) => path.replace('*', name))) : [pair],
  );
  const names = entries.flatMap(([entry, file]) =>
    exportsOf(String(file).replace('.js', '.d.ts')).map((name) => `import turnlog${entry.slice(1)} ${name}`),
  );
  const lines = new Set([...names, ...flags, ...reports, ...logs].map((line) => line.trim()));
  await expect(`${[...lines].sort((a, b) => (a < b ? -1 : 1)).join('\n')}\n`).toMatchFileSnapshot('public.txt');
});
