/** The report of a simulation, with charts. */
import type { JSX } from 'preact';
import {
  changeRows,
  count,
  countRows,
  figure,
  type Figures,
  type Interval,
  LINK_NOT_CAUSE,
  metricRows,
  VARIANT_SHOWS_CAUSE,
  type Wins,
} from '#core';
import type { Simulation } from '../../src/server/page-data.js';
import { Chart } from '../parts/chart.js';
import { BarTable, type Row } from './bar-table.js';

const MOST_ROWS = 40;

const inPercent = (name: string, rate: number, [low, high]: Interval): Row => ({
  name,
  value: 100 * rate,
  interval: [100 * low, 100 * high],
});

const winRows = ({ games }: Figures, all: readonly Wins[] = []): Row[] =>
  all.map(({ name, wins, interval, meanScore }) => ({
    ...inPercent(name, wins / games, interval),
    more: meanScore === undefined ? [] : [meanScore.toFixed(2)],
  }));

const timesRows = (figures: Figures, name: string): Row[] =>
  countRows(figures, name, MOST_ROWS).rows.map((row) => ({ ...row, value: row.perGame }));

const winRateRows = (figures: Figures, name: string): Row[] =>
  countRows(figures, name, MOST_ROWS)
    .rows.flatMap((row) => (row.winRateInterval ? [inPercent(row.name, row.winRate!, row.winRateInterval)] : []))
    .sort((a, b) => b.value - a.value);

interface SideProps {
  readonly figures: Figures;
  /** Both variants, whose tables and charts share their scales. */
  readonly all: readonly Figures[];
}

function Counts({ figures, all, name }: SideProps & { readonly name: string }): JSX.Element {
  const rates = winRateRows(figures, name);
  return (
    <>
      <BarTable
        title={`How often: ${name}`}
        headings={['Per game']}
        rows={timesRows(figures, name)}
        scale={all.flatMap((one) => timesRows(one, name))}
        notes={countRows(figures, name, MOST_ROWS).notes}
      />
      {rates.length > 0 && (
        <BarTable
          title={`Wins of the seats that had ${name}`}
          headings={['Wins, %']}
          rows={rates}
          scale={all.flatMap((one) => winRateRows(one, name))}
          notes={[LINK_NOT_CAUSE]}
        />
      )}
    </>
  );
}

function Side({ title, figures, all }: SideProps & { readonly title: string | undefined }): JSX.Element {
  const { seats, positions, lengths, shortest, longest, metrics, counts = {} } = figures;
  const scale = all.flatMap((one) => [...winRows(one, one.seats), ...winRows(one, one.positions)]);
  const bins = lengths.map(({ from, to }) => (from === to ? figure(from) : `${figure(from)} to ${figure(to)}`));
  return (
    <div class="side">
      {title && <h2>{title}</h2>}
      <BarTable
        title="Wins by player"
        headings={['Wins, %', ...(seats[0]?.meanScore === undefined ? [] : ['Score'])]}
        rows={winRows(figures, seats)}
        scale={scale}
      />
      {positions && (
        <BarTable title="Wins by seat" headings={['Wins, %']} rows={winRows(figures, positions)} scale={scale} />
      )}
      {metrics && <BarTable title="Metrics" headings={['Mean']} rows={metricRows(metrics, seats)} scale="none" />}
      {Object.keys(counts).map((name) => (
        <Counts key={name} {...{ figures, all, name }} />
      ))}
      <Chart
        bars={bins}
        title="Length of the games"
        labels={['Steps', 'Games']}
        data={[lengths.map(({ from, to }) => (from + to) / 2), lengths.map((bin) => bin.games)]}
        bounds={{
          x: [
            Math.min(...all.map((one) => one.lengths[0]!.from)),
            Math.max(...all.map((one) => one.lengths.at(-1)!.to)),
          ],
          y: Math.max(...all.flatMap((one) => one.lengths.map((bin) => bin.games))),
        }}
      />
      <p>
        Mean {figures.meanSteps.toFixed(2)} steps. Shortest {figure(shortest.steps)} (seed <code>{shortest.seed}</code>
        ), longest {figure(longest.steps)} (seed <code>{longest.seed}</code>). No winner in{' '}
        {count(figures.noWinner, 'game')}, {figure(figures.unfinished)} unfinished, {figure(figures.failed)} failed.
      </p>
    </div>
  );
}

export function Report({ game, variant: change, report }: Simulation): JSX.Element {
  const { variant, paired, failures } = report;
  const all = variant ? [report, variant] : [report];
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
      {paired && (
        <div class="difference side">
          <p>
            The variant: <code>{change}</code>
          </p>
          <BarTable
            title="What the variant changes, on the same seeds"
            headings={['Wins in 100 games']}
            rows={paired.seats.map(({ name, difference, interval }) => inPercent(name, difference, interval))}
            notes={[VARIANT_SHOWS_CAUSE]}
          />
          <BarTable
            title="What else it changes"
            headings={['Change']}
            rows={[
              { name: 'Steps', value: paired.steps.difference, interval: paired.steps.interval },
              ...changeRows(report, MOST_ROWS),
            ]}
            scale="none"
          />
        </div>
      )}
      <Side title={variant && 'As it is'} figures={report} all={all} />
      {variant && <Side title="The variant" figures={variant} all={all} />}
    </main>
  );
}
