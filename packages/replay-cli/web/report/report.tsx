/** The report of a simulation, with charts. */
import type { JSX } from 'preact';
import { count } from '#core/games';
import type { Figures } from '#core/tools/simulate';
import type { Simulation } from '../../src/server/page-data.js';
import {
  changeTables,
  describeLengths,
  measureTables,
  type ReportTable,
  winTables,
} from '../../src/terminal/simulation-tables.js';
import { Chart } from '../parts/chart.js';
import { BarTable } from './bar-table.js';
import './report.css';

interface SideProps {
  readonly title: string | undefined;
  readonly played: Simulation['played'][number];
  readonly figures: Figures;
  /** Both variants, whose tables and charts share their scales. */
  readonly all: readonly Figures[];
}

const tablesOf = (figures: Figures): ReportTable[] => [...winTables(figures), ...measureTables(figures)];

function Side({ title, played: { bots, setup }, figures, all }: SideProps): JSX.Element {
  const { seats, lengths } = figures;
  const { bins, note } = describeLengths(figures);
  const among = all.flatMap(tablesOf);
  const allBins = all.flatMap((one) => one.lengths);
  return (
    <div class="side">
      {title && <h2>{title}</h2>}
      <section class="panel played">
        <h2>Bots and setup</h2>
        <pre>{seats.map(({ name }, player) => `${name}: ${bots[player]}`).join('\n')}</pre>
        <code>{JSON.stringify(setup, null, 1)}</code>
      </section>
      {tablesOf(figures).map((table, at) => (
        <BarTable key={at} table={table} among={among} />
      ))}
      <Chart
        bars={bins}
        title="Length of the games"
        labels={['Steps', 'Games']}
        data={[lengths.map(({ from, to }) => (from + to) / 2), lengths.map((bin) => bin.games)]}
        bounds={{
          x: [Math.min(...allBins.map(({ from }) => from)), Math.max(...allBins.map(({ to }) => to))],
          y: Math.max(...allBins.map(({ games }) => games)),
        }}
      />
      <p>{note}</p>
    </div>
  );
}

export function Report({ game, variant: change, played, report }: Simulation): JSX.Element {
  const { variant, failures } = report;
  const all = variant ? [report, variant] : [report];
  const changes = changeTables(report);
  return (
    <main class={variant ? 'page two' : 'page narrow'}>
      <h1 class="difference">
        {game}: {count(report.games, 'game')}, seed {report.seed}
      </h1>
      {failures.length > 0 && (
        <section class="difference warning" role="alert">
          <h2>The first games that failed</h2>
          {failures.map(({ seed, variant: inVariant, message }, index) => (
            <p key={index}>
              Seed <code>{seed}</code>
              {inVariant && ', in the variant'}, {message}
            </p>
          ))}
        </section>
      )}
      {variant && (
        <div class="difference side">
          <p>
            The variant, on the same seeds: <code>{change}</code>
          </p>
          {changes.map((table, at) => (
            <BarTable key={at} table={table} among={changes} />
          ))}
        </div>
      )}
      <Side title={variant && 'As it is'} played={played[0]!} figures={report} all={all} />
      {variant && <Side title="The variant" played={played[1]!} figures={variant} all={all} />}
    </main>
  );
}
