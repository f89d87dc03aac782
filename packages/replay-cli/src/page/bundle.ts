import { fileURLToPath } from 'node:url';
import { build, type BuildFailure } from 'esbuild';
import { badInput } from '#core/engine/problem';
import { providedTo } from '../games/module.js';
import { stop } from '../stop.js';

/** The user's module as one script for the page, which leaves its exports in `turnlogGame`. */
export async function bundleGame(file: string): Promise<string> {
  const alias = Object.fromEntries(providedTo(file).map((name) => [name, fileURLToPath(import.meta.resolve(name))]));
  try {
    const options = {
      bundle: true,
      write: false,
      minify: true,
      format: 'iife',
      globalName: 'turnlogGame',
      logLevel: 'silent',
    } as const;
    const { outputFiles } = await build({ entryPoints: [file], alias, ...options });
    return outputFiles[0]!.text;
  } catch (error) {
    const { text = String(error), location } = (error as Partial<BuildFailure>).errors?.[0] ?? {};
    return stop(
      badInput(`this cannot run in a browser: ${text}`, { file: location?.file ?? file, line: location?.line }),
    );
  }
}
