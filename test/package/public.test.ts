import { expect, test } from 'vitest';
import { BUNDLED_NAMES } from '#core/games';
import { ROOT, sandboxWithPig } from '../support/cli.js';
import { jsonLines, projectFile } from '../support/play.js';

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

// A snapshot, so that no public name changes unseen. `vitest -u` renews it.
test('the exports, the flags and the JSON fields are those of public.txt', async () => {
  const example = projectFile('logs/monopoly/example.jsonl');
  const box = sandboxWithPig({
    'r/a.jsonl': example,
    'r/changed.jsonl': example.replace('"buy"', '"pass"'),
    'r/torn.jsonl': `${projectFile('logs/monopoly/unfinished.jsonl')}{"st`,
    'r/slip.jsonl': `${example}{"Draws":[]}\n`,
    'r/mended.jsonl': `${example.split('\n')[0]}\n{"failed":{"step":1,"law":"a law"}}\n`,
    'throws.ts': "import pig from './pig.ts'; export default { ...pig, decide: () => [][0].name };",
    'live/a.jsonl': '{"turnlog":1,"game":"deal","version":1,"seed":"s"}\n{"decision":0}\n',
    'live/b.jsonl': projectFile('test/saved/new-version.jsonl').replace('R5Zy', 'AAAA'),
    'deal.ts': `import { deal2 } from '${ROOT}test/support/new-versions.ts'; export default { ...deal2, rewrite: (moves) => [...moves, { seat: 0, decision: 9 }, ...moves], mend: () => 'drop' };`,
    'measured.ts':
      "import pig from './pig.ts'; export default { ...pig, metrics: { one: () => 1, each: () => [1, 2] } };",
    'leaks.ts': `import pig from './pig.ts';
      export default { ...pig, secrets: { hidden: () => ['pot'] }, sometimes: { any: () => true, none: () => false } };`,
  });
  const climb = `${ROOT}test/saved/games.ts`;
  const commands = [
    `verify r ${ROOT}test/saved --game ${climb}`,
    'diff r/a.jsonl --with tiles.1.tax=1000',
    'diff r/a.jsonl r/changed.jsonl',
    'diff r/changed.jsonl r/a.jsonl',
    'diff r --with players.1.money=1',
    'explore throws.ts',
    'diff r --with tiles.1.tax=1000',
    `migrate r ${ROOT}test/saved --game ${climb} --out new`,
    'verify live --game deal.ts',
    'migrate live --game deal.ts --in-place',
    'check throws.ts --runs 1 --seed s',
    'check leaks.ts --runs 4 --max-steps 5 --seed s',
    `explore ${climb}`,
    'simulate pig.ts --games 2 --seed s --rotate --with goal=50',
    'simulate measured.ts --games 2 --seed s --with goal=50 --count held',
    'simulate throws.ts --games 1',
  ];
  const reports = [];
  for (const command of commands) {
    const report = await box.json(command);
    reports.push(...fieldsOf(report).map((field) => `${command.split(' ')[0]} --json ${field}`));
  }
  const printed = async (command) => (await box.run(command)).stdout;
  const logs = jsonLines(
    (await printed('replay r/a.jsonl --json')) + (await printed('replay r/a.jsonl --json --why turns')),
  ).flatMap((line) => fieldsOf(line).map((field) => `replay --json ${field}`));
  const flags = [];
  for (const [, name] of (await printed('--help')).matchAll(/^ {2}(\w+) \[options]/gm)) {
    for (const [, flag, value] of (await printed(`${name} --help`)).matchAll(/^ {2}(--[\w-]+)( <)?/gm))
      flags.push(`${name} ${flag}${value ? ' VALUE' : ''}`);
  }
  const entries = Object.entries(JSON.parse(projectFile('package.json')).exports).flatMap((pair) =>
    pair[0].includes('*') ? BUNDLED_NAMES.map((name) => pair.map((path) => path.replace('*', name))) : [pair],
  );
  const names = entries.flatMap(([entry, file]) =>
    (entry.endsWith('.json') ? [''] : exportsOf(String(file).replace('.js', '.d.ts'))).map(
      (name) => `import turnlog${entry.slice(1)} ${name}`,
    ),
  );
  const lines = new Set([...names, ...flags, ...reports, ...logs].map((line) => line.trim()));
  await expect(`${[...lines].sort((a, b) => (a < b ? -1 : 1)).join('\n')}\n`).toMatchFileSnapshot('public.txt');
});
