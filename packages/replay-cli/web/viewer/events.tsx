import type { ComponentChildren, JSX } from 'preact';
import { gameOf, labelOf, type Match, type ToldStep } from '#core/engine';
import { fieldOf, formatValue, sameJson } from '#core/json';
import { describeEvent, describeNewVersion, describeOutcome } from '#core/live';
import { Boundary } from '../parts/errors.js';

interface Props {
  readonly told: ToldStep;
  /** The game before the step. An event log has none. */
  readonly before: Match | undefined;
  /** The other game's step, if two are compared. It is null if that game has none. */
  readonly other: ToldStep | null | undefined;
  /** What an event log does not tell, and so cannot differ. */
  readonly lacks: readonly string[];
}

/** A step's decision, draws and events. Whatever the other game has otherwise is marked. */
export function Events({ told, before, other, lacks }: Props): JSX.Element {
  const seats = before?.seats ?? [];
  const name = seats[told.seat!]?.name ?? `Seat ${told.seat}`;
  const marked = (text: string, mine: unknown, theirs: unknown, part: string = ''): JSX.Element | string =>
    other !== undefined && !lacks.includes(part) && !sameJson(mine, theirs) ? <mark>≠ {text}</mark> : text;
  // Where the game's own words throw, the plain data is still shown.
  const label = (): ComponentChildren =>
    marked(
      before ? labelOf(gameOf(before), told.decision) : formatValue(told.decision),
      told.decision,
      other?.decision,
      'decision',
    );
  return (
    <ul class="events">
      {told.decision !== undefined && (
        <li>
          <b>
            {name} decides: <Boundary>{label}</Boundary>
          </b>
        </li>
      )}
      {told.sealed && (
        <li>
          <b>{name} has answered.</b>
        </li>
      )}
      {told.draws?.length ? (
        <li class="soft">Draws: {marked(told.draws.join(', '), told.draws, other?.draws, 'draws')}</li>
      ) : null}
      {told.events.map((event, index) => {
        const theirs = other?.events[index];
        const fields = Object.entries(event).filter(([key]) => key !== 'type');
        return (
          <li key={index}>
            {before && gameOf(before).describe && (
              <Boundary>{() => describeEvent(gameOf(before), before, event)}</Boundary>
            )}
            <code>
              {marked(event.type, event.type, theirs?.type)}
              {fields.map(([key, value]) => (
                <>
                  {' '}
                  {marked(
                    `${key}=${formatValue(value)}`,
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
          <b>{describeOutcome(told.outcome, seats)}</b>
        </li>
      )}
    </ul>
  );
}
