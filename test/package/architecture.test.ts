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
const filesWith = (pattern) =>
  sources.filter((file) => !file.startsWith('core/src/games/') && pattern.test(codeOf(file))).sort();

test('few files know the fields of a choice', () => {
  expect(filesWith(/(next|choice)\.(legal|seat)\b|\blegal( }|,|: readonly De)|kind [!=]== 'choice'/)).toEqual([
    'core/src/contract/choice.ts',
    'core/src/contract/game.ts',
    'core/src/engine/choices.ts',
    'core/src/engine/fast-runner.ts',
    'core/src/engine/list-moves.ts',
    'core/src/session/bots.ts',
    'core/src/session/search-bot.ts',
    'core/src/tools/simulate/play-one-game.ts',
  ]);
});

test('one loop plays a game, and one more is tuned', () => {
  expect(filesWith(/\b(for|while) \(.*kind [!=]== '(over|auto|choice)'/)).toEqual([
    'core/src/engine/fast-runner.ts',
    'core/src/session/play-loop.ts',
  ]);
});

test.each(ROOTS)('each bundled game has its folder in %s', (root) => {
  const folders = sources.flatMap((file) => new RegExp(`^${root}/games/(\\w+)/index`).exec(file)?.[1] ?? []);
  expect(folders.sort()).toEqual(BUNDLED_NAMES.toSorted());
});

test('no sentence of the core names a flag of the command', () => {
  expect(sources.filter((file) => file.startsWith('core/') && / --[a-z]{3}/.test(codeOf(file)))).toEqual([]);
});

test('the dependencies are what the built package loads', () => {
  const built = readdirSync(`${ROOT}dist`, { recursive: true, encoding: 'utf8' }).filter((file) =>
    /^(cli|core).*\.(js|d\.ts)$/.test(file),
  );
  const imported = built.flatMap((file) =>
    [...projectFile(`dist/${file}`).matchAll(/^import [^;]*['"]((?:@[\w-]+\/)?[\w-]+)(?:\/.*)?['"];$/gm)].map(
      ([, name]) => name,
    ),
  );
  // zod is supplied to games that have none of their own.
  expect([...new Set([...imported, 'zod'])].sort((a, b) => (a < b ? -1 : 1))).toEqual(
    Object.keys(JSON.parse(projectFile('package.json')).dependencies),
  );
});
