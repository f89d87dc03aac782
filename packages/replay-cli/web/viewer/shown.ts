/** What the viewer may show of a match to the audience that is chosen. */
import type { Game } from '#core/contract';
import {
  type Audience,
  choicesFor,
  gameOf,
  givenTo,
  type Match,
  openSetup,
  promptsFor,
  REFEREE,
  seatsAsked,
  seatShownTo,
  type StepInput,
  viewOf,
} from '#core/engine';
import { describeFailedStep } from '#core/live';
import type { Shown } from '../table/game-ui.js';

/** A match as its audience may know it. */
export function shownTo(audience: Audience, match: Match): Shown {
  const game = gameOf(match);
  const seat = seatShownTo(match, audience);
  return {
    game,
    seats: match.seats,
    seat,
    view: viewOf(match, seat),
    setup: openSetup(game, match.setup),
    step: match.step,
    choices: choicesFor(match.next, seat),
    whole: audience === REFEREE ? match : undefined,
  };
}

/** The data that the audience has of a match, by name. The state or the view comes first. */
export function knownTo(audience: Audience, match: Match): Readonly<Record<string, unknown>> {
  return audience === REFEREE ? { state: viewOf(match, audience) } : givenTo(match, audience);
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
