// What docs/architecture.md promises, and no linter can hold.
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { BUNDLED_NAMES } from '../../packages/core/src/games/bundled-names.js';
import { ROOT } from '../support/cli.js';
import { projectFile } from '../support/play.js';

const ROOTS = ['core/src', 'replay-cli/src', 'replay-cli/web'];
const sources = ROOTS.flatMap((root) =>
  readdirSync(`${ROOT}packages/${root}`, { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.tsx?$/.test(file))
    .map((file) => `${root}/${file}`),
);
const codeOf = (file) => projectFile(`packages/${file}`).replaceAll(/\/\*[^]*?\*\/|\/\/ .*/g, '');

test.each(ROOTS)('each bundled game has its folder in %s', (root) => {
  const folders = sources.flatMap((file) => new RegExp(`^${root}/games/(\\w+)/index`).exec(file)?.[1] ?? []);
  expect(folders.sort()).toEqual(BUNDLED_NAMES.toSorted());
});

test('no sentence of the core names a flag of the command', () => {
  const flags = new Set(projectFile('test/package/public.txt').match(/--[a-z-]+/g));
  const named = sources
    .filter((file) => file.startsWith('core/'))
    .flatMap((file) => (codeOf(file).match(/--[a-z-]+/g) ?? []).map((word) => [file, word]));
  expect(flags).toContain('--seed');
  expect(named.filter(([, word]) => flags.has(word))).toEqual([]);
});

test('the dependencies are what the built package loads', () => {
  const built = readdirSync(`${ROOT}dist`, { recursive: true, encoding: 'utf8' }).filter((file) =>
    /^(cli|client|core).*\.(js|d\.ts)$/.test(file),
  );
  const imported = built.flatMap((file) =>
    [...projectFile(`dist/${file}`).matchAll(/^import [^;]*['"]((?:@[\w-]+\/)?[\w-]+)(?:\/.*)?['"];$/gm)].map(
      ([, name]) => name,
    ),
  );
  const others = imported.filter((name) => name !== 'turnlog');
  // zod is supplied to games that have none of their own, and isows needs ws beside it.
  expect([...new Set([...others, 'zod', 'ws'])].sort((a, b) => (a < b ? -1 : 1))).toEqual(
    Object.keys(JSON.parse(projectFile('package.json')).dependencies),
  );
});
