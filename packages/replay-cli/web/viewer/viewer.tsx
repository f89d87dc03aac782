/** One record to walk through, or two side by side. */
import { isLeft } from 'fp-ts/lib/Either.js';
import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { type Audience, gameOf, REFEREE } from '#core/engine';
import { catchProblem } from '#core/problem';
import type { NamedText } from '../../src/server/page-data.js';
import { Boundary, HidesErrors } from '../parts/errors.js';
import { useKeys } from '../parts/keys.js';
import { MenuBar } from '../parts/menu-bar.js';
import { useKept } from '../parts/storage.js';
import type { GameUi } from '../table/game-ui.js';
import { compareSources, Difference } from './difference.js';
import { ProblemShown, stepOfTrouble, Trouble } from './failure.js';
import type { Opened } from './open-file.js';
import { Pane } from './record-pane.js';
import { mayKnowAll } from './shown.js';
import { idOf, isRecord, type Source, sourcesOf } from './sources.js';

const PLAYING_MS = 600;

const JUMPS: Readonly<Record<string, number>> = {
  right: 1,
  left: -1,
  pagedown: 10,
  pageup: -10,
  end: Infinity,
  home: -Infinity,
};

interface Props {
  readonly files: readonly NamedText[];
  readonly games: readonly GameUi[];
  readonly onPlayOn?: (opened: Opened, step: number) => void;
}

/** The step that the viewer is at, and who is looking. */
interface Place {
  readonly id: number;
  readonly at: number;
  readonly audience?: Audience;
}

function firstPlace(id: number, sources: readonly Source[], audience: Audience): Place {
  const trouble = sources
    .filter(isRecord)
    .map(stepOfTrouble)
    .find((step) => step !== undefined);
  const difference = catchProblem(() => compareSources(sources, audience)?.step);
  return { id, audience, at: (isLeft(difference) ? undefined : difference.right) ?? trouble ?? 0 };
}

function Compared({
  sources,
  audience,
  goTo,
}: {
  sources: readonly Source[];
  audience: Audience;
  goTo: (step: number) => void;
}): JSX.Element | undefined {
  const comparison = useMemo(() => compareSources(sources, audience), [sources, audience]);
  return comparison && <Difference comparison={comparison} goTo={goTo} />;
}

function Steps({ files, games, onPlayOn, sources, leakTo }: Props & ReturnType<typeof sourcesOf>): JSX.Element {
  const first = useMemo(() => firstPlace(idOf(files), sources, leakTo), []);
  const [kept, keep] = useKept('tab', 'viewer', () => first);
  const place = kept.id === first.id ? kept : first;
  const length = Math.max(...sources.map((source) => source.length));
  const [at, { audience = REFEREE }] = [Math.min(length, place.at), place];
  const [playing, setPlaying] = useState(false);
  const within = (step: number): number => Math.max(0, Math.min(length, Math.trunc(step) || 0));
  const goTo = (step: number): void => keep({ ...place, at: within(step) });

  const slider = { min: 0, max: length, value: at };
  function goToValue({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    goTo((currentTarget.valueAsNumber = within(currentTarget.valueAsNumber)));
  }

  useEffect(() => {
    if (at === length) setPlaying(false);
    const timer = playing ? setTimeout(() => goTo(at + 1), PLAYING_MS) : undefined;
    return () => clearTimeout(timer);
  }, [playing, place]);

  function playOrPause(): void {
    if (at === length) goTo(0);
    setPlaying(!playing);
  }

  useKeys((key) => {
    if (key === 'space') playOrPause();
    else if (Object.hasOwn(JUMPS, key)) goTo(at + JUMPS[key]!);
    else return false;
    return true;
  });

  // An event log has no rules that could say what a seat may know.
  const seats = sources.every(isRecord)
    ? sources.map(({ opened }) => opened.start.seats).toSorted((a, b) => a.length - b.length)[0]
    : undefined;
  const audiences: Audience[] = seats ? [REFEREE, null, ...seats.keys()] : [REFEREE];
  const hidesErrors = sources.filter(isRecord).some(({ opened }) => !mayKnowAll(audience, gameOf(opened.start)));
  return (
    <HidesErrors.Provider value={hidesErrors}>
      <MenuBar>{sources.map(({ file }) => file).join(' and ')}</MenuBar>
      <div class="timeline" role="group" aria-label="Timeline">
        <button aria-label="Step back" onClick={() => goTo(at - 1)}>
          ←
        </button>
        <button class="primary" onClick={playOrPause}>
          {playing ? 'Pause' : 'Play'}
        </button>
        <button aria-label="Step forward" onClick={() => goTo(at + 1)}>
          →
        </button>
        <input type="range" aria-label="Scrub" {...slider} onInput={goToValue} />
        <label class="inline">
          Step <input type="number" {...slider} onFocus={() => setPlaying(false)} onChange={goToValue} /> of {length}
        </label>
        <label class="inline">
          Seen by{' '}
          <select
            disabled={!seats}
            value={audiences.indexOf(audience)}
            onChange={({ currentTarget }) => keep({ ...place, audience: audiences[currentTarget.selectedIndex] })}
          >
            {audiences.map((one, index) => (
              <option key={index} value={index}>
                {one === REFEREE ? 'the referee' : one === null ? 'an onlooker' : seats![one]!.name}
              </option>
            ))}
          </select>
        </label>
      </div>
      <main class={sources.length > 1 ? 'page two' : 'page one'}>
        {sources.filter(isRecord).map((source) => (
          <Trouble key={source.file} source={source} audience={audience} />
        ))}
        <Boundary>{() => <Compared sources={sources} audience={audience} goTo={goTo} />}</Boundary>
        {sources.map((source, index) => (
          <Pane
            key={index}
            source={source}
            other={sources[1 - index]}
            at={at}
            audience={audience}
            games={games}
            onPlayOn={onPlayOn}
          />
        ))}
      </main>
    </HidesErrors.Provider>
  );
}

export function Viewer(props: Props): JSX.Element {
  const opened = useMemo(() => catchProblem(() => sourcesOf(props.files, props.games)), []);
  if (!isLeft(opened)) return <Steps {...props} {...opened.right} />;
  return (
    <>
      <MenuBar>{props.files.map(({ file }) => file).join(' and ')}</MenuBar>
      <main class="page narrow">
        <ProblemShown problem={opened.left} />
      </main>
    </>
  );
}
