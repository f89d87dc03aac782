/** Turns a user's module, with all that it imports, into one ES module. The command and the page run the same code. */
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import {
  build,
  type BuildFailure,
  type BuildOptions,
  type BuildResult,
  type Loader,
  type Metafile,
  type Plugin,
} from 'esbuild';
import { badInput, formatProblem, refuseInput } from '#core/problem';
import { notingFsSource } from './data-files.js';
import { leavePackages, supplyImports } from './packages.js';

/** A module as Node will run it. */
export interface Bundle {
  /** It ends in its source map. */
  readonly code: string;
  /** A hash of the files that it is made of, and not of where they lie. */
  readonly fingerprint: string;
}

/** Each file is told where it lies, so that it can read the files beside it. Its lines keep their numbers. */
const keepLocations: Plugin = {
  name: 'keep-locations',
  setup(builder) {
    builder.onLoad({ filter: /\.[cm]?[jt]sx?$/, namespace: 'file' }, ({ path }) => {
      const source = readFileSync(path, 'utf8');
      if (!/import\.meta|__dirname|__filename/.test(source)) return undefined;
      const location = JSON.stringify({ url: pathToFileURL(path), filename: path, dirname: dirname(path) });
      const loader = /[jt]sx?$/.exec(path)![0] as Loader;
      return { contents: `const turnlogLocation = ${location}; ${source.replace(/^#!/, '//')}`, loader };
    });
  },
};

/** Gives the module a node:fs that notes what it reads. */
const noteReads = (module: string): Plugin => ({
  name: 'note-reads',
  setup(builder) {
    const namespace = 'noting-fs';
    builder.onResolve({ filter: /./, namespace }, ({ path }) => ({ path, external: true }));
    builder.onResolve({ filter: /^(node:)?fs(\/promises)?$/ }, ({ path }) => ({ path, namespace }));
    builder.onLoad({ filter: /./, namespace }, ({ path }) => ({ contents: notingFsSource(module, path) }));
  },
});

/** What the command, `--watch` and the page have in common. A package gives the file that it gives to Node. */
export const SHARED_OPTIONS = {
  bundle: true,
  write: false,
  format: 'esm',
  platform: 'node',
  mainFields: ['main', 'module'],
  conditions: ['module-sync'],
  logLevel: 'silent',
  logOverride: { 'commonjs-variable-in-esm': 'error' },
} satisfies BuildOptions;

/** What to do about some of esbuild's errors, by their id. */
const ADVICE: Readonly<Record<string, string>> = {
  'commonjs-variable-in-esm': 'Use export, or name the file .cjs or .cts.',
  'unsupported-dynamic-import': 'Write the name out, or its folder and ending: import(`./cards/${name}.ts`).',
  'unsupported-require-call': 'Write the name out, or its folder and ending: require(`./cards/${name}.js`).',
};

async function buildOrRefuse(file: string, options: BuildOptions): Promise<BuildResult> {
  try {
    return await build({ ...SHARED_OPTIONS, absWorkingDir: process.cwd(), ...options });
  } catch (error) {
    const { id = '', text = String(error), location } = (error as Partial<BuildFailure>).errors?.[0] ?? {};
    const message = ADVICE[id] ? `${text}. ${ADVICE[id]}` : text;
    const cause = formatProblem(badInput(message, { file: location?.file, line: location?.line }));
    const where = options.platform === 'browser' ? ' in a browser' : '';
    return refuseInput(`cannot load this module${where}: ${cause}`, { file });
  }
}

/** The module's code for the page, which hands its exports to `turnlogLoaded`. If it cannot be built, the command ends. */
export async function bundleForPage(file: string): Promise<string> {
  const { outputFiles } = await buildOrRefuse(file, {
    stdin: { contents: `import * as all from ${JSON.stringify(resolve(file))}; turnlogLoaded(all);`, resolveDir: '.' },
    platform: 'browser',
    mainFields: ['browser', ...SHARED_OPTIONS.mainFields],
    minify: true,
    // The bots' worker runs this code too, and is no module.
    define: { 'import.meta': '{"url":"file:///"}' },
    plugins: [supplyImports],
  });
  return outputFiles![0]!.text;
}

/** Of an installed package, only the file that is imported counts. */
function hashOfInputs({ inputs }: Metafile): string {
  const hash = createHash('sha256');
  const imported = Object.values(inputs).flatMap(({ imports }) => imports.map(({ path }) => path));
  for (const name of new Set([...Object.keys(inputs), ...imported])) {
    // After a file's name, esbuild puts the attributes with which it is imported.
    const path = name.startsWith('file:') ? fileURLToPath(name) : name.replace(/ with \{.*\}$/, '');
    if (!isBuiltin(name) && existsSync(path))
      hash.update(readFileSync(path, 'latin1').replaceAll('\r\n', '\n')).update('\0');
  }
  return hash.digest('hex');
}

/** The module for Node. `plugins` may take its imports from elsewhere. If it cannot be built, the command ends. */
export async function bundleForNode(file: string, plugins: readonly Plugin[] = []): Promise<Bundle> {
  const { outputFiles, metafile } = await buildOrRefuse(file, {
    entryPoints: [resolve(file)],
    target: `node${process.versions.node}`,
    metafile: true,
    sourcemap: 'inline',
    sourcesContent: false,
    sourceRoot: pathToFileURL('./').href,
    // What is not in the bundle would be missed by --watch, by the page and by git.
    logOverride: {
      ...SHARED_OPTIONS.logOverride,
      'unsupported-dynamic-import': 'error',
      'unsupported-require-call': 'error',
    },
    define: {
      'import.meta': 'turnlogLocation',
      __filename: 'turnlogLocation.filename',
      __dirname: 'turnlogLocation.dirname',
    },
    banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
    plugins: [supplyImports, ...plugins, noteReads(file), leavePackages, keepLocations],
  });
  return { code: outputFiles![0]!.text, fingerprint: hashOfInputs(metafile!) };
}
