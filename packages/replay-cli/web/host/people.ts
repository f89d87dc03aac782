/** Which of the people who share the screen may move, and whose side of the game it shows. */
import { asksSealed, type Audience, choicesOf, seatsAsked } from '#core/engine';
import { audienceOf, canUndo, playersIn, type Recording, seatedIn } from '#core/live';
import type { Player } from '#core/record';

/** A game, and where its screen is. That is not stored. */
export interface Sharing {
  readonly recording: Recording;
  /** The person who has asked to move next. It lasts until a person moves. */
  readonly chosenSeat: number | undefined;
  /** The person to whom the screen was last handed, or null if it may have left their hands. */
  readonly holder: number | null | undefined;
}

/** Each seat's bot, or null where a person sits. */
export const playersAt = (recording: Recording): Player[] => playersIn(recording.match.seats, seatedIn(recording));

/** The seats that have no bot. */
export const peopleAt = (recording: Recording): number[] =>
  playersAt(recording).flatMap((bot, seat) => (bot ? [] : seat));

/** Whether a seat may now have something that the others may not see. */
export const hasSecrets = ({ game, match }: Recording): boolean => Boolean(game.view) || asksSealed(match);

/** Whether people must take turns at the screen. */
const isHandedRound = ({ recording, holder }: Sharing): boolean =>
  hasSecrets(recording) && peopleAt(recording).length > (holder === null ? 0 : 1);

/** Those who may ask for the screen. Where it is handed round that is everyone, since who has a move may be a secret. */
export function peopleWhoMayMove(sharing: Sharing): number[] {
  const { recording } = sharing;
  return peopleAt(recording).filter(
    (seat) => isHandedRound(sharing) || choicesOf(recording.match.next, seat).length > 0,
  );
}

/** The person who should have the screen: the one who asked for it, or else the first whom the game asks. */
function wantedAt(sharing: Sharing): number | undefined {
  const able = peopleWhoMayMove(sharing);
  return [sharing.chosenSeat, ...seatsAsked(sharing.recording.match.next)].find((seat) => able.includes(seat!));
}

/** The person to whom the screen must be handed before play goes on. */
export function handOverTo(sharing: Sharing): number | undefined {
  const [first, second] = peopleAt(sharing.recording);
  const wanted = wantedAt(sharing) ?? (second === undefined ? first : undefined);
  return isHandedRound(sharing) && wanted !== sharing.holder ? wanted : undefined;
}

/** Whose side the screen shows. With nobody asked, it is a lone person's, or an onlooker's: so a bot's hand stays hidden. */
export function audienceAt(sharing: Sharing): Audience {
  return handOverTo(sharing) === undefined ? (wantedAt(sharing) ?? audienceOf(playersAt(sharing.recording))) : null;
}

/** The person for whom Undo is offered. To take back a sealed answer, its owner must take back the screen first. */
export function whoMayUndo(sharing: Sharing): number | undefined {
  const { recording, holder } = sharing;
  if (asksSealed(recording.match) && handOverTo(sharing) !== undefined) return undefined;
  return peopleAt(recording).find((seat) => canUndo(recording, seat) && (!isHandedRound(sharing) || seat === holder));
}
