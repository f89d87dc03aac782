/** How a simulation's report is laid out in the terminal. */
import { count, figure, type Figures, type Shift, type SimulateReport, type Wins } from '#core';
import { columns } from './output.js';

const BAR_WIDTH = 24;

const percent = (rate: number): string => (100 * rate).toFixed(2);
const signed = (value: number): string => `${value > 0 ? '+' : ''}${value.toFixed(2)}`;

function bar(value: number, most: number): string {
  const eighths = Math.round((8 * BAR_WIDTH * value) / (most || 1));
  return '█'.repeat(eighths >> 3) + ' ▏▎▍▌▋▊▉'[eighths % 8]!.trim();
}

function winTable(title: string, rows: readonly Wins[], games: number): string {
  const most = Math.max(...rows.map(({ wins }) => wins));
  const scored = rows[0]?.meanScore !== undefined;
  const cells = rows.map(({ name, wins, interval: [low, high], meanScore }) => [
    name,
    `${percent(wins / games)}%`,
    `${percent(low)} to ${percent(high)}`,
    ...(scored ? [meanScore!.toFixed(2)] : []),
    bar(wins, most),
  ]);
  return columns([[title, 'Wins', '95% interval', ...(scored ? ['Score'] : []), ''], ...cells], [0, scored ? 4 : 3]);
}

function formatFigures(figures: Figures): string[] {
  const { games, seats, positions, lengths, shortest, longest } = figures;
  const most = Math.max(...lengths.map((bin) => bin.games));
  const others = Object.entries({
    'no winner': figures.noWinner,
    unfinished: figures.unfinished,
    failed: figures.failed,
  }).filter(([, number]) => number > 0);
  const bins = lengths.map(({ from, to, games: number }) => [
    from === to ? figure(from) : `${figure(from)} to ${figure(to)}`,
    figure(number),
    bar(number, most),
  ]);
  return [
    winTable('Player', seats, games),
    ...(positions ? [winTable('Seat', positions, games)] : []),
    ...(others.length > 0
      ? [others.map(([what, number]) => `${count(number, 'game')}: ${what} (${percent(number / games)}%)`).join('\n')]
      : []),
    columns([['Steps', 'Games', ''], ...bins], [2]),
    `Mean ${figures.meanSteps.toFixed(2)} steps. Shortest ${figure(shortest.steps)} (seed ${shortest.seed}), longest ${figure(longest.steps)} (seed ${longest.seed}).`,
  ];
}

function changeRow(what: string, { difference, interval: [low, high] }: Shift, scale: number): string[] {
  return [
    what,
    signed(difference * scale),
    `${signed(low * scale)} to ${signed(high * scale)}`,
    low > 0 || high < 0 ? '' : 'may be chance',
  ];
}

/** The whole report. */
export function formatSimulation(name: string, report: Omit<SimulateReport, 'failures'>): string {
  const { variant, paired } = report;
  const changes = paired && [
    ...paired.seats.map((seat) => changeRow(`${seat.name}'s wins, in points`, seat, 100)),
    changeRow('Steps', paired.steps, 1),
  ];
  return [
    `${name}: ${count(report.games, 'game')}, seed ${report.seed}`,
    ...formatFigures(report),
    ...(variant ? ['The variant, on the same seeds', ...formatFigures(variant)] : []),
    ...(changes ? [columns([['With the variant', 'Change', '95% interval', ''], ...changes], [0, 3])] : []),
  ].join('\n\n');
}
