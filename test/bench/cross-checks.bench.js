// Tests the tools against each other, and against brute force, on many random games.
import { figure, fromSource, show, time } from './measure.js';

const { CROSS_CHECKS, disagreement } = await fromSource('test/support/cross-checks.js');
const GAMES = Number(process.argv[2] ?? 10_000);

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
