/** Turns a user's module, with all that it imports, into one ES module. The command and the page run the same code. */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { isModuleNamespaceObject } from 'node:util/types';
import { init, parse } from 'es-module-lexer';
import { build, type BuildFailure, type BuildOptions, type Loader, type Plugin } from 'esbuild';
import { badInput, formatProblem, refuseInput } from '#core';

const HERE = dirname(fileURLToPath(import.meta.url));

/** A module may import these even when it lies outside any project. Its own zod comes first: it may be another version. */
const supplyImports: Plugin = {
  name: 'supply-imports',
  setup(builder) {
    builder.onResolve({ filter: /^(turnlog|zod)(\/|$)/ }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData === HERE) return undefined;
      if (path.startsWith('turnlog')) return { path: fileURLToPath(import.meta.resolve(path)), sideEffects: false };
      const own = await builder.resolve(path, { kind, resolveDir, pluginData: HERE });
      return own.errors.length === 0 ? own : builder.resolve(path, { kind, resolveDir: HERE, pluginData: HERE });
    });
  },
};

/** Under Node an installed package is loaded from where it lies, since it may have files or native code beside it. */
const leavePackages: Plugin = {
  name: 'leave-packages',
  setup(builder) {
    builder.onResolve({ filter: /^[\w@]/ }, ({ path: name, importer, resolveDir }) => {
      if (importer.startsWith(dirname(HERE))) return { path: import.meta.resolve(name), external: true };
      if (importer.includes('node_modules')) return undefined;
      try {
        const require = createRequire(join(resolveDir, 'module.js'));
        const path = require.resolve(name);
        if (!/node_modules.*\.(c?js|mjs|node)$/.test(path)) return undefined;
        const isEsm = isModuleNamespaceObject(require(path));
        return isEsm ? { path: pathToFileURL(path).href, external: true } : { path, namespace: 'commonjs' };
      } catch {
        return undefined;
      }
    });
    // Through this stub any name can be imported, and not only those that Node finds in a CommonJS package.
    builder.onLoad({ filter: /./, namespace: 'commonjs' }, ({ path }) => ({
      contents: `module.exports = require(String(${JSON.stringify(path)}));`,
    }));
  },
};

/** A package that is imported only when it is needed may be absent until then. */
const allowAbsent: Plugin = {
  name: 'allow-absent',
  setup(builder) {
    builder.onResolve({ filter: /^[\w@]/ }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData || (kind !== 'dynamic-import' && kind !== 'require-call')) return undefined;
      const { errors } = await builder.resolve(path, { kind, resolveDir, pluginData: HERE });
      return errors.length > 0 ? { path, external: true } : undefined;
    });
  },
};

/** A file may be CommonJS in a package of `"type": "module"`. esbuild ignores that field for a path that a plugin gives. */
const allowCommonJs: Plugin = {
  name: 'allow-commonjs',
  setup(builder) {
    builder.onResolve({ filter: /^(\.|\/|\w:)/ }, async ({ path: name, kind, importer, resolveDir, pluginData }) => {
      if (pluginData || importer.startsWith(dirname(HERE)) || importer.includes('node_modules')) return undefined;
      const { path } = await builder.resolve(name, { kind, resolveDir, pluginData: HERE });
      const source = /\.[jt]s$/.test(path) ? readFileSync(path, 'utf8') : '';
      return /\bmodule\.exports\b|^exports\.|^export =/m.test(source) ? { path } : undefined;
    });
  },
};

/** The source, with `turnlogMeta.` before each `import(…)` whose name is known only when it runs, so that it cannot be bundled. */
async function withComputedImports(source: string, loader: Loader): Promise<string> {
  if (loader.endsWith('x') || !/\bimport\s*\(/.test(source)) return source;
  await init();
  const computed = parse(source)[0].filter(
    (found) => found.type === 'dynamic' && (found.specifier === undefined || found.glob) && !found.probablyTypeOnly,
  );
  return computed.reduceRight(
    (text, { importStart: at }) => `${text.slice(0, at)}turnlogMeta.${text.slice(at)}`,
    source,
  );
}

/** Each file keeps its own idea of where it lies, so that it can read and import the files beside it. */
const keepLocations: Plugin = {
  name: 'keep-locations',
  setup(builder) {
    builder.onLoad({ filter: /\.[cm]?[jt]sx?$/, namespace: 'file' }, async ({ path }) => {
      const loader = /[jt]sx?$/.exec(path)![0] as Loader;
      const written = readFileSync(path, 'utf8');
      // What the lexer cannot read is left for esbuild, which says what is wrong with it.
      const source = await withComputedImports(written, loader).catch(() => written);
      if (!/import\.meta|__dirname|__filename|require\.resolve|turnlogMeta/.test(source)) return undefined;
      const meta = `const turnlogMeta = turnlogMetaOf(${JSON.stringify(path)});`;
      return { contents: `${meta} ${source.replace(/^#!/, '//')}`, loader };
    });
  },
};

const optionsFor = (file: string): Record<'node' | 'browser', BuildOptions> => ({
  browser: {
    stdin: { contents: `import * as all from ${JSON.stringify(resolve(file))}; turnlogLoaded(all);`, resolveDir: '.' },
    minify: true,
    plugins: [supplyImports, allowCommonJs],
  },
  node: {
    entryPoints: [resolve(file)],
    target: `node${process.versions.node}`,
    mainFields: ['module', 'main'],
    sourcemap: 'inline',
    sourcesContent: false,
    sourceRoot: `${pathToFileURL('.').href}/`,
    define: {
      'import.meta': 'turnlogMeta',
      __filename: 'turnlogMeta.filename',
      __dirname: 'turnlogMeta.dirname',
      'require.resolve': 'turnlogMeta.require.resolve',
    },
    banner: {
      js: `const require = turnlogMetaOf(${JSON.stringify(resolve(file))}).require;`,
    },
    plugins: [supplyImports, allowCommonJs, leavePackages, allowAbsent, keepLocations],
  },
});

/** The module's code for one platform. In a browser it hands its exports to `turnlogLoaded`. If it cannot be built, the command ends. */
export async function bundle(file: string, platform: 'node' | 'browser'): Promise<string> {
  try {
    const options = { bundle: true, write: false, format: 'esm', logLevel: 'silent' } as const;

    return (await build({ ...optionsFor(file)[platform], ...options, platform })).outputFiles[0]!.text;
  } catch (error) {
    const { text = String(error), location } = (error as Partial<BuildFailure>).errors?.[0] ?? {};
    const cause = formatProblem(badInput(text, { file: location?.file, line: location?.line }));
    return refuseInput(`cannot load this module${platform === 'node' ? '' : ' in a browser'}: ${cause}`, { file });
  }
}
