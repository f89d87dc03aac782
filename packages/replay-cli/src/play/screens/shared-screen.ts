/** The terminal as the screen of a game: it tells one story, and asks the people who share the keyboard. */
import { isLeft } from 'fp-ts/lib/Either.js';
import type { Game } from '#core/contract';
import { refuse } from '#core/problem';
import { positionOf, rulesOf, rulesOfSteps, type RulesInUse, type SeatView, type Seen, type Table } from '#core/screen';
import { formatToldStep, formatUndo } from '../../terminal/format-story.js';
import { write } from '../../terminal/output.js';
import type { DecisionInput } from './decision-input.js';
import { act } from './people.js';

/** The tables that a terminal is given. */
interface Tables {
  /** The one whose story is told, if any is. */
  readonly story: Table | undefined;
  readonly people: readonly Table[];
}

/** It draws only what its tables tell it. */
export class SharedScreen {
  readonly input: DecisionInput;
  readonly #newest: Game;
  readonly #isQuiet: boolean;
  readonly #places = new Map<number, { table: Table; seen: SeatView }>();
  readonly #untold: Seen[] = [];
  readonly #unwatch: (() => void)[];

  constructor(newest: Game, { story, people }: Tables, input: DecisionInput) {
    this.input = input;
    this.#newest = newest;
    this.#isQuiet = !story;
    this.#unwatch = people.map((table) => table.watch((seen) => this.#places.set(seen.seat!, { table, seen })));
    if (story) this.#unwatch.push(story.watch((seen) => this.#untold.push(seen)));
  }

  /** Tells what has happened since the last call. If the game cannot word a step, it throws after those before it. */
  async tell(): Promise<void> {
    let story = '';
    try {
      for (const seen of this.#untold.splice(0)) {
        const { seats, steps } = seen;
        let inUse: RulesInUse | undefined;
        let game = this.#newest;
        for (const [at, rules] of rulesOfSteps(seen, steps).entries()) {
          if (rules !== inUse) [inUse, game] = [rules, rulesOf(this.#newest, rules)];
          story += formatToldStep(game, { seats, setup: rules.setup }, steps[at]!);
        }
      }
    } finally {
      await this.#write(story);
    }
  }

  /** Asks the people for a move or an undo, and makes it. It says whether there was one, and throws if it is refused. */
  async ask(): Promise<boolean> {
    const views = (): SeatView[] => [...this.#places.values()].map(({ seen }) => seen);
    const people = { game: rulesOf(this.#newest, views()[0]!), position: positionOf(...views()), places: this.#places };
    const action = await this.input.ask(people);
    if (!action) return false;
    const done = await act(people, action);
    if (isLeft(done)) refuse(done.left, action.place);
    if ('undo' in action && !this.#isQuiet) await this.#write(formatUndo(views()[0]!, action.undo));
    return true;
  }

  /** Stops watching the tables. */
  leave(): void {
    for (const unwatch of this.#unwatch) unwatch();
  }

  async #write(story: string): Promise<void> {
    if (story) await (this.input.hear ?? write)(story);
  }
}
