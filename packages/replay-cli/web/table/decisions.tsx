/** What the people at the table are asked, one person at a time. */
import type { JSX } from 'preact';
import { labelledOptions, promptsFor, seatsAsked, sentenceAgainst } from '#core/engine';
import { describeOutcome } from '#core/live';
import { attempt } from '../parts/dialogs.js';
import { Boundary } from '../parts/errors.js';
import { useSpareFocus } from '../parts/use-spare-focus.js';
import { Options } from './forms/options.js';
import type { TableProps } from './game-ui.js';
import { audienceAt, beforeHanding, botsAt, handOverTo, peopleWhoMayMove } from './people.js';
import { playAt, type TableState } from './table-state.js';

type SeatProps = TableProps & { readonly seat: number };

/** Makes a person's move. */
export function decide({ table, setTable, seat }: SeatProps, decision: unknown): void {
  attempt(() => setTable(playAt(table, { move: { seat, decision } }).next().value as TableState));
}

/** A seat's options that the game waits for, or else its `optional` ones. */
function Question({ optional, ...props }: SeatProps & { readonly optional: boolean }): JSX.Element | null {
  const { table, seat } = props;
  const { game, match } = table.recording;
  const options = labelledOptions(game, match, seat).filter((option) => option.optional === optional);
  if (options.length === 0) return null;
  const { name } = match.seats[seat]!;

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
      <Options
        options={options}
        whyNot={(decision) => sentenceAgainst(match, { seat, decision })}
        onDecide={(decision) => decide(props, decision)}
      />
    </div>
  );
}

/** Stands between two people. Until the next has taken the screen, it shows only what an onlooker may know. */
function HandOver({ table, setTable, seat }: SeatProps): JSX.Element {
  const { name } = table.recording.match.seats[seat]!;
  return (
    <div class="question hand-over" ref={useSpareFocus<HTMLDivElement>()} tabIndex={-1}>
      <strong role="status">Hand the screen to {name}.</strong>
      <button class="primary" onClick={() => setTable({ ...table, holder: seat })}>
        I am {name}
      </button>
    </div>
  );
}

/** Lets another person who has a move take the screen. */
function WhoMoves({ table, setTable }: TableProps): JSX.Element | null {
  const { match } = table.recording;
  const [people, shown, asked] = [
    peopleWhoMayMove(table),
    handOverTo(table) ?? audienceAt(table),
    seatsAsked(match.next),
  ];
  if (people.every((seat) => seat === shown)) return null;
  return (
    <div class="row" role="group" aria-label="Move as">
      <small>Move as</small>
      {people.map((seat) => (
        <button
          key={seat}
          aria-pressed={seat === shown}
          onClick={() => setTable({ ...beforeHanding(table), chosenSeat: seat })}
        >
          {match.seats[seat]!.name}
          {asked.includes(seat) && <small> (asked)</small>}
        </button>
      ))}
    </div>
  );
}

/** The options of the person at the screen, or the outcome. */
export function Decisions(props: TableProps): JSX.Element {
  const { table } = props;
  const { match } = table.recording;
  if (match.next.kind === 'over')
    return (
      <p class="outcome" role="status">
        {describeOutcome(match.next, match.seats)}
      </p>
    );
  const [next, seat] = [handOverTo(table), audienceAt(table)];
  const bots = botsAt(table);
  const thinking = seatsAsked(match.next).filter((asked) => bots[asked]);
  // With the keys, neither the focus nor a half-filled form passes to the next person.
  return (
    <div class="decisions" data-moves>
      {next !== undefined && <HandOver key={`to ${next}`} {...props} seat={next} />}
      {thinking.length === seatsAsked(match.next).length && thinking[0] !== undefined && (
        <p class="soft">{match.seats[thinking[0]]!.name} is to move.</p>
      )}
      {typeof seat === 'number' && (
        <Boundary key={seat}>
          {() =>
            [false, true].map((optional) => <Question key={optional} {...props} seat={seat} optional={optional} />)
          }
        </Boundary>
      )}
      <WhoMoves {...props} />
    </div>
  );
}
