import { check } from '../../dist/core/index.js';
import { cardGame, DEEP_FAULTS, LEAKS } from '../support/hard-faults.js';
import { fromSource, median, show } from './measure.js';

const SEEDS = Array.from({ length: 10 }, (_, seed) => String(seed));

function showFound(what, game, law, atLeast) {
  const found = SEEDS.flatMap((seed) => check(game, { seed, bail: true }).failures).filter(
    (failure) => failure.law === law,
  );
  show(
    `${what}, found`,
    found.length,
    ' times of 10',
    { atLeast },
    `shrunk to a median of ${median(found.map(({ steps }) => steps))} steps`,
  );
}

const { default: kuhnPoker } = await fromSource('docs/examples/kuhn-poker.ts');
const { default: deckBuilder } = await fromSource('docs/examples/deck-builder.ts');
const PARTS = {
  leaks: () => LEAKS.forEach((leak) => showFound(leak, cardGame(leak), 'Secrets are kept', 10)),
  deep: () => Object.entries(DEEP_FAULTS).forEach(([what, game]) => showFound(what, game, 'sound', 8)),
  true() {
    for (const game of [cardGame(), kuhnPoker, deckBuilder]) {
      const { failures, twins } = check(game, { runs: 10_000, maxSteps: 40 });
      show(`false alarms in 10,000 runs of ${game.name}`, failures.length, '', { atMost: 0 }, `${twins} twins`);
    }
  },
};
for (const part of process.argv[2] ? [process.argv[2]] : Object.keys(PARTS)) PARTS[part]();
