/** Which of the people who share the screen may move, and whose side of the game it shows. */
import { audienceOf, choicesOf, type Match, seatsAsked } from '#core';
import type { TableState } from './table-state.js';

/** The seats that have no bot. */
export function peopleIn({ seats }: Match): number[] {
  return [...seats.keys()].filter((seat) => !seats[seat]!.bot);
}

/** The people who have a move now, waited for or not. */
export function peopleWithMoves(match: Match): number[] {
  return peopleIn(match).filter((seat) => choicesOf(match.next, seat).length > 0);
}

/** The person who chose to move, else the first who is asked, else the story's audience: so a bot's hand stays hidden. */
export function seatAtScreen({ recording: { match }, chosenSeat }: TableState): number | null | undefined {
  const able = peopleWithMoves(match);
  return (
    [chosenSeat, ...seatsAsked(match.next)].find((seat) => seat !== undefined && able.includes(seat)) ??
    audienceOf(match.seats.map(({ bot }) => bot))
  );
}
