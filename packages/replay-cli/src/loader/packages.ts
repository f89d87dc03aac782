/** Where the packages that a user's module imports come from. */
import { readFileSync } from 'node:fs';
import { dirname, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { init, parse } from 'es-module-lexer';
import type { Plugin } from 'esbuild';
import { isInstalled } from './revision-files.js';

const HERE = dirname(fileURLToPath(import.meta.url));

/** Marks a plugin's own question to esbuild, which no plugin answers. */
export const ASK_ESBUILD = 'ask esbuild';

/** Whether a file is a part of turnlog itself. */
export const isOurs = (path: string): boolean => path.startsWith(dirname(HERE) + sep);

/** A module may import these even when it lies outside any project. Its own zod comes first: it may be another version. */
export const supplyImports: Plugin = {
  name: 'supply-imports',
  setup(builder) {
    builder.onResolve({ filter: /^(turnlog|zod)(\/|$)/ }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData === ASK_ESBUILD || pluginData === HERE) return undefined;
      if (path.startsWith('turnlog')) return { path: fileURLToPath(import.meta.resolve(path)), sideEffects: false };
      const own = await builder.resolve(path, { kind, resolveDir, pluginData: HERE });
      return own.errors.length === 0 ? own : builder.resolve(path, { kind, resolveDir: HERE, pluginData: ASK_ESBUILD });
    });
  },
};

/** Node loads an installed package from where it lies, since it may have files or native code beside it. */
export const leavePackages: Plugin = {
  name: 'leave-packages',
  async setup(builder) {
    await init();
    builder.onResolve({ filter: /./, namespace: 'package' }, ({ path }) => ({ path, external: true }));
    builder.onResolve({ filter: /^[\w@#]/ }, async ({ path: name, kind, importer, resolveDir, pluginData }) => {
      if (pluginData || kind === 'entry-point' || (isInstalled(importer) && !isOurs(importer))) return undefined;
      const { path } = await builder.resolve(name, { kind, resolveDir, pluginData: ASK_ESBUILD });
      if (!isInstalled(path) || !/\.([cm]?js|node)$/.test(path)) return undefined;
      return kind === 'require-call' || !isEsModule(path)
        ? { path, namespace: 'package' }
        : { path: pathToFileURL(path).href, external: true };
    });
    // Through this stub any name can be imported, as in the page, and not only those that Node finds in CommonJS.
    builder.onLoad({ filter: /./, namespace: 'package' }, ({ path }) => ({
      contents: `module.exports = require(${JSON.stringify(path)});`,
    }));
  },
};

function isEsModule(path: string): boolean {
  if (!path.endsWith('.js')) return path.endsWith('.mjs');
  const [, , , hasModuleSyntax] = parse(readFileSync(path, 'utf8'));
  return hasModuleSyntax;
}
