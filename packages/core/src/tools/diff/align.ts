/** Lines up the events of two games, so that one inserted event is one difference. */
import { diffArrays } from 'diff';
import type { Step } from '../../engine/step.js';
import { canonical } from '../../json/canonical.js';
import { sameJson } from '../../json/json.js';

/** An event, with its step. */
export interface EventAtStep {
  /** The step that emitted it. */
  readonly step: number;
  /** The event, without the fields that are ignored. */
  readonly event: Step['events'][number];
}

/** Two events side by side, or one beside nothing. */
export interface Row {
  /** Whether the two are equal, so that the row is only context. */
  readonly same: boolean;
  /** The event of the first game, if it has one here. */
  readonly a: EventAtStep | null;
  /** That of the second game, or the variant. */
  readonly b: EventAtStep | null;
}

/** The differing events with their context. */
export interface Alignment {
  /** The events side by side. Where rows are left out between two, they are in different hunks. */
  readonly hunks: readonly (readonly Row[])[];
  /** Whether more rows differ than the 40 that are listed. */
  readonly truncated: boolean;
}

/** A sequence diff costs the square of the differences, so it sees this many events at a time. */
const WINDOW = 400;
const MOST_DIFFERING_ROWS = 40;

function fill(buffer: EventAtStep[], source: Iterator<EventAtStep>, size: number): void {
  while (buffer.length < size) {
    const item = source.next();
    if (item.done) return;
    buffer.push(item.value);
  }
}

/** The rows for the front of two buffers, which it takes from them. It stops after the first run that they share. */
function* alignFront(a: EventAtStep[], b: EventAtStep[]): Generator<Row> {
  const keysOf = (buffer: readonly EventAtStep[]): string[] => buffer.map(({ event }) => canonical(event));
  let removed = 0;
  let added = 0;
  for (const change of diffArrays(keysOf(a), keysOf(b))) {
    if (change.removed) removed += change.count;
    else if (change.added) added += change.count;
    else break;
  }
  // Events that differ only in what JSON cannot hold, such as NaN against null, have equal keys.
  if (removed + added === 0) removed = added = 1;
  // Events of one type face each other, so that their fields can be compared.
  const left = a.splice(0, removed);
  const right = b.splice(0, added);
  const typesOf = (buffer: readonly EventAtStep[]): string[] => buffer.map(({ event }) => event.type);
  for (const change of diffArrays(typesOf(left), typesOf(right))) {
    for (let row = 0; row < change.count; row++)
      yield { same: false, a: change.added ? null : left.shift()!, b: change.removed ? null : right.shift()! };
  }
}

function* rowsOf(sourceA: Iterator<EventAtStep>, sourceB: Iterator<EventAtStep>): Generator<Row> {
  const a: EventAtStep[] = [];
  const b: EventAtStep[] = [];
  for (;;) {
    fill(a, sourceA, 1);
    fill(b, sourceB, 1);
    if (!a[0] && !b[0]) return;
    if (sameJson(a[0]?.event, b[0]?.event)) yield { same: true, a: a.shift()!, b: b.shift()! };
    else {
      fill(a, sourceA, WINDOW);
      fill(b, sourceB, WINDOW);
      yield* alignFront(a, b);
    }
  }
}

/** Aligns two streams of events in bounded memory, keeping `context` steps of equal events around each difference. */
export function align(
  a: Iterator<EventAtStep>,
  b: Iterator<EventAtStep>,
  context: number,
  firstStep: number,
): Alignment {
  const hunks: Row[][] = [];
  let waiting: Row[] = [];
  let skipped = true;
  let shownUntil = -Infinity;
  let differing = 0;
  let step = 0;
  for (const row of rowsOf(a, b)) {
    step = row.a?.step ?? step;
    // The step at which the games part is shown even if its events are equal, or have only moved to another step.
    const shown = !row.same || (hunks.length === 0 && step >= firstStep);
    if (!shown && step <= shownUntil) hunks.at(-1)!.push(row);
    else if (!shown) {
      waiting.push(row);
      while (waiting[0]!.a!.step < step - context) {
        waiting.shift();
        skipped = true;
      }
    } else {
      if (++differing > MOST_DIFFERING_ROWS) return { hunks, truncated: true };
      const near = waiting.filter((earlier) => earlier.a!.step >= step - context);
      if (skipped || near.length < waiting.length) hunks.push([]);
      hunks.at(-1)!.push(...near, row);
      waiting = [];
      skipped = false;
      shownUntil = step + context;
    }
  }
  return { hunks, truncated: false };
}
