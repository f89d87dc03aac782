import type { JSX } from 'preact';
import type { ReportTable } from '../../src/terminal/simulation-tables.js';

interface Props {
  readonly table: ReportTable;
  /** All the tables of the page. Those with one unit share a scale. */
  readonly among: readonly ReportTable[];
}

/** A table of figures. If they have one unit, each is also a bar from zero, with its interval as a whisker. */
export function BarTable({ table: { headings, rows, unit, notes }, among }: Props): JSX.Element {
  const ends = among
    .filter((other) => other.unit === unit)
    .flatMap((other) => other.rows.flatMap((row) => row.interval));
  const [least, most] = [Math.min(0, ...ends), Math.max(0, ...ends)];
  const across = (value: number): number => (100 * (value - least)) / (most - least || 1);
  const span = (from: number, to: number): { left: string; width: string } => ({
    left: `${across(Math.min(from, to))}%`,
    width: `${Math.abs(across(to) - across(from))}%`,
  });
  return (
    <section class="panel figures">
      <h2>{headings[0]}</h2>
      {rows.length > 0 && (
        <table style={{ '--figures': headings.length - 1 }}>
          <thead>
            <tr>
              <td />
              {headings.slice(1).map((heading, at) => (
                <th key={at} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ cells: [name, ...cells], value, interval: [low, high], remark }, index) => (
              <tr key={index}>
                <th scope="row">
                  {name} {remark && <small>{remark}</small>}
                </th>
                {cells.map((cell, at) => (
                  <td key={at}>{cell}</td>
                ))}
                {unit !== undefined && (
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
      )}
      {notes.map((note) => (
        <p key={note} class="soft">
          {note}
        </p>
      ))}
    </section>
  );
}
