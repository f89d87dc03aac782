/** The `imagine` of a bot's context. */
import type { Draw } from '../contract/chance.js';
import type { Game } from '../contract/game.js';
import type { ImaginedGame } from '../contract/imagined-game.js';
import { quickDraw } from '../engine/bot-dice.js';
import type { DrawSource } from '../engine/dice.js';
import { FastRunner } from '../engine/fast-runner.js';
import { type Guess, guesser, type SeatToDecide } from './guesses.js';
import { RunningGame } from './imagined-game.js';

/** The decisions for which a bot asked for imagined games, and those of them in which none came to an end or an `evaluate`. */
export interface Searches {
  all: number;
  skipped: number;
}

/** The count before any decision. */
export const noSearches = (): Searches => ({ all: 0, skipped: 0 });

/** As in a bot's context. */
export type Imagine = (luck?: number) => ImaginedGame | undefined;

/** After so many guesses that do not fit, those that did are used again. */
const MOST_MISFITS = 2000;

/** Why no bot can fairly imagine this game, if none can. */
export function whyNoSearch({ name, view, imagine, secretSetup }: Game): string | undefined {
  if (view && !imagine)
    return `the search bot cannot play ${name}: it has a "view", and no "imagine" to make states from one.`;
  return secretSetup
    ? `the search bot cannot play ${name}: running the rules would show it the secret setup.`
    : undefined;
}

/** A function that gives a position which fits, unless none is found. */
function fittingPositions(asked: SeatToDecide): () => Guess | undefined {
  const guess = guesser(asked);
  const found: Guess[] = [];
  let misfits = 0;
  return () => {
    for (; misfits < MOST_MISFITS; misfits++) {
      const position = guess();
      if (!position) continue;
      if (found.length < MOST_MISFITS) found.push(position);
      return position;
    }
    return found.length > 0 ? found[asked.draw(0, found.length - 1)] : undefined;
  };
}

/** Each stream has a generator of its own, so that another decision changes as little of the luck as it can. */
function diceOfSeed(seed: string): DrawSource {
  const streams = new Map<string, Draw>();
  return {
    draw(min, max, name) {
      if (!streams.has(name)) streams.set(name, quickDraw(`${seed}/${name}`));
      return streams.get(name)!(min, max);
    },
  };
}

/** `imagine` for one decision. Most bots never call it, so make it only when one does. */
export function imaginer(asked: SeatToDecide, searches: Searches = noSearches()): Imagine {
  const { game, setup, draw } = asked;
  const unfair = whyNoSearch(game);
  if (unfair) throw new Error(unfair);
  const setupAndSeats = { setup, seats: game.seats(setup) };
  const nextPosition = fittingPositions(asked);
  const byLuck = new Map<number, { position: Guess | undefined; seed: string }>();
  let isJudged = false;
  searches.all++;
  searches.skipped++;

  function onJudged(): void {
    if (!isJudged) searches.skipped--;
    isJudged = true;
  }

  function start(position: Guess | undefined, dice: DrawSource, ofBots: Draw): ImaginedGame | undefined {
    if (!position) return undefined;
    const runner = new FastRunner(game);
    runner.start(position.state, setupAndSeats, dice, position.rule);
    return new RunningGame(game, setupAndSeats, runner, ofBots, onJudged);
  }

  return (luck) => {
    if (luck === undefined) return start(nextPosition(), { draw }, draw);
    if (!byLuck.has(luck)) byLuck.set(luck, { position: nextPosition(), seed: `${draw(0, 2 ** 31 - 1)}` });
    const { position, seed } = byLuck.get(luck)!;
    return start(position, diceOfSeed(seed), quickDraw(seed));
  };
}
