import { defineConfig } from 'vite';

// The command is bundled because loading its modules one by one took longer than most commands do.
export default defineConfig({
  logLevel: 'warn',
  resolve: { tsconfigPaths: true },
  // What every command needs goes into the bundle. The rest is loaded from node_modules when it is used.
  ssr: {
    noExternal: [
      'commander',
      'fast-string-width',
      'fast-string-truncated-width',
      'fp-ts',
      'immer',
      'leven',
      'picocolors',
      'seedrandom',
      'valibot',
    ],
  },
  build: {
    ssr: true,
    target: 'node20',
    outDir: '../../dist/cli',
    emptyOutDir: true,
    license: { fileName: 'THIRD-PARTY-LICENSES.md' },
    rolldownOptions: {
      input: { main: 'src/main.ts', thread: 'src/threads/thread.ts' },
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
});
