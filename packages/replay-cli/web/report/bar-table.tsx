import type { JSX } from 'preact';
import { formatMean, type MeasureRow } from '#core';

/** A figure, its interval, and further cells to stand beside them. */
export interface Row extends MeasureRow {
  readonly more?: readonly string[];
}

interface Props {
  readonly title: string;
  /** The heading of the figures, and then those of each row's further cells. */
  readonly headings: readonly string[];
  readonly rows: readonly Row[];
  /** The rows that set the scale, if a table beside this one must share it. With `'none'` there are no bars. */
  readonly scale?: readonly Row[] | 'none';
  readonly notes?: readonly string[];
}

/** Each figure as a bar from zero, with its interval as a whisker. */
export function BarTable({ title, headings: [what, ...more], rows, scale = rows, notes = [] }: Props): JSX.Element {
  const ends = scale === 'none' ? [] : scale.flatMap(({ interval }) => interval);
  const [least, most] = [Math.min(0, ...ends), Math.max(0, ...ends)];
  const across = (value: number): number => (100 * (value - least)) / (most - least || 1);
  const span = (from: number, to: number): { left: string; width: string } => ({
    left: `${across(Math.min(from, to))}%`,
    width: `${Math.abs(across(to) - across(from))}%`,
  });
  return (
    <section class="panel scroll">
      <h2>{title}</h2>
      <table>
        <thead>
          <tr>
            <td />
            {[what, '95% interval', ...more].map((heading, index) => (
              <th key={index} class="number">
                {heading}
              </th>
            ))}
            {scale !== 'none' && <td />}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ name, value, interval: [low, high], more: cells = [] }, index) => (
            <tr key={index}>
              <th>{name}</th>
              <td class="number">{formatMean(value)}</td>
              <td class="number soft">
                {formatMean(low)} to {formatMean(high)}
              </td>
              {cells.map((cell, at) => (
                <td key={at} class="number">
                  {cell}
                </td>
              ))}
              {scale !== 'none' && (
                <td class="rate" aria-hidden="true">
                  <div>
                    <i style={span(0, value)} />
                    <b style={span(low, high)} />
                  </div>
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
      {notes.map((note) => (
        <p key={note} class="soft">
          {note}
        </p>
      ))}
    </section>
  );
}
