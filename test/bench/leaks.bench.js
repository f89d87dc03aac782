// Floors: a default `check` finds each leak with nine seeds in ten. It raises no false alarm, and on Isles 400 twins count.
//
// The leaks are in test/support/leaks.js and below. Twins were tuned on them. The true games are checked
// with one seed, and with `--full` with five.
import { check } from 'turnlog';
import knights from 'turnlog/games/knights';
import { alarm, counts, withTellingSiren, workshop } from '../support/leaks.js';
import { importGame, median, show, size } from './measure.js';

const seeds = (length) => Array.from({ length }, (_, seed) => String(seed));
const [isles, deckBuilder, kuhnPoker] = await Promise.all(
  ['test/isles/isles.ts', 'docs/examples/deck-builder.ts', 'docs/examples/kuhn-poker.ts'].map((path) =>
    importGame(path),
  ),
);

const LEAKING = {
  'a skipped question': workshop(),
  'a skipped question, after the turn has ended': workshop({ endsFirst: true }),
  'the order of keys': counts(),
  canUndo: alarm(),
  "a question that the deck-builder's siren skips": withTellingSiren(deckBuilder),
  'a bought card of Isles told to all': {
    ...isles,
    redact: (event, seat, context) => (event.type === 'bought' ? event : isles.redact(event, seat, context)),
  },
};

for (const [what, game] of Object.entries(LEAKING)) {
  const reports = seeds(10).map((seed) => check(game, { seed, bail: true }));
  const found = reports.filter(({ failures }) => failures[0]?.law === 'Secrets are kept');
  const note = `after a median of ${median(found.map(({ runs }) => runs))} runs`;
  show(`${what}, found`, found.length, ' times of 10', { atLeast: 9 }, note);
}

for (const game of [isles, deckBuilder, kuhnPoker, knights, workshop({ alwaysAsks: true })]) {
  const reports = seeds(size(1, 5)).map((seed) => check(game, { seed }));
  const twins = Math.min(...reports.map((report) => report.twins));
  show(`false alarms in ${game.name}`, reports.flatMap(({ failures }) => failures).length, '', { atMost: 0 });
  if (game === isles) show('twins that count in Isles', twins, '', { atLeast: 400 });
}
