// Floor: no disagreement. The tools are held to each other, and to brute force, on small random games with a fixed seed:
// 2,000 for each check, or 10,000 with `--full`. The checks are in test/support/cross-checks.js.
import { figure, fromSource, show, size, time } from './measure.js';

const { CROSS_CHECKS, disagreement } = await fromSource('test/support/cross-checks.js');
const GAMES = size(2000, 10_000);

for (const [name, property] of Object.entries(CROSS_CHECKS)) {
  let found;
  const ms = time(() => (found = disagreement(property, GAMES, 2026)));
  show(
    name,
    found ? 1 : 0,
    ' disagreements',
    { atMost: 0 },
    found ?? `${figure(GAMES)} games in ${figure(ms / 1000)} s`,
  );
}
