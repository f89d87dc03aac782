/** A simulation's report as tables of text. The page shows the same ones, so nothing here needs Node. */
import { count, figure } from '#core/games';
import {
  type Figures,
  type Interval,
  type Mean,
  MOST_VALUES,
  nameOfValue,
  type Shift,
  type SimulateReport,
  type Wins,
} from '#core/tools/simulate';

/** A figure with its interval. The first cell names it. */
interface ReportRow {
  readonly cells: readonly string[];
  readonly value: number;
  readonly interval: Interval;
  readonly remark?: string | undefined;
}

/** Rows under their headings, and what is to be said of them. */
export interface ReportTable {
  readonly headings: readonly string[];
  readonly rows: readonly ReportRow[];
  /** Set where the rows' values have one unit, and so can be drawn as bars. */
  readonly unit?: string;
  readonly notes: readonly string[];
}

const MOST_ROWS = 40;
const INTERVAL = '95% interval';
const LINK_NOT_CAUSE =
  'A win rate by event shows a link, not a cause: seats that are ahead may be the ones that get the event. A variant shows a cause.';
const VARIANT_SHOWS_CAUSE = 'Only the variant differs within each pair of games, so it is the cause of these changes.';

/** Two decimals, or two digits if it would show as zero. */
const decimal = (value: number): string =>
  Math.abs(value) > 1e-9 && Math.abs(value) < 0.005 ? value.toPrecision(2) : value.toFixed(2);
const percent = (rate: number): string => (100 * rate).toFixed(2);
const signed = (value: number): string => `${value > 0 ? '+' : ''}${decimal(value)}`;
const between = ([low, high]: Interval, format: (end: number) => string): string => `${format(low)} to ${format(high)}`;
const rateCells = (rate: number, interval: Interval): string[] => [`${percent(rate)}%`, between(interval, percent)];
const said = (...notes: (string | false | undefined)[]): string[] => notes.filter((note) => typeof note === 'string');

function meanRow(name: string, value: number, interval: Interval, more: readonly string[] = []): ReportRow {
  return { cells: [name, decimal(value), between(interval, decimal), ...more], value, interval };
}

function changeRow(name: string, { difference: value, interval }: Shift, times: number = 1): ReportRow {
  const format = (number: number): string => signed(times * number);
  const remark = interval[0] > 0 || interval[1] < 0 ? undefined : 'may be chance';
  return { cells: [name, format(value), between(interval, format)], value, interval, remark };
}

/** Each metric's figure with its name, or each player's. */
function named<Figure extends Mean | Shift>(
  metrics: Readonly<Record<string, Figure | readonly Figure[]>> = {},
  players: readonly Wins[],
): [string, Figure][] {
  return Object.entries(metrics).flatMap(([name, figures]): [string, Figure][] =>
    'interval' in figures ? [[name, figures]] : figures.map((one, at) => [`${name}, ${players[at]!.name}`, one]),
  );
}

const hasNoField = (rows: readonly { readonly value: unknown }[]): boolean =>
  rows.length === 1 && rows[0]!.value === null;
const labelOf = (value: unknown): string => (value === null ? '(none)' : nameOfValue(JSON.stringify(value)));

/** What is said of the values of a count that have no row. */
function leftOut(name: string, values: number, isCutShort: boolean): string[] {
  return said(
    values > MOST_ROWS && `…and ${count(values - MOST_ROWS, 'more value')} of ${name}, which the JSON has.`,
    isCutShort && `${name} has more values than these: only the lowest ${figure(MOST_VALUES)} were counted.`,
  );
}

function winTable(title: string, all: readonly Wins[], games: number): ReportTable {
  const rows = all.map(({ name, wins, interval, meanScore }) => ({
    cells: [name, ...rateCells(wins / games, interval), ...said(meanScore?.toFixed(2))],
    value: wins / games,
    interval,
  }));
  const headings = said(title, 'Wins', INTERVAL, all[0]?.meanScore !== undefined && 'Score');
  return { headings, rows, unit: 'wins', notes: [] };
}

/** What is said where a bot could not search at so many of its decisions, as in "3 of". */
export function sayNotSearched(part: string): string {
  return `The bot could not search at ${part} its decisions: no imagined game fitted, or none came to an end or an "evaluate".`;
}

