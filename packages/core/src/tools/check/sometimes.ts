/** A game's `sometimes`. They are asked as laws, so that one which throws is shrunk and reported like any other failure. */
import type { Game } from '../../contract/game.js';
import type { Transition } from '../../engine/step.js';
import type { Fault, Law } from '../../laws/law.js';
import { propertyLaw } from '../../laws/own-laws.js';
import { scriptedRecord } from '../failure.js';
import { matchIn, type Position, wayTo } from './position.js';

/** A game in which something that should be possible happens. */
export interface Reached {
  /** Its name in `sometimes`. */
  readonly name: string;
  /** It happens in the last of so many steps. */
  readonly steps: number;
  /** The record's text. */
  readonly record: string;
}

/** Keeps the shortest game for each `sometimes`. None is shrunk, and none is asked in a game that is already too long. */
export class SometimesWatch {
  /** They break only by throwing. */
  readonly laws: readonly Law[];
  readonly #game: Game;
  readonly #shortest = new Map<string, Position>();
  /** The last step of which each was true. */
  readonly #trueOf = new Map<string, Transition>();

  constructor(game: Game) {
    this.#game = game;
    this.laws = Object.entries(game.sometimes ?? {}).map(([name, happens]) => {
      let isTrue = false;
      const law = propertyLaw(`sometimes: ${name}`, (change, setup) => {
        isTrue = happens(change, setup);
        return true;
      });
      const ask = (transition: Transition): Fault => {
        const known = this.#shortest.get(name);
        if (known && matchIn(known).step <= transition.step.step) return undefined;
        const fault = law.ask(transition);
        if (isTrue) this.#trueOf.set(name, transition);
        return fault;
      };
      return { ...law, ask };
    });
  }

  /** Takes note of a position whose step the laws have been asked of. Gives what it reaches sooner than any before. */
  see(position: Position): string[] {
    const names = [...this.#trueOf].flatMap(([name, transition]) => (transition === position.transition ? name : []));
    this.#trueOf.clear();
    for (const name of names) this.#shortest.set(name, position);
    return names;
  }

  /** The shortest games so far. */
  reached(): Reached[] {
    return [...this.#shortest].map(([name, position]) => {
      const steps = wayTo(position).map(({ step }) => step);
      return { name, steps: steps.length, record: scriptedRecord(this.#game, position.origin.subject.setup, steps) };
    });
  }
}
