import type { Seat } from '#core/contract';
import { describeOutcome, type SeatView } from '#core/screen';

type Standing = Pick<SeatView, 'waitingFor'> & { readonly outcome?: SeatView['outcome'] };

/** Who is awaited, or how the game has ended. */
export function describeStanding({ waitingFor, outcome }: Standing, seats: readonly Seat[]): string {
  if (outcome) return describeOutcome(outcome, seats);
  const names = waitingFor.map((seat) => seats[seat]!.name);
  return names.length > 0 ? `Waiting for ${new Intl.ListFormat('en-GB').format(names)}` : 'Playing';
}
