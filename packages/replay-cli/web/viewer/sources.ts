/** What the viewer has open: records, which it plays again, and event logs, which it only reads. */
import { type Audience, REFEREE, type Step } from '#core/engine';
import { hash } from '#core/json';
import { catchProblem } from '#core/problem';
import { assertSameGame, lastSafeStep, Timeline } from '#core/replay';
import { twinOf } from '#core/tools';
import { type EventLog, isEventLog, parseEventLog, stepsOfEventLog } from '#core/tools/diff';
import type { NamedText } from '../../src/server/page-data.js';
import { parseAs } from '../parts/files.js';
import { pageData } from '../parts/page-data.js';
import type { GameUi } from '../table/game-ui.js';
import { type Opened, openFile } from './open-file.js';

export interface RecordSource {
  readonly file: string;
  readonly opened: Opened;
  readonly timeline: Timeline;
  /** Its steps, with one that fails. */
  readonly length: number;
}

interface LogSource {
  readonly file: string;
  readonly log: EventLog;
  readonly steps: readonly Step[];
  readonly length: number;
}

export type Source = RecordSource | LogSource;

export const isRecord = (source: Source | undefined): source is RecordSource =>
  source !== undefined && 'opened' in source;

/** Tells these files from others. */
export const idOf = (files: readonly NamedText[]): number => files.reduce((before, { text }) => hash(text, before), 0);

/** Reads one or two files. It throws if one cannot be read, or if they are of two games. */
export function openSources(
  files: readonly NamedText[],
  games: readonly GameUi[],
): (Opened | (EventLog & NamedText))[] {
  const sameName = files[0]?.file === files[1]?.file;
  const all = files.map(({ file: name, text }, at) => {
    const file = sameName ? `${name} (${['first', 'second'][at]})` : name;
    return isEventLog(text)
      ? { ...parseAs({ file, text }, () => catchProblem(() => parseEventLog(text))), file }
      : openFile({ file, text }, games);
  });
  const [a, b] = all.map((one) => ('record' in one ? one.newest : undefined));
  assertSameGame(a, b);
  return all;
}

function played(opened: Opened): RecordSource {
  const { file, record } = opened;
  const timeline = new Timeline(opened, {
    to: lastSafeStep(record),
    maxSteps: pageData.maxSteps,
    pastDifference: true,
  });
  const failsNext = timeline.stop !== undefined || record.failed?.step === timeline.length + 1;
  return { file, opened, timeline, length: timeline.length + Number(failsNext) };
}

/** The files, ready to be shown. A record that gives a secret away comes with its twin, and the seat that can tell them apart. */
export function sourcesOf(
  files: readonly NamedText[],
  games: readonly GameUi[],
): { sources: Source[]; leakTo: Audience } {
  const read = openSources(files, games).map((one) => ('record' in one ? played(one) : one));
  const records = read.filter((one) => 'opened' in one);
  const beside = records[0]?.timeline;
  const stepBeside = (step: number): Step | undefined =>
    beside && step <= beside.length ? beside.transitionAt(step)?.step : undefined;
  const sources = read.map((one): Source => {
    if ('opened' in one) return one;
    const steps = stepsOfEventLog(one, stepBeside);
    return { file: one.file, log: one, steps, length: steps.length };
  });
  const twin = records.map(({ timeline }) => twinOf(timeline)).find(Boolean);
  if (twin && sources.length === 1) sources.push(played(openFile({ file: 'its twin', text: twin.record }, games)));
  return { sources, leakTo: twin && sources.every(isRecord) ? twin.seat : REFEREE };
}
