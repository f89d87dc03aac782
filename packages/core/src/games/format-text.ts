/** Numbers and tables as text, for the bundled games, the terminal and the page. */
import stringWidth from 'fast-string-width';

/** A whole number with commas between its thousands. */
export function figure(number: number | string): string {
  return String(number).replaceAll(/\B(?=(\d{3})+$)/g, ',');
}

/** "1 step", "2,000 steps". */
export function count(number: number | string, noun: string): string {
  return `${figure(number)} ${noun}${number === 1 ? '' : 's'}`;
}

/** Rows as columns, set to the right unless `onLeft` has their number. */
export function alignColumns(rows: readonly (readonly string[])[], onLeft: readonly number[]): string {
  const widths = rows[0]!.map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, stringWidth(row[column] ?? '')), 0),
  );
  const pad = (cell: string, column: number): string => {
    const gap = ' '.repeat(widths[column]! - stringWidth(cell));
    return onLeft.includes(column) ? cell + gap : gap + cell;
  };
  return rows.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}
