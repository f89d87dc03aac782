// How many faults `check` finds that were planted with no look at its search. Plain figures, with no floor.
//
// test/support/unseen-faults.js has the sets, and unseen-witnesses.js shows that each fault breaks a law. `check` runs
// once on each, at its default size with `bail`. Name the sets to run, as in `unseen-faults.bench.js A`, or none for all.
import { parseArgs } from 'node:util';
import { check } from 'turnlog';
import { planting, UNSEEN_FAULTS } from '../support/unseen-faults.js';
import { figure, importGame, show, time } from './measure.js';

const { positionals } = parseArgs({ options: { full: { type: 'boolean' } }, allowPositionals: true });
const all = Object.keys(UNSEEN_FAULTS);
const unknown = positionals.find((set) => !all.includes(set));
if (unknown !== undefined) {
  console.error(`There is no set "${unknown}". There are: ${all.join(', ')}.`);
  process.exit(2);
}

for (const set of positionals.length > 0 ? positionals : all) {
  const faults = Object.entries(UNSEEN_FAULTS[set]);
  const found = [];
  for (const [what, fault] of faults) {
    const game = await importGame(fault.game, [planting(fault)]);
    let report;
    const seconds = figure(time(() => (report = check(game, { seed: '0', bail: true }))) / 1000);
    const [failure] = report.failures;
    if (failure) found.push(fault);
    const outcome = failure
      ? `found in ${report.runs} runs, at step ${failure.foundAt}; shrunk to ${failure.steps} steps; "${failure.law}"`
      : `not found in ${report.runs} runs`;
    console.log(`       ${game.name}, ${what}${fault.rare ? ' (late or rare)' : ''}: ${outcome}; ${seconds} s`);
  }
  const [rareFound, rareAll] = [found, faults.map(([, fault]) => fault)].map((some) => some.filter(({ rare }) => rare));
  const detail = `${rareFound.length} of the ${rareAll.length} late or rare`;
  show(`faults of set ${set} found`, found.length, ` of ${faults.length}`, {}, detail);
}
