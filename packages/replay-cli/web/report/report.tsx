/** The report of a simulation, with charts. */
import type { JSX } from 'preact';
import { figure, type Figures, type Interval, type SimulateReport, type Wins } from '#core';
import { Chart } from '../parts/chart.js';

interface Row {
  readonly name: string;
  readonly value: number;
  readonly interval: Interval;
  readonly meanScore?: number | undefined;
}

/** Rates in per cent, each as a bar from zero with its interval as a whisker. */
function Rates({
  title,
  what,
  rows,
}: {
  readonly title: string;
  readonly what: string;
  readonly rows: readonly Row[];
}): JSX.Element {
  const ends = rows.flatMap(({ interval }) => interval);
  const [least, most] = [Math.min(0, ...ends), Math.max(0, ...ends)];
  const across = (value: number): number => (100 * (value - least)) / (most - least || 1);
  const span = (from: number, to: number): { left: string; width: string } => ({
    left: `${across(Math.min(from, to))}%`,
    width: `${Math.abs(across(to) - across(from))}%`,
  });
  const scored = rows[0]?.meanScore !== undefined;
  return (
    <section class="panel scroll">
      <h2>{title}</h2>
      <table>
        <thead>
          <tr>
            <td />
            <th class="number">{what}</th>
            <th class="number">95% interval</th>
            {scored && <th class="number">Score</th>}
            <td />
          </tr>
        </thead>
        <tbody>
          {rows.map(({ name, value, interval: [low, high], meanScore }, index) => (
            <tr key={index}>
              <th>{name}</th>
              <td class="number">{(100 * value).toFixed(2)}</td>
              <td class="number soft">
                {(100 * low).toFixed(2)} to {(100 * high).toFixed(2)}
              </td>
              {scored && <td class="number">{meanScore!.toFixed(2)}</td>}
              <td class="rate" aria-hidden="true">
                <div>
                  <i style={span(0, value)} />
                  <b style={span(low, high)} />
                </div>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Variant({ title, figures }: { readonly title: string | undefined; readonly figures: Figures }): JSX.Element {
  const { games, seats, positions, lengths, shortest, longest } = figures;
  const rowsOf = (all: readonly Wins[]): Row[] => all.map((one) => ({ ...one, value: one.wins / games }));
  return (
    <div class="side">
      {title && <h2>{title}</h2>}
      <Rates title="Wins by player" what="Wins, %" rows={rowsOf(seats)} />
      {positions && <Rates title="Wins by seat" what="Wins, %" rows={rowsOf(positions)} />}
      <Chart
        bars
        title="Length of the games"
        labels={['Steps', 'Games']}
        data={[lengths.map(({ from, to }) => (from + to) / 2), lengths.map((bin) => bin.games)]}
      />
      <p>
        Mean {figures.meanSteps.toFixed(2)} steps. Shortest {figure(shortest.steps)} (seed <code>{shortest.seed}</code>
        ), longest {figure(longest.steps)} (seed <code>{longest.seed}</code>). No winner in {figure(figures.noWinner)}{' '}
        games, {figure(figures.unfinished)} unfinished, {figure(figures.failed)} failed.
      </p>
    </div>
  );
}

export function Report({ game, report }: { readonly game: string; readonly report: SimulateReport }): JSX.Element {
  const { variant, paired } = report;
  return (
    <main class={variant ? 'page two' : 'page narrow'}>
      <h1 class="difference">
        {game}: {figure(report.games)} games, seed {report.seed}
      </h1>
      {paired && (
        <div class="difference">
          <Rates
            title="What the variant changes, on the same seeds"
            what="Wins, points"
            rows={paired.seats.map((seat) => ({ ...seat, value: seat.difference }))}
          />
          <p>
            The length changes by {paired.steps.difference.toFixed(2)} steps (
            {paired.steps.interval.map((end) => end.toFixed(2)).join(' to ')}).
          </p>
        </div>
      )}
      <Variant title={variant && 'As it is'} figures={report} />
      {variant && <Variant title="The variant" figures={variant} />}
    </main>
  );
}
