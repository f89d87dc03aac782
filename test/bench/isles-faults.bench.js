// Floor: a default `check` finds each fault of the rules in test/isles/planted.ts with four seeds in five.
//
// With `--full` there are ten seeds, and nine must find it. The search was tuned on these faults. The third fault of that file is a
// leak, and is in leaks.bench.js.
import { check } from 'turnlog';
import { importModule, show, size } from './measure.js';

const SEEDS = Array.from({ length: size(5, 10) }, (_, seed) => String(seed));
const BROKEN_LAWS = { fifthCity: 'pieces are limited', staleBid: 'no pile is negative' };
const planted = await importModule('test/isles/planted.ts');

for (const [name, law] of Object.entries(BROKEN_LAWS)) {
  const lengths = SEEDS.flatMap((seed) => check(planted[name], { seed, bail: true }).failures)
    .filter((failure) => failure.law === law)
    .map(({ steps }) => steps);
  const detail = `shrunk to ${lengths.toSorted((a, b) => a - b).join(', ')} steps`;
  show(`${name}, found`, lengths.length, ` times of ${SEEDS.length}`, { atLeast: size(4, 9) }, detail);
}
