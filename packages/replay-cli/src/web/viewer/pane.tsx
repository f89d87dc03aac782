import type { JSX } from 'preact';
import { formatProblem } from '#core/engine/format-problem';
import { fieldOf, sameJson } from '#core/engine/json';
import { labelOf } from '#core/engine/labels';
import { placed } from '#core/engine/problem';
import { tell, type ToldStep, viewOf } from '#core/engine/secrets';
import { describeEvent, describeOutcome } from '#core/play/story';
import { warningsOf } from '#core/record/parse-record';
import type { Moment, Timeline } from '#core/record/timeline';
import type { Opened } from '../files.js';
import { GAMES } from '../games/all.js';
import { Tree } from './tree.js';

/** One record at one step, as one seat knew it. */
export interface Sight {
  readonly opened: Opened;
  readonly timeline: Timeline;
  readonly moment: Moment;
  readonly told: ToldStep | undefined;
  readonly seat: number | null | undefined;
  /** Whether the record ends before the step that was asked for. */
  readonly ended: boolean;
}

export function sightOf(opened: Opened, timeline: Timeline, at: number, seat: Sight['seat']): Sight {
  const moment = timeline.at(Math.min(at, timeline.length));
  const ended = at > timeline.length;
  return {
    opened,
    timeline,
    moment,
    seat,
    ended,
    told: moment.step && !ended ? tell(opened.game, moment.before, moment.step, seat) : undefined,
  };
}

/** The step's events. Whatever the other record has otherwise is marked. */
function Events({
  sight: { opened, moment, told, ended },
  other,
}: {
  readonly sight: Sight;
  readonly other: Sight | undefined;
}): JSX.Element {
  const { game } = opened;
  const { match } = moment;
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
      {told.outcome && (
        <li>
          <b>{describeOutcome(told.outcome, match.seats)}</b>
        </li>
      )}
    </ul>
  );
}

/** All that the viewer shows of one record. */
export function Pane({
  sight,
  other,
  onPlayOn,
}: {
  readonly sight: Sight;
  readonly other: Sight | undefined;
  readonly onPlayOn: () => void;
}): JSX.Element {
  const { opened, timeline, moment, seat, told } = sight;
  const { game, file, record } = opened;
  const { match, before = match } = moment;
  const { Picture } = GAMES.find((shown) => shown.game.name === game.name)!;
  const known = (at: typeof match): unknown => (seat === undefined ? at.state : viewOf(game, at, seat));
  return (
    <article class="pane" aria-label={file}>
      {[...(timeline.problem ? [timeline.problem] : []), ...warningsOf(record)].map((problem) => (
        <p key={problem} class="warning" role="alert">
          {formatProblem(placed(problem, { file }))}
        </p>
      ))}
      <section class="panel happened">
        <header>
          <h2>{other ? file : 'This step'}</h2>
          <button disabled={match.next.kind === 'over'} onClick={onPlayOn}>
            Play on from here
          </button>
        </header>
        <Events sight={sight} other={other} />
      </section>
      <div class="picture">
        <Picture game={game} match={match} seat={seat} decision={told?.decision} />
      </div>
      <section class="panel tree">
        <Tree
          top
          name={seat === undefined ? 'state' : 'view'}
          value={known(match)}
          before={known(told ? before : match)}
        />
      </section>
    </article>
  );
}
