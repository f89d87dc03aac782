import { defineConfig } from 'vite';

// The command is bundled because loading its modules one by one took longer than most commands do.
export default defineConfig({
  logLevel: 'warn',
  // jsonc-parser's main file cannot be bundled, and its ES module can.
  resolve: { tsconfigPaths: true, alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
  // These are loaded from node_modules when they are used. Every other library goes into the bundle.
  ssr: { noExternal: true, external: ['bullmq', 'esbuild', 'fast-check', 'ioredis', 'piscina'] },
  build: {
    ssr: true,
    target: 'node20',
    outDir: '../../dist/cli',
    emptyOutDir: true,
    license: { fileName: 'THIRD-PARTY-LICENSES.md' },
    rolldownOptions: {
      input: {
        main: 'src/main.ts',
        program: 'src/program.ts',
        thread: 'src/workers/thread.ts',
        'ctrl-c-thread': 'src/play/ctrl-c-thread.ts',
        'watchdog-thread': 'src/site/watchdog-thread.ts',
        'revision-files': 'src/loader/revision-files.ts',
      },
      output: {
        chunkFileNames: '[name]-[hash].js',
        // What most commands use goes into one file, since each file costs the start some milliseconds.
        codeSplitting: { groups: [{ name: 'common', minShareCount: 7 }] },
        postBanner: ({ fileName }) => (fileName === 'main.js' ? '#!/usr/bin/env node' : ''),
      },
    },
  },
});
