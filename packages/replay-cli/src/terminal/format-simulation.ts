/** How a simulation's report is laid out in the terminal. */
import { count, figure } from '#core/games';
import type { Figures, SimulateReport } from '#core/tools/simulate';
import { columns } from './output.js';
import { changeTables, describeLengths, measureTables, type ReportTable, winTables } from './simulation-tables.js';

const BAR_WIDTH = 24;

function bars(values: readonly number[]): string[] {
  const most = Math.max(...values) || 1;
  return values.map((value) => {
    const eighths = Math.round((8 * BAR_WIDTH * value) / most);
    return '█'.repeat(eighths >> 3) + ' ▏▎▍▌▋▊▉'[eighths % 8]!.trim();
  });
}

/** Only the wins have bars: the other tables leave no room for them. */
function formatTable({ headings, rows, unit, notes }: ReportTable): string {
  const last = unit === 'wins' ? bars(rows.map(({ value }) => value)) : rows.map(({ remark = '' }) => remark);
  const lines = [[...headings, ''], ...rows.map(({ cells }, at) => [...cells, last[at]!])];
  return [columns(lines, [0, headings.length]), ...notes].join('\n');
}

function formatFigures(figures: Figures): string[] {
  const { bins, note } = describeLengths(figures);
  const games = figures.lengths.map((bin) => bin.games);
  const histogram = bars(games).map((bar, at) => [bins[at]!, figure(games[at]!), bar]);
  return [
    ...winTables(figures).map(formatTable),
    columns([['Steps', 'Games', ''], ...histogram], [2]),
    note,
    ...measureTables(figures).map(formatTable),
  ];
}

/** The whole report. */
export function formatSimulation(name: string, report: Omit<SimulateReport, 'failures'>): string {
  return [
    `${name}: ${count(report.games, 'game')}, seed ${report.seed}`,
    ...formatFigures(report),
    ...(report.variant ? ['The variant, on the same seeds', ...formatFigures(report.variant)] : []),
    ...changeTables(report).map(formatTable),
  ].join('\n\n');
}
