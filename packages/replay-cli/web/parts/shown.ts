import {
  callAtStep,
  describeFailedStep,
  type Game,
  type InPlay,
  type Match,
  openSetup,
  type PictureChild,
  pictureOf,
  promptsFor,
  renderMatch,
  type Seat,
  seatsAsked,
  seatToMove,
  type Step,
  type StepInput,
  tell,
  type ToldStep,
  viewOf,
} from '#core';

/** The one place that decides what may be shown. Whatever is drawn of a state, a step or a choice comes through here. */

/** Who is looking: a seat, an onlooker (null), or the referee, who knows everything (undefined). */
export type Audience = number | null | undefined;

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

export function shownTo(audience: Audience, { game, match }: InPlay): Shown {
  const seat = audience === undefined ? (seatToMove(match.next) ?? null) : audience;
  return {
    game,
    seats: match.seats,
    seat,
    view: callAtStep(match.step, () => viewOf(game, match, seat)),
    setup: openSetup(game, match.setup),
    picture: () => pictureOf(game, match, seat),
    text: () => renderMatch(game, match, seat),
    whole: audience === undefined ? match : undefined,
  };
}

/** The state for the referee, and the view for anyone else. */
export function stateShownTo(audience: Audience, at: InPlay): unknown {
  return audience === undefined ? at.match.state : shownTo(audience, at).view;
}

/** A step that was taken from `before`, as its audience is told it. */
export function stepShownTo(audience: Audience, before: InPlay, step: Step): ToldStep {
  return tell(before.game, before.match, step, audience);
}

/** The names of those who are asked, each with its question if the audience may know that. */
export function askedShownTo(audience: Audience, { match }: InPlay): string[] {
  return seatsAsked(match.next).map((seat) => {
    const prompts = audience === undefined || audience === seat ? promptsFor(match.next, seat) : [];
    return [match.seats[seat]?.name, ...prompts.map((prompt) => `(${prompt})`)].join(' ');
  });
}

/** A step that could not be finished, in words. Even in an open game, it may be another seat's sealed answer. */
export function failedStepShownTo(audience: Audience, { game, match }: InPlay, tried: StepInput | undefined): string {
  if (!tried) return 'no move was made, and it fails.';
  return audience === undefined ? describeFailedStep(game, match, tried) : 'it fails.';
}

/** Whether the cause of a failure may be shown. It can quote any part of the state or the setup. */
export function mayKnowAll(audience: Audience, game: Game): boolean {
  return audience === undefined || (!game.view && !game.secretSetup);
}
