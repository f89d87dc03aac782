/** All that the viewer shows of one game at one step. */
import type { JSX } from 'preact';
import { type Audience, type Match, tell, type ToldStep, type Transition } from '#core/engine';
import { sameJson } from '#core/json';
import { Boundary } from '../parts/errors.js';
import type { GameUi } from '../table/game-ui.js';
import { Events } from './events.js';
import { Tree } from './json-tree.js';
import type { Opened } from './open-file.js';
import { askedShownTo, failedStepShownTo, knownTo, shownTo } from './shown.js';
import { isRecord, type RecordSource, type Source } from './sources.js';

interface Props {
  readonly source: Source;
  /** The game beside this one, if two are compared. */
  readonly other: Source | undefined;
  readonly at: number;
  readonly audience: Audience;
  readonly games: readonly GameUi[];
  readonly onPlayOn: ((opened: Opened, step: number) => void) | undefined;
}

const matchAt = ({ timeline }: RecordSource, at: number): Match => timeline.matchAt(Math.min(at, timeline.length));

const transitionAt = (source: Source, at: number): Transition | undefined =>
  isRecord(source) && at <= source.timeline.length ? source.timeline.transitionAt(at) : undefined;

function toldAt(source: Source, at: number, audience: Audience): ToldStep | undefined {
  if (!isRecord(source)) return source.steps[at - 1];
  const transition = transitionAt(source, at);
  return transition && tell(transition, audience);
}

/** The step that fails, as `check` prints it. */
function FailingStep({ source, audience }: { source: RecordSource; audience: Audience }): JSX.Element {
  const words = failedStepShownTo(audience, matchAt(source, source.length), source.timeline.failedStep());
  return (
    <p class="failing">
      <b>{source.length}:</b> {words} <span class="soft">The game is shown as it was before this step.</span>
    </p>
  );
}

function Happened({ source, other, at, audience }: Props): JSX.Element {
  const told = toldAt(source, at, audience);
  if (at === 0) return <p class="soft">The start.</p>;
  if (at > source.length) return <p class="soft">This game ends at step {source.length}.</p>;
  if (!told) return <FailingStep source={source as RecordSource} audience={audience} />;
  const lacks = [source, other].flatMap((one) => (one && !isRecord(one) ? one.log.lacks : []));
  return (
    <Events
      told={told}
      before={transitionAt(source, at)?.before}
      other={other && (toldAt(other, at, audience) ?? null)}
      lacks={lacks}
    />
  );
}

/** The state or the view, and whatever else the audience is given if it differs from the other game's. */
function Trees({ source, other, at, audience }: Props & { readonly source: RecordSource }): JSX.Element[] {
  const match = matchAt(source, at);
  const before = knownTo(audience, transitionAt(source, at)?.before ?? match);
  const theirs =
    isRecord(other) && at <= Math.min(source.length, other.length) ? knownTo(audience, matchAt(other, at)) : undefined;
  return Object.entries(knownTo(audience, match))
    .filter(([name, value], index) => index === 0 || (theirs && !sameJson(value, theirs[name])))
    .map(([name, value]) => (
      <Tree key={name} top name={name} value={value} before={before[name]} beside={theirs && { value: theirs[name] }} />
    ));
}

function Position(props: Props & { readonly source: RecordSource }): JSX.Element {
  const { source, at, audience, games } = props;
  const match = matchAt(source, at);
  const { Picture } = games.find(({ game }) => game === source.opened.newest)!;
  return (
    <>
      <div class="picture">
        <Boundary>
          {() => <Picture shown={shownTo(audience, match)} decision={toldAt(source, at, audience)?.decision} />}
        </Boundary>
      </div>
      <section class="panel tree">
        <Boundary>{() => <Trees {...props} />}</Boundary>
      </section>
    </>
  );
}

export function Pane(props: Props): JSX.Element {
  const { source, other, at, audience, onPlayOn } = props;
  const record = isRecord(source) ? source : undefined;
  const match = record && matchAt(record, at);
  const asked = match ? askedShownTo(audience, match) : [];
  return (
    <article class="pane" aria-label={source.file}>
      <section class="panel happened">
        <header>
          <h2>{other ? source.file : 'This step'}</h2>
          {record && onPlayOn && (
            <button disabled={match!.next.kind === 'over'} onClick={() => onPlayOn(record.opened, match!.step)}>
              Play on from here
            </button>
          )}
        </header>
        <Boundary>{() => <Happened {...props} />}</Boundary>
        {asked.length > 0 && <p class="soft">Asked next: {asked.join(', ')}</p>}
      </section>
      {record ? <Position {...props} source={record} /> : <p class="soft">An event log has no state to show.</p>}
    </article>
  );
}
