import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import knights, { maps, parseMap } from '../../dist/core/games/knights/index.js';
import monopoly, { example } from '../../dist/core/games/monopoly/index.js';
import { check, start, step } from '../../dist/core/index.js';
import { figure, measured, race, show, unwrap } from './measure.js';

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
  [knights, unwrap(parseMap(maps['first-steps'])), 20],
]) {
  const { ok, steps } = check(game, { setup, runs });
  assert(ok);
  const [plain, checked] = race([() => plainSteps(game, setup, steps), () => check(game, { setup, runs })], 5);
  show(
    `check against plain step, ${game.name}`,
    plain / checked,
    '×',
    { atLeast: 0.1 },
    `${figure((steps / checked) * 1000)} steps a second`,
  );
}

const { report, ms, peak } = measured(['explore', fileURLToPath(new URL('four-by-four.js', import.meta.url))], 1800);
assert.equal(report.states, 1_000_000);
show('the peak memory of explore with a million states', peak, ' MB', { atMost: 2000 }, `${figure(ms / 1000)} s`);
