// Feeds the readers a million damaged inputs.
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { figure, scratch, show } from './measure.js';

// The built command does not export its readers, so the fuzzer is bundled with the source.
const outfile = scratch('fuzz.mjs');
const entry = fileURLToPath(new URL('../support/fuzz.js', import.meta.url));
await build({
  entryPoints: [entry],
  outfile,
  bundle: true,
  format: 'esm',
  platform: 'node',
  mainFields: ['module', 'main'],
});
const { fuzz, READERS } = await import(pathToFileURL(outfile).href);

const names = Object.keys(READERS);
for (const [seed, name] of names.entries()) {
  // Nine readers play a game for each input, and six only parse.
  const count = /record|event/.test(name) ? 18_000 : 140_000;
  const { finds, slowest } = fuzz(name, count, seed);
  show(name, finds.length, ' failures', { atMost: 0 }, `${figure(count)} inputs, the slowest ${figure(slowest)} ms`);
  for (const { text, stack } of finds) console.log(JSON.stringify(text), '\n', stack);
}
