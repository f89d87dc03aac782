import { defineConfig } from 'vite';

// One script and one style sheet, which the command puts inside a page.
export default defineConfig({
  logLevel: 'warn',
  resolve: { tsconfigPaths: true },
  define: { 'process.env.NODE_ENV': '"production"' },
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    license: { fileName: 'THIRD-PARTY-LICENSES.md' },
    lib: {
      entry: 'web/main.ts',
      formats: ['iife'],
      name: 'turnlog',
      fileName: () => 'app.js',
      cssFileName: 'app',
    },
  },
});
