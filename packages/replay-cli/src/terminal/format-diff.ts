/** How a diff is laid out in the terminal. */
import stringWidth from 'fast-string-width';
import type { Seat } from '#core/contract';
import { count } from '#core/games';
import { type Difference, fieldOf, sameJson } from '#core/json';
import { describeOutcome } from '#core/live';
import { quote } from '#core/problem';
import {
  describeCause,
  describeNoDifference,
  describeOutcomes,
  type DiffReport,
  type EventAtStep,
  type FirstDifference,
  type GameEnd,
  type Row,
} from '#core/tools/diff';
import { colours, plainLine } from './output.js';

/** What is known of a side apart from the report. */
export interface Named {
  readonly name: string;
  readonly seats: readonly Seat[];
}

const MOST_LINES = 12;

/** An event as words that fit a column. Fields that the other event has otherwise stand in brackets. */
function cell(placed: EventAtStep | null, other: EventAtStep | null, width: number): string[] {
  if (!placed) return [];
  const { type, ...fields } = placed.event;
  const words = Object.entries(fields).map(([key, value]) => {
    const marked = other && !sameJson(value, fieldOf(other.event, key));
    return plainLine(marked ? `[${key}=${quote(value)}]` : `${key}=${quote(value)}`);
  });
  const lines = [`${String(placed.step).padStart(4)} ${plainLine(type)}`];
  for (const word of words) {
    if (stringWidth(`${lines.at(-1)} ${word}`) <= width) lines[lines.length - 1] += ` ${word}`;
    else lines.push(`       ${word}`);
  }
  return lines;
}

function formatRow({ same, a, b }: Row, width: number): string {
  const [left, right] = [cell(a, b, width), cell(b, a, width)];
  const sign = same ? ' ' : a && b ? '|' : a ? '<' : '>';
  return Array.from({ length: Math.max(left.length, right.length) }, (_, line) => {
    const [one = '', other = ''] = [left[line], right[line]];
    const gap = ' '.repeat(Math.max(0, width - stringWidth(one)));
    return same
      ? colours.dim(`${one}${gap} ${sign} ${other}`)
      : `${colours.red(one)}${gap} ${sign} ${colours.green(other)}`;
  }).join('\n');
}

function formatDifferences(title: string, all: readonly Difference[] | null | undefined): string[] {
  if (!all?.length) return [];
  const lines = all.slice(0, MOST_LINES).map(({ path, a, b }) => plainLine(`  ${path}: ${quote(a)} → ${quote(b)}`));
  return [[title, ...lines, ...(all.length > MOST_LINES ? ['  …and more'] : [])].join('\n')];
}

function formatFirst(first: FirstDifference): string {
  const { step, a, b } = first;
  const parts = (['seat', 'decision', 'draws', 'outcome'] as const).filter(
    (part) => a && b && !sameJson(a[part], b[part]),
  );
  const lines = parts.map((part) => plainLine(`  ${part}: ${quote(a![part])} → ${quote(b![part])}`));
  return [colours.bold(`The games first differ at step ${step} (${describeCause(first)}).`), ...lines].join('\n');
}

function formatEnding({ status, steps, outcome, message }: GameEnd, { name, seats }: Named): string {
  const stopped = message && `It is ${status === 'failed' ? 'failing' : 'stuck'} at ${message}`;
  const how = stopped ?? (outcome ? describeOutcome(outcome, seats) : 'It has no outcome.');
  return plainLine(`${name}: ${count(steps, 'step')}. ${how}`);
}

/** The whole report, ready to write. */
export function formatDiff(report: DiffReport, a: Named, b: Named): string {
  const { first, ends, hunks } = report;
  const width = Math.floor((Math.min(process.stdout.columns || 140, 140) - 3) / 2);
  const heading = plainLine(`${a.name.padEnd(width)}   ${b.name}`);
  // Once one game has stopped, the rest of the other is no news.
  const lastStep = Math.min(ends.a.steps, ends.b.steps) + 1;
  const shown = hunks
    .map((rows) => rows.filter((row) => (row.a && row.b) || (row.a ?? row.b)!.step <= lastStep))
    .filter((rows) => rows.length > 0);
  const table = shown
    .map((rows) => rows.map((row) => formatRow(row, width)).join('\n'))
    .join(`\n${colours.dim('   ⋮')}\n`);
  const parts = [
    first ? formatFirst(first) : colours[report.same ? 'green' : 'bold'](describeNoDifference(report)),
    ...formatDifferences('Setup:', report.setup),
    ...formatDifferences(`State after step ${first?.step}:`, first?.state),
    ...(table
      ? [`${colours.bold(heading)}\n${table}${report.truncated ? '\n   ⋮ More events differ than are listed.' : ''}`]
      : []),
    !report.same && `${formatEnding(ends.a, a)}\n${formatEnding(ends.b, b)}`,
    first && describeOutcomes(report),
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
