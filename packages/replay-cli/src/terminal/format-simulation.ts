/** How a simulation's report is laid out in the terminal. */
import {
  changeRows,
  count,
  countRows,
  figure,
  type Figures,
  formatMean,
  type Interval,
  LINK_NOT_CAUSE,
  metricRows,
  type Shift,
  type SimulateReport,
  VARIANT_SHOWS_CAUSE,
  type Wins,
} from '#core';
import { columns } from './output.js';

const BAR_WIDTH = 24;
const MOST_ROWS = 30;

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

const between = ([low, high]: Interval, format: (end: number) => string): string => `${format(low)} to ${format(high)}`;

function countTable(figures: Figures, name: string): string {
  const { rows, notes } = countRows(figures, name, MOST_ROWS);
  const hasWins = rows.some(({ winRate }) => winRate !== undefined);
  const cells = rows.map(({ name: value, perGame, interval, winRate, winRateInterval }) => [
    value,
    formatMean(perGame),
    between(interval, formatMean),
    ...(winRateInterval ? [`${percent(winRate!)}%`, between(winRateInterval, percent)] : hasWins ? ['', ''] : []),
  ]);
  const headings = [name, 'Per game', '95% interval', ...(hasWins ? ['Won by seats with it', '95% interval'] : [])];
  return [columns([headings, ...cells], [0]), ...notes].join('\n');
}

function formatMeasures(figures: Figures): string[] {
  const metrics = metricRows(figures.metrics, figures.seats).map(({ name, value, interval }) => [
    name,
    formatMean(value),
    between(interval, formatMean),
  ]);
  return [
    ...(metrics.length > 0 ? [columns([['Metric', 'Mean', '95% interval'], ...metrics], [0])] : []),
    ...Object.keys(figures.counts ?? {}).map((name) => countTable(figures, name)),
  ];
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
    ...formatMeasures(figures),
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
    ...paired.seats.map((seat) => changeRow(`${seat.name}'s wins in 100 games`, seat, 100)),
    changeRow('Steps', paired.steps, 1),
    ...changeRows(report, MOST_ROWS).map((row) => changeRow(row.name, { ...row, difference: row.value }, 1)),
  ];
  const hasWinRates = Object.values(report.counts ?? {}).some((rows) => rows.some((row) => 'winRate' in row));
  return [
    `${name}: ${count(report.games, 'game')}, seed ${report.seed}`,
    ...formatFigures(report),
    ...(variant ? ['The variant, on the same seeds', ...formatFigures(variant)] : []),
    ...(hasWinRates ? [LINK_NOT_CAUSE] : []),
    ...(changes
      ? [columns([['With the variant', 'Change', '95% interval', ''], ...changes], [0, 3]), VARIANT_SHOWS_CAUSE]
      : []),
  ].join('\n\n');
}
