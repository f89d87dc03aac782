import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { ROOT } from '../support/cli.js';
import { projectFile } from '../support/play.js';

const PROGRAM = 'test/package/signatures.ts';

// Without a tsconfig, `turnlog` resolves through the package's own "exports" to the built declarations.
test('a program written against the released types still compiles', () => {
  const flags = '--ignoreConfig --strict --noEmit --module nodenext --skipLibCheck'.split(' ');
  const { status, stdout, stderr } = spawnSync(`${ROOT}node_modules/.bin/tsc`, [...flags, PROGRAM], {
    cwd: ROOT,
    encoding: 'utf8',
  });
  expect({ status, stdout, stderr }).toEqual({ status: 0, stdout: '', stderr: '' });
});

test('that program uses every export', () => {
  const code = projectFile(PROGRAM).replace(/^import .*|\/\/.*|\/\*.*?\*\//gm, '');
  const names = [...projectFile('test/package/public.txt').matchAll(/^import (\S+) (\w+)$/gm)].map(([, entry, name]) =>
    entry.startsWith('turnlog/games/') ? `${entry.split('/').pop()}.${name}` : name,
  );
  expect(names).not.toEqual([]);
  expect(names.filter((name) => !new RegExp(`(?<![.\\w])${name}\\b`).test(code))).toEqual([]);
});
