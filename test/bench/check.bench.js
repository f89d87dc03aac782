import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import knights, { maps, parseMap } from '../../dist/core/games/knights/index.js';
import monopoly, { example } from '../../dist/core/games/monopoly/index.js';
import { check, simulate, start, step } from '../../dist/core/index.js';
import { figure, fromSource, measured, race, scratch, show, unwrap } from './measure.js';

/** Takes this many steps with `step` alone, in as many games as that needs. Nobody surrenders. */
function plainSteps(game, setup, steps) {
  for (let seed = 0; steps > 0; seed++) {
    let match = unwrap(start(game, { setup, seed: String(seed) }));
    for (; match.next.kind !== 'over' && match.step < 300 && steps > 0; steps--) {
      const { seat, legal } = match.next;
      const picked = legal?.[((steps * 2654435761) >>> 8) % legal.length];
      match = unwrap(step(game, match, legal && { seat, decision: picked === 'surrender' ? 'wait' : picked })).match;
    }
  }
}

for (const [game, setup, runs] of [
  [monopoly, example, 100],
  [knights, unwrap(parseMap(maps['first-steps'])), 100],
]) {
  const { ok, steps: inRuns, searchSteps } = check(game, { setup, runs });
  const steps = inRuns + searchSteps;
  assert(ok);
  const [plain, checked] = race([() => plainSteps(game, setup, steps), () => check(game, { setup, runs })], 3);
  show(
    `check against plain step, ${game.name}`,
    plain / checked,
    '×',
    { atLeast: 0.1 },
    `${figure((steps / checked) * 1000)} steps a second; ${figure((plain / checked) * (inRuns / steps))}× if the search's steps are not counted`,
  );
}

const { default: deckBuilder } = await fromSource('docs/examples/deck-builder.ts');
let [simulated, checked] = [];
const [simulating, checking] = race(
  [
    () => (simulated = simulate(deckBuilder, { games: 1000, bots: { 0: 'random', 1: 'random' } })),
    () => (checked = check(deckBuilder, { runs: 200 })),
  ],
  3,
);
assert(checked.ok);
const rate = (checked.steps + checked.searchSteps) / checking;
show(
  'check against simulate with random players, the deck-builder',
  rate / ((simulated.games * simulated.meanSteps) / simulating),
  '×',
  { atLeast: 0.15 },
  `${figure(rate * 1000)} steps a second`,
);

const module = fileURLToPath(new URL('../../docs/examples/deck-builder.ts', import.meta.url));
const [one, two] = ['1', '2'].map((workers) =>
  measured(['check', module, '--runs', '1200', '--seed', 'bench', '--workers', workers, '--out', scratch('')], 2000),
);
assert.deepEqual(two.report, one.report);
show('check on two threads against one', one.ms / two.ms, '×', { atLeast: 1.6 }, `${figure(two.ms / 1000)} s`);

const { report, ms, peak } = measured(['explore', fileURLToPath(new URL('four-by-four.js', import.meta.url))], 1800);
assert.equal(report.states, 1_000_000);
show('the peak memory of explore with a million states', peak, ' MB', { atMost: 2000 }, `${figure(ms / 1000)} s`);