/** Who won, by player and by seat, and how many games nobody did. */
export function winTables({
  games,
  seats,
  positions,
  noWinner,
  unfinished,
  noneAllowed,
  failed,
  optionalSkipped,
  searchSkipped,
}: Figures): ReportTable[] {
  const notes = Object.entries({ 'no winner': noWinner, unfinished, failed })
    .filter(([, number]) => number > 0)
    .map(([what, number]) => `${count(number, 'game')}: ${what} (${percent(number / games)}%)`);
  if (noneAllowed)
    notes.push(
      `${count(noneAllowed, 'game')}: stopped at a form for which sampling found no decision that "whyNot" allows.`,
    );
  if (optionalSkipped)
    notes.push(
      `${count(optionalSkipped, 'game')}: optional moves were on offer, and no bot could make any. Give a bot "outOfTurn".`,
    );
  if (searchSkipped)
    notes.push(sayNotSearched(searchSkipped < 0.001 ? 'under 0.1% of' : `${percent(searchSkipped)}% of`));
  return [{ ...winTable('Player', seats, games), notes }, ...(positions ? [winTable('Seat', positions, games)] : [])];
}

/** The lengths of the games: a name for each bin of the histogram, and a sentence. */
export function describeLengths({ lengths, meanSteps, shortest, longest }: Figures): { bins: string[]; note: string } {
  const example = ({ steps, seed }: Figures['shortest']): string => `${figure(steps)} (seed ${seed})`;
  return {
    bins: lengths.map(({ from, to }) => (from === to ? figure(from) : `${figure(from)} to ${figure(to)}`)),
    note: `Mean ${meanSteps.toFixed(2)} steps. Shortest ${example(shortest)}, longest ${example(longest)}.`,
  };
}

function countTable({ games, failed, counts, countsCutShort = [] }: Figures, name: string): ReportTable {
  const all = counts![name]!;
  const shown = all.toSorted((a, b) => b.perGame - a.perGame).slice(0, MOST_ROWS);
  const hasWins = shown.some(({ winRate }) => winRate !== undefined);
  const rows = shown.map(({ value, perGame, interval, winRate, winRateInterval }) => {
    const wins = winRateInterval ? rateCells(winRate!, winRateInterval) : ['', ''];
    return meanRow(hasNoField(all) ? 'all' : labelOf(value), perGame, interval, hasWins ? wins : []);
  });
  const notes = said(
    failed === games ? 'Every game failed, so nothing was counted.' : all.length === 0 && 'No such event came.',
    failed > 0 && failed < games && `Left out: ${count(failed, 'game')} that failed.`,
    hasNoField(all) &&
      all[0]!.perGame > 0 &&
      name.includes('.') &&
      'No event had a value in this field. Is it misspelt?',
    ...leftOut(name, all.length, countsCutShort.includes(name)),
    hasWins && LINK_NOT_CAUSE,
  );
  const headings = [name, 'Per game', INTERVAL, ...(hasWins ? ['Won by seats with it', INTERVAL] : [])];
  return { headings, rows, unit: `${name} per game`, notes };
}

/** The metrics, and each count with the values that come most often. */
export function measureTables(figures: Figures): ReportTable[] {
  const rows = named(figures.metrics, figures.seats).map(([name, { mean, interval }]) => meanRow(name, mean, interval));
  const notes = said(figures.failed > 0 && `Left out: ${count(figures.failed, 'game')} that failed.`);
  const counts = Object.keys(figures.counts ?? {}).map((name) => countTable(figures, name));
  return rows.length > 0 ? [{ headings: ['Metric', 'Mean', INTERVAL], rows, notes }, ...counts] : counts;
}

/** What a variant changes: the wins, and then all else. Of each count, these are the values that change most. */
export function changeTables({
  paired,
  seats,
  variant,
  countsCutShort = [],
}: Omit<SimulateReport, 'failures'>): ReportTable[] {
  if (!paired) return [];
  const headings = ['With the variant', 'Change', INTERVAL];
  const unpaired = said(
    paired.leftOut > 0 && `Left out: ${count(paired.leftOut, 'pair')} in which a game failed or did not finish.`,
  );
  if (paired.games === 0) return [{ headings, rows: [], notes: [...unpaired, 'No pair is left to compare.'] }];
  const wins = paired.seats.map((seat) => changeRow(`${seat.name}'s wins in 100 games`, seat, 100));
  const metrics = named(paired.metrics, seats).map(([name, shift]) => changeRow(name, shift));
  const counts = Object.entries(paired.counts ?? {});
  const values = counts.flatMap(([name, all]) =>
    all
      .toSorted((a, b) => Math.abs(b.difference) - Math.abs(a.difference))
      .slice(0, MOST_ROWS)
      .map((shift) => changeRow(`${hasNoField(all) ? name : `${name} ${labelOf(shift.value)}`}, per game`, shift)),
  );
  const cutShort = [...countsCutShort, ...(variant!.countsCutShort ?? [])];
  const notes = counts.flatMap(([name, all]) => leftOut(name, all.length, cutShort.includes(name)));
  return [
    { headings, rows: wins, unit: 'change in wins', notes: unpaired },
    {
      headings: ['What else it changes', 'Change', INTERVAL],
      rows: [changeRow('Steps', paired.steps), ...metrics, ...values],
      notes: [...notes, VARIANT_SHOWS_CAUSE],
    },
  ];
}
