// Lets Node itself import the TypeScript source. Vite's module runner reads every imported name through a getter,
// which slows the core's inner loops.
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { transform } from 'esbuild';

const ROOT = new URL('../..', import.meta.url);
const BUILT = new URL('dist/', ROOT).href;
const { paths } = JSON.parse(readFileSync(new URL('tsconfig.json', ROOT), 'utf8')).compilerOptions;

const isSource = (url = '') => /^file:.*\.ts(\?|$)/.test(url) && !url.includes('/node_modules/');

/** The file that tsconfig.json gives for a name such as `turnlog/games/knights`. */
function mapped(specifier) {
  for (const [pattern, [target]] of Object.entries(paths)) {
    const match = new RegExp(`^${pattern.replace('*', '(.+)')}$`).exec(specifier);
    if (match) return new URL(target.replace('*', match[1]), ROOT);
  }
  return undefined;
}

/** Maps the package's own names, and `./x.js` to `./x.ts`. The built command gets what it would in a process of its own. */
export function resolve(specifier, context, next) {
  const { parentURL = '' } = context;
  if (!parentURL.startsWith(ROOT.href) || parentURL.startsWith(BUILT) || parentURL.includes('/node_modules/'))
    return next(specifier, context);
  const file = specifier.startsWith('.') ? new URL(specifier.replace(/\.js$/, '.ts'), parentURL) : mapped(specifier);
  return next(file && existsSync(file) ? file.href : specifier, context);
}

/** Strips the types. */
export async function load(url, context, next) {
  if (!isSource(url)) return next(url, context);
  const sourcefile = fileURLToPath(url);
  const options = { loader: 'ts', target: `node${process.versions.node}`, sourcemap: 'inline', sourcesContent: false };
  const { code } = await transform(readFileSync(sourcefile, 'utf8'), { ...options, sourcefile });
  return { format: 'module', source: code, shortCircuit: true };
}
