/** What the people at the table are asked, one person at a time. */
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { describeOutcome, labelledOptions, promptsFor, seatsAsked } from '#core';
import { attempt } from '../parts/dialogs.js';
import { Options } from './forms/options.js';
import type { TableProps } from './game-ui.js';
import { peopleWithMoves, seatAtScreen } from './people.js';
import { playAt, type TableState } from './table-state.js';

type SeatProps = TableProps & { readonly seat: number };

/** A seat's options that the game waits for, or else its `optional` ones. */
function Question({ table, setTable, seat, optional }: SeatProps & { readonly optional: boolean }): JSX.Element | null {
  const { game, match } = table.recording;
  const options = labelledOptions(game, match, seat).filter((option) => option.optional === optional);
  if (options.length === 0) return null;
  const { name } = match.seats[seat]!;
  const decide = (decision: unknown): void =>
    attempt(() => setTable(playAt(table, { move: { seat, decision } }).next().value as TableState));
  return (
    <div
      class={optional ? 'question optional' : 'question'}
      role="group"
      aria-label={optional ? 'Optional moves' : 'Your decision'}
    >
      {optional ? <small>{name} may also</small> : <strong role="status">{name}, your decision</strong>}
      {promptsFor(match.next, seat, optional).map((prompt, index) => (
        <p key={index}>{prompt}</p>
      ))}
      <Options options={options} onDecide={decide} />
    </div>
  );
}

/** All that one person may do. */
function Questions(props: SeatProps): JSX.Element {
  const clicked = useRef(false);
  // The second half of another person's double click must neither answer for this one, nor mark the button it hits.
  function dropStrayClick(event: MouseEvent): void {
    if (event.detail <= 1) clicked.current = true;
    if (clicked.current) return;
    event.preventDefault();
    event.stopPropagation();
    clicked.current = event.type === 'click';
  }
  return (
    <div class="decisions" onMouseDownCapture={dropStrayClick} onClickCapture={dropStrayClick}>
      <Question {...props} optional={false} />
      <Question {...props} optional />
    </div>
  );
}

/** Lets another person who has a move take the screen. */
function WhoMoves({ table, setTable }: TableProps): JSX.Element | null {
  const { match } = table.recording;
  const [people, shown, asked] = [peopleWithMoves(match), seatAtScreen(table), seatsAsked(match.next)];
  if (people.every((seat) => seat === shown)) return null;
  return (
    <div class="row" role="group" aria-label="Move as">
      <small>Move as</small>
      {people.map((seat) => (
        <button key={seat} aria-pressed={seat === shown} onClick={() => setTable({ ...table, chosenSeat: seat })}>
          {match.seats[seat]!.name}
          {asked.includes(seat) && <small> (asked)</small>}
        </button>
      ))}
    </div>
  );
}

/** The options of the person at the screen, or the outcome. */
export function Decisions(props: TableProps): JSX.Element | null {
  const { match } = props.table.recording;
  if (match.next.kind === 'over')
    return (
      <p class="outcome" role="status">
        {describeOutcome(match.next, match.seats)}
      </p>
    );
  const people = peopleWithMoves(match);
  if (people.length === 0) return null;
  const seat = people.find((person) => person === seatAtScreen(props.table));
  // With the key, neither the focus nor a half-filled form passes to the next person, or into another game.
  return (
    <div class="decisions">
      {seat !== undefined && <Questions key={`${seat} ${props.table.header}`} {...props} seat={seat} />}
      <WhoMoves {...props} />
    </div>
  );
}
