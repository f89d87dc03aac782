// Feeds the readers a million damaged inputs.
import { figure, fromSource, show } from './measure.js';

const { fuzz, READERS } = await fromSource('test/support/fuzz.js');

const names = Object.keys(READERS);
for (const [seed, name] of names.entries()) {
  // Nine readers play a game for each input, and six only parse.
  const count = /record|event/.test(name) ? 18_000 : 140_000;
  const { finds, slowest } = fuzz(name, count, seed);
  show(name, finds.length, ' failures', { atMost: 0 }, `${figure(count)} inputs, the slowest ${figure(slowest)} ms`);
  for (const { text, stack } of finds) console.log(JSON.stringify(text), '\n', stack);
}
