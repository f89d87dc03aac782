import type { JSX } from 'preact';
import {
  describeEvent,
  describeNewVersion,
  describeOutcome,
  fieldOf,
  type InPlay,
  labelOf,
  type Moment,
  placed,
  promptsFor,
  sameJson,
  seatsAsked,
  tell,
  type Timeline,
  type ToldStep,
  viewOf,
  warningsOf,
} from '#core';
import { explain } from '../../src/terminal/explain-problem.js';
import type { Opened } from '../parts/files.js';
import type { GameUi } from '../table/game-ui.js';
import { Tree } from './json-tree.js';

/** One record at one step, as one seat knew it. */
export interface PaneData {
  readonly opened: Opened;
  readonly timeline: Timeline;
  readonly moment: Moment;
  readonly told: ToldStep | undefined;
  readonly seat: number | null | undefined;
  /** Whether the record ends before the step that was asked for. */
  readonly ended: boolean;
}

export function paneDataOf(opened: Opened, timeline: Timeline, at: number, seat: PaneData['seat']): PaneData {
  const moment = timeline.at(Math.min(at, timeline.length));
  const ended = at > timeline.length;
  const told = moment.step && !ended ? tell(moment.before.game, moment.before.match, moment.step, seat) : undefined;
  return { opened, timeline, moment, seat, ended, told };
}

interface Props {
  readonly pane: PaneData;
  /** The record beside this one, if two are compared. */
  readonly other: PaneData | undefined;
  readonly Picture: GameUi['Picture'];
  readonly onPlayOn: () => void;
}

/** The step's events. Whatever the other record has otherwise is marked. */
function Events({ pane: { moment, told, ended }, other }: Pick<Props, 'pane' | 'other'>): JSX.Element {
  const { game, match } = moment.step && !ended ? moment.before : moment;
  if (!told) return <p class="soft">{ended ? `This record ends at step ${match.step}.` : 'The start.'}</p>;
  const marked = (text: string, mine: unknown, theirs: unknown): JSX.Element | string =>
    other && !sameJson(mine, theirs) ? <mark>≠ {text}</mark> : text;
  return (
    <ul class="events">
      {told.decision !== undefined && (
        <li>
          <b>
            {match.seats[told.seat!]?.name} decides:{' '}
            {marked(labelOf(game, told.decision), told.decision, other?.told?.decision)}
          </b>
        </li>
      )}
      {told.sealed && (
        <li>
          <b>{match.seats[told.seat!]?.name} has answered.</b>
        </li>
      )}
      {told.draws?.length ? (
        <li class="soft">Draws: {marked(told.draws.join(', '), told.draws, other?.told?.draws)}</li>
      ) : null}
      {told.events.map((event, index) => {
        const theirs = other?.told?.events[index];
        const fields = Object.entries(event).filter(([key]) => key !== 'type');
        return (
          <li key={index}>
            {game.describe && describeEvent(game, match, event)}
            <code>
              {marked(event.type, event.type, theirs?.type)}
              {fields.map(([key, value]) => (
                <>
                  {' '}
                  {marked(
                    `${key}=${JSON.stringify(value)}`,
                    value,
                    theirs?.type === event.type ? fieldOf(theirs, key) : value,
                  )}
                </>
              ))}
            </code>
          </li>
        );
      })}
      {told.newVersion !== undefined && (
        <li>
          <b>{describeNewVersion(told.newVersion)}</b>
        </li>
      )}
      {told.outcome && (
        <li>
          <b>{describeOutcome(told.outcome, match.seats)}</b>
        </li>
      )}
    </ul>
  );
}

/** Whom the game waits for after the step. A prompt is shown only to its own seat, and to the referee. */
function Asked({ moment: { match }, seat }: PaneData): JSX.Element | null {
  const names = seatsAsked(match.next).map((asked) => {
    const prompts = seat === undefined || seat === asked ? promptsFor(match.next, asked) : [];
    return [match.seats[asked]?.name, ...prompts.map((prompt) => `(${prompt})`)].join(' ');
  });
  return names.length > 0 ? <p class="soft">Asked next: {names.join(', ')}</p> : null;
}

/** All that the viewer shows of one record. */
export function Pane({ pane, other, Picture, onPlayOn }: Props): JSX.Element {
  const { opened, timeline, moment, seat, told } = pane;
  const { file, record } = opened;
  const { game, match } = moment;

  const known = (at: InPlay): unknown => (seat === undefined ? at.match.state : viewOf(at.game, at.match, seat));
  return (
    <article class="pane" aria-label={file}>
      {[...(timeline.problem ? [timeline.problem] : []), ...warningsOf(record)].map((problem) => (
        <p key={problem} class="warning" role="alert">
          {explain(placed(problem, { file }))}
        </p>
      ))}
      <section class="panel happened">
        <header>
          <h2>{other ? file : 'This step'}</h2>
          <button disabled={match.next.kind === 'over'} onClick={onPlayOn}>
            Play on from here
          </button>
        </header>
        <Events pane={pane} other={other} />
        <Asked {...pane} />
      </section>
      <div class="picture">
        <Picture game={game} match={match} seat={seat} decision={told?.decision} />
      </div>
      <section class="panel tree">
        <Tree
          top
          name={seat === undefined ? 'state' : 'view'}
          value={known(moment)}
          before={known(told && moment.step ? moment.before : moment)}
        />
      </section>
    </article>
  );
}
