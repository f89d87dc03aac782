/** A game in words, for the terminal and the page. */
import type { Outcome } from '../contract/choice.js';
import type { Game, GameEvent, Seat } from '../contract/game.js';
import type { Match } from '../engine/match.js';
import { labelOf } from '../engine/options-as-text.js';
import { type Audience, openSetup, REFEREE, type ToldStep } from '../engine/secrets.js';
import type { StepInput } from '../engine/step.js';
import { formatValue } from '../json/json.js';
import { callAtStep } from '../problem/problem-error.js';

/** What a story needs of a match. */
type SetupAndSeats = Pick<Match, 'seats'> & { readonly setup?: unknown };

/** An event as its type and fields, for games that have no `describe`. */
export function formatEvent({ type, ...fields }: { readonly type: string }): string {
  return [type, ...Object.entries(fields).map(([key, value]) => `${key}=${formatValue(value)}`)].join(' ');
}

/** An event in the game's own words. It is empty if the game finds it not worth telling. */
export function describeEvent(game: Game, { setup }: SetupAndSeats, told: GameEvent): string {
  return game.describe?.(told, openSetup(game, setup)) ?? formatEvent(told);
}

/** A step as sentences. Where the game has no words for it, the decision is named. */
export function describeStep(game: Game, match: SetupAndSeats, step: ToldStep): string[] {
  const sentences = describeMoveAndEvents(game, match, step);
  return step.newVersion === undefined ? sentences : [...sentences, describeNewVersion(step.newVersion)];
}

/** What the story says where the rules change. */
export const describeNewVersion = (version: number): string => `The rules change to version ${version}.`;

function describeMoveAndEvents(game: Game, match: SetupAndSeats, step: ToldStep): string[] {
  const sentences = callAtStep(step.step, () => step.events.map((told) => describeEvent(game, match, told))).filter(
    Boolean,
  );
  if (step.sealed) return [`${match.seats[step.seat!]?.name} has answered.`, ...sentences];
  if (step.decision === undefined || (game.describe && sentences.length > 0)) return sentences;
  return [
    `${match.seats[step.seat!]?.name}: ${callAtStep(step.step, () => labelOf(game, step.decision))}`,
    ...sentences,
  ];
}

/** A step that was begun and could not be finished, as a sentence. */
export function describeFailedStep(game: Game, { seats }: SetupAndSeats, { move, draws }: StepInput): string {
  const decided = move ? `${seats[move.seat]?.name} decides ${labelOf(game, move.decision)}` : 'an automatic step';
  return `${decided}${draws.length > 0 ? `, draws ${draws.join(', ')},` : ''} and it fails.`;
}

/** Whose story is told at a table with these bots: one person's own, an onlooker's to several, and all of it to none. */
export function audienceOf(bots: readonly unknown[]): Audience {
  const people = [...bots.keys()].filter((seat) => !bots[seat]);
  return people.length > 1 ? null : (people[0] ?? REFEREE);
}

/** Who won, and with what scores. */
export function describeOutcome({ winners, scores }: Outcome, seats: readonly Seat[]): string {
  const name = (seat: number): string => seats[seat]?.name ?? `seat ${seat}`;
  const result =
    winners.length === 0
      ? 'Nobody wins.'
      : `${winners.map(name).join(' and ')} ${winners.length === 1 ? 'wins' : 'win'}.`;
  return scores ? `${result} Scores: ${scores.map((score, seat) => `${name(seat)} ${score}`).join(', ')}.` : result;
}
