// Floors: `check` gives the same report on two threads as on one, and `explore` holds a million states in 2,000 MB. That
// takes `--full`; otherwise it holds 100,000 in 500 MB. It fills a board of 4 × 4 squares until `--max-states` stops it.
//
// Plain figures: the steps a second of `check` with every law against those of `step` alone, and two threads against one.
// Most of the steps are those of the guided search, which asks fewer laws than a random run.
import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import knights, { maps, parseMap } from 'turnlog/games/knights';
import monopoly, { example } from 'turnlog/games/monopoly';
import { check, start, step, unwrap } from 'turnlog';
import { figure, measured, race, scratch, show, size } from './measure.js';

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
  [monopoly, example, 20],
  [knights, unwrap(parseMap(maps['first-steps'])), 10],
]) {
  const { ok, steps: inRuns, searchSteps } = check(game, { setup, runs });
  const steps = inRuns + searchSteps;
  assert(ok);
  const [plain, checked] = race([() => plainSteps(game, setup, steps), () => check(game, { setup, runs })], 3);
  show(
    `check against plain step, ${game.name}`,
    plain / checked,
    '×',
    {},
    `${figure((steps / checked) * 1000)} steps a second; ${figure((plain / checked) * (inRuns / steps))}× if the search's steps are not counted`,
  );
}

const module = fileURLToPath(new URL('../../docs/examples/deck-builder.ts', import.meta.url));
const [one, two] = ['1', '2'].map((workers) =>
  measured(['check', module, '--runs', '400', '--seed', 'bench', '--workers', workers, '--out', scratch('')], 2000),
);
assert.deepEqual(two.report, one.report);
show('check on two threads against one', one.ms / two.ms, '×', {}, `${figure(two.ms / 1000)} s`);

const [states, atMost] = size([100_000, 500], [1_000_000, 2000]);
const board = fileURLToPath(new URL('four-by-four.js', import.meta.url));
const { report, ms, peak } = measured(['explore', board, '--max-states', String(states)], 1800);
assert.equal(report.states, states);
show(`the peak memory of explore with ${figure(states)} states`, peak, ' MB', { atMost }, `${figure(ms / 1000)} s`);
