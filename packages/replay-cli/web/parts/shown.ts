import type { Game, PictureChild, Seat } from '#core/contract';
import {
  type Audience,
  gameOf,
  type Match,
  openSetup,
  pictureOf,
  promptsFor,
  REFEREE,
  renderMatch,
  seatsAsked,
  seatShownTo,
  type StepInput,
  viewOf,
} from '#core/engine';
import { describeFailedStep } from '#core/live';

/** The one place that decides what may be shown. Whatever is drawn of a state, a step or a choice comes through here. */

/** A match as its audience may know it. */
export interface Shown {
  readonly game: Game;
  readonly seats: readonly Seat[];
  /** Whose view it is. The referee gets that of the seat to move. */
  readonly seat: number | null;
  readonly view: unknown;
  readonly setup: unknown;
  readonly picture: () => PictureChild;
  readonly text: () => string | undefined;
  /** Only for the referee. */
  readonly whole: Pick<Match, 'state' | 'setup'> | undefined;
}

export function shownTo(audience: Audience, match: Match): Shown {
  const game = gameOf(match);
  const seat = seatShownTo(match, audience);
  return {
    game,
    seats: match.seats,
    seat,
    view: viewOf(match, seat),
    setup: openSetup(game, match.setup),
    picture: () => pictureOf(match, seat),
    text: () => renderMatch(match, seat),
    whole: audience === REFEREE ? match : undefined,
  };
}

/** The names of those who are asked, each with its question if the audience may know that. */
export function askedShownTo(audience: Audience, match: Match): string[] {
  return seatsAsked(match.next).map((seat) => {
    const prompts = audience === REFEREE || audience === seat ? promptsFor(match.next, seat) : [];
    return [match.seats[seat]?.name, ...prompts.map((prompt) => `(${prompt})`)].join(' ');
  });
}

/** A step that could not be finished, in words. Even in an open game, it may be another seat's sealed answer. */
export function failedStepShownTo(audience: Audience, match: Match, tried: StepInput | undefined): string {
  if (!tried) return 'no move was made, and it fails.';
  return audience === REFEREE ? describeFailedStep(gameOf(match), match, tried) : 'it fails.';
}

/** Whether the cause of a failure may be shown. It can quote any part of the state or the setup. */
export function mayKnowAll(audience: Audience, game: Game): boolean {
  return audience === REFEREE || (!game.view && !game.secretSetup);
}
