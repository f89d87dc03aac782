/** One record to walk through, or two side by side. */
import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import {
  describeCause,
  describeNoDifference,
  describeOutcomes,
  diffGames,
  type DiffReport,
  quote,
  Timeline,
} from '#core';
import type { Opened } from '../parts/files.js';
import { MenuBar } from '../parts/menu-bar.js';
import { pageData } from '../parts/page-data.js';
import { useKeys } from '../parts/use-keys.js';
import type { GameUi } from '../table/game-ui.js';
import { Pane, type PaneData, paneDataOf } from './record-pane.js';

const PLAYING_MS = 600;
const MOST_SETUP_LINES = 6;
const JUMPS: Readonly<Record<string, number>> = {
  right: 1,
  left: -1,
  pagedown: 10,
  pageup: -10,
  end: Infinity,
  home: -Infinity,
};

function Difference({ report, goTo }: { report: DiffReport; goTo: (step: number) => void }): JSX.Element {
  const { first, setup } = report;
  return (
    <section class="panel difference">
      {first ? (
        <p>
          The games first differ at <button onClick={() => goTo(first.step)}>step {first.step}</button>{' '}
          <b>({describeCause(first)})</b>. {describeOutcomes(report)}
        </p>
      ) : (
        <p>
          <b>{describeNoDifference(report)}</b>
        </p>
      )}
      {setup?.slice(0, MOST_SETUP_LINES).map(({ path, a, b }) => (
        <code key={path}>
          setup.{path}: {quote(a)} → {quote(b)}
        </code>
      ))}
    </section>
  );
}

interface Props {
  readonly records: readonly Opened[];
  readonly Picture: GameUi['Picture'];
  readonly onPlayOn: (opened: Opened, step: number) => void;
}

export function Viewer({ records, Picture, onPlayOn }: Props): JSX.Element {
  const { maxSteps } = pageData;
  const timelines = useMemo(() => records.map((opened) => new Timeline(opened, { maxSteps })), [records]);
  const report = useMemo(() => {
    const [a, b] = records;
    return b && timelines.every(({ problem }) => problem?.kind !== 'tooManySteps')
      ? diffGames(a!, b, { maxSteps })
      : undefined;
  }, [records]);
  const length = Math.max(...timelines.map((timeline) => timeline.length));
  const [at, setAt] = useState(Math.min(length, report?.first?.step ?? (timelines[0]!.problem ? length : 0)));
  const [seat, setSeat] = useState<PaneData['seat']>(undefined);
  const [playing, setPlaying] = useState(false);
  const goTo = (step: number): void => setAt(Math.max(0, Math.min(length, Math.trunc(step) || 0)));

  const slider = { min: 0, max: length, value: at };
  const goToValue = (event: { currentTarget: HTMLInputElement }): void => goTo(event.currentTarget.valueAsNumber);

  useEffect(() => {
    if (at === length) setPlaying(false);
    const timer = playing ? setTimeout(() => goTo(at + 1), PLAYING_MS) : undefined;
    return () => clearTimeout(timer);
  }, [playing, at]);

  useKeys((key) => {
    if (key === 'space') setPlaying(!playing);
    else if (Object.hasOwn(JUMPS, key)) goTo(at + JUMPS[key]!);
    else return false;
    return true;
  });

  const panes = records.map((opened, index) => paneDataOf(opened, timelines[index]!, at, seat));
  const seats = records
    .map(({ start }) => start.seats)
    .reduce((one, other) => (other.length < one.length ? other : one));
  return (
    <>
      <MenuBar>{records.map(({ file }) => file).join(' and ')}</MenuBar>
      <div class="timeline" role="group" aria-label="Timeline">
        <button aria-label="Step back" onClick={() => goTo(at - 1)}>
          ←
        </button>
        <button class="primary" onClick={() => (at === length && goTo(0), setPlaying(!playing))}>
          {playing ? 'Pause' : 'Play'}
        </button>
        <button aria-label="Step forward" onClick={() => goTo(at + 1)}>
          →
        </button>
        <input type="range" aria-label="Scrub" {...slider} onInput={goToValue} />
        <label class="inline">
          Step <input type="number" {...slider} onChange={goToValue} /> of {length}
        </label>
        <label class="inline">
          Seen by{' '}
          <select onChange={(event) => setSeat([undefined, null, ...seats.keys()][event.currentTarget.selectedIndex])}>
            {['the referee', 'an onlooker', ...seats.map(({ name }) => name)].map((name, index) => (
              <option key={index}>{name}</option>
            ))}
          </select>
        </label>
      </div>
      <main class={records.length > 1 ? 'page two' : 'page one'}>
        {report && <Difference report={report} goTo={goTo} />}
        {panes.map((pane, index) => (
          <Pane
            key={index}
            pane={pane}
            Picture={Picture}
            other={panes[1 - index]}
            onPlayOn={() => onPlayOn(pane.opened, pane.moment.match.step)}
          />
        ))}
      </main>
    </>
  );
}
