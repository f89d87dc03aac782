import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';

const SAMPLES = join(import.meta.dirname, 'types');
const TSC = join(import.meta.dirname, '../../node_modules/.bin/tsc');

test(
  'right samples compile, and each wrong one gives one short error that names its fault',
  { timeout: 60_000 },
  () => {
    const { stdout } = spawnSync(TSC, ['--pretty', 'false'], { cwd: SAMPLES, encoding: 'utf8' });
    const errors = stdout.trim().split(/\n(?=\S)/);
    const wanted = readFileSync(join(SAMPLES, 'wrong.ts'), 'utf8')
      .split('\n')
      .flatMap((line, at) =>
        line.includes(' // ') ? [{ place: `wrong.ts(${at + 1}`, words: line.split(' // ')[1] }] : [],
      );
    expect(errors.map((error) => error.split(',')[0])).toEqual(wanted.map(({ place }) => place));
    for (const [at, error] of errors.entries()) {
      expect(error).toContain(wanted[at].words);
      expect(error.split('\n').length, error).toBeLessThanOrEqual(5);
      expect(error.length, error).toBeLessThan(500);
    }
  },
);
