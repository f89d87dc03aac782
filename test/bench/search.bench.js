// The search bot in Isles, beside the game's own bot. Plain figures, with no floor: so few games say little, and
// `--full` plays more. The player moves from seat to seat, so an equal of the other three would win 25 %.
import { askBot, begin, play, simulate, unwrap } from 'turnlog';
import { figure, importGame, show, size } from './measure.js';

const isles = await importGame('test/isles/isles.ts');
const games = size(4, 100);
const percent = (share) => figure(100 * share);

for (const rival of ['random', 'default'])
  for (const bot of ['default', 'search']) {
    const bots = { 0: bot, 1: rival, 2: rival, 3: rival };
    const { seats, searchSkipped, unfinished } = simulate(isles, { games, seed: 'bench', rotate: true, bots });
    const { wins, interval } = seats[0];
    const skipped = searchSkipped === undefined ? '' : `, ${percent(searchSkipped)} % of searches skipped`;
    const detail = `${interval.map(percent).join(' to ')} %, ${unfinished} unfinished${skipped}`;
    show(`${bot} against three of ${rival}`, wins, ` of ${games} games won`, {}, detail);
  }

// Both bots are asked in the same positions: those of seat 0 with more than one option, in a game of the default bots.
const spent = { default: 0, search: 0 };
let decisions = 0;
let { recording } = unwrap(begin(isles, { seed: 'bench' }));
for (let { next } = recording.match; next.kind !== 'over'; { next } = recording.match) {
  const move = askBot(recording);
  const choice = (next.choices ?? [next]).find(({ seat }) => seat === 0);
  if (move.seat === 0 && choice && (choice.forms || choice.legal.length > 1)) {
    decisions++;
    for (const bot of Object.keys(spent)) {
      const before = process.cpuUsage();
      askBot(recording, bot, { seat: 0 });
      const { user, system } = process.cpuUsage(before);
      spent[bot] += (user + system) / 1000;
    }
  }
  ({ recording } = unwrap(play(recording, move)));
}
for (const [bot, ms] of Object.entries(spent))
  show(`${bot}, processor time for a decision`, ms / decisions, ' ms', {}, `${decisions} decisions`);
