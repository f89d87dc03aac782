import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** These take longest, so they start first and no core is left idle at the end. */
const SLOWEST = [
  'package/install',
  'package/tutorial',
  'package/manual',
  'replay-cli/queue',
  'replay-cli/web/',
  'replay-cli/',
];

class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number =>
      [...SLOWEST, ''].findIndex((name) => moduleId.includes(`/test/${name}`));
    return (await super.sort(files)).toSorted((one, other) => rank(one) - rank(other));
  }
}

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/seed.ts'],
    // Each process imports the source once, and keeps its optimised code from one file to the next.
    isolate: false,
    experimental: { viteModuleRunner: false, nodeLoader: false },
    execArgv: ['--enable-source-maps', '--import', new URL('test/support/import-source.js', import.meta.url).href],
    // More than the cores, because the tests of the queue, the terminal and the browser spend time waiting.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: SlowestFirst },
    expect: { requireAssertions: true },
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
});
