// Floor: no reader crashes or hangs, and a damaged record is `ok` only if its events are those that it had, or their beginning.
//
// Every reader gets seeded mutations of small samples, from test/support/fuzz.js: 100,000 in all, or a million with `--full`.
import { figure, fromSource, show, size } from './measure.js';

const { fuzz, READERS } = await fromSource('test/support/fuzz.js');

const names = Object.keys(READERS);
for (const [seed, name] of names.entries()) {
  // Nine readers play a game for each input, and six only parse.
  const count = /record|event/.test(name) ? size(1800, 18_000) : size(14_000, 140_000);
  const { finds, slowest } = fuzz(name, count, seed);
  show(name, finds.length, ' failures', { atMost: 0 }, `${figure(count)} inputs, the slowest ${figure(slowest)} ms`);
  for (const { text, stack } of finds) console.log(JSON.stringify(text), '\n', stack);
}
