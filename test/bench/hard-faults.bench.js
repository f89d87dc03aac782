// Floors: `check` finds each leak with every seed, finds each deep fault with four seeds in five, and raises no false alarm.
//
// test/support/hard-faults.js plants the leaks in a small card game, and has the games with a deep fault, on which the
// guided search was tuned. Each is also stored in four other ways. `check` runs at its default size with five seeds, and gives each true game 1,000 runs of up to
// 40 steps. With `--full` there are ten seeds and 10,000 runs.
import { check } from 'turnlog';
import { cardGame, DEEP_FAULTS, LEAKS, STORAGES, storedAs } from '../support/hard-faults.js';
import { figure, importGame, median, show, size } from './measure.js';

const SEEDS = Array.from({ length: size(5, 10) }, (_, seed) => String(seed));

function showFound(what, game, law, atLeast) {
  const found = SEEDS.flatMap((seed) => check(game, { seed, bail: true }).failures).filter(
    (failure) => failure.law === law,
  );
  show(
    `${what}, found`,
    found.length,
    ` times of ${SEEDS.length}`,
    { atLeast },
    `shrunk to a median of ${median(found.map(({ steps }) => steps))} steps`,
  );
}

for (const leak of LEAKS) showFound(leak, cardGame(leak), 'Secrets are kept', SEEDS.length);
for (const [what, game] of Object.entries(DEEP_FAULTS)) showFound(what, game, 'sound', size(4, 8));
for (const [what, game] of Object.entries(DEEP_FAULTS))
  for (const [how, storage] of Object.entries(STORAGES))
    showFound(`${what}, ${how}`, storedAs(storage, game), 'sound', size(4, 8));

const runs = size(1000, 10_000);
const examples = await Promise.all(
  ['kuhn-poker', 'deck-builder'].map((name) => importGame(`docs/examples/${name}.ts`)),
);
for (const game of [cardGame(), ...examples]) {
  const { failures, twins } = check(game, { runs, maxSteps: 40 });
  show(`false alarms in ${figure(runs)} runs of ${game.name}`, failures.length, '', { atMost: 0 }, `${twins} twins`);
}
