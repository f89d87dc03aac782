/** Whether a seat has a right to tell a game from its twin, by what the game's `secrets` say. */
import type { GameEvent } from '../contract/game.js';
import { seatsAsked, waitedFor } from '../engine/choices.js';
import { gameOf, type Match, WAITING, withFields } from '../engine/match.js';
import { foldEvents, type Step, type Transition } from '../engine/step.js';
import { freeze, type JsonObject, sameJson } from '../json/json.js';
import { fieldOf, parsePath } from '../json/paths.js';
import { quote } from '../problem/format-problem.js';

/** A game at the end of a step, or part of the way through it. */
interface Moment {
  readonly after: Match;
  readonly step: Pick<Step, 'events' | 'outcome'>;
}

/** Adds the places at which two values differ. A list of another length, or an object with other keys, differs as a whole. */
function addDifferences(a: unknown, b: unknown, path: readonly string[], places: (readonly string[])[]): void {
  const keys = typeof a === 'object' && a && typeof b === 'object' && b && Object.keys(a);
  if (!keys || keys.length !== Object.keys(b).length || !keys.every((key) => Object.hasOwn(b, key))) {
    places.push(path);
    return;
  }
  for (const key of keys) {
    const [one, other] = [(a as JsonObject)[key], (b as JsonObject)[key]];
    if (!sameJson(one, other)) addDifferences(one, other, [...path, key], places);
  }
}

function hiddenIn(match: Match, seat: number | null): readonly string[] {
  const paths = gameOf(match).secrets!.hidden(match.state, seat, match.setup);
  if (Array.isArray(paths) && paths.every((path) => typeof path === 'string')) return paths;
  throw new Error(`"secrets.hidden" must return a list of paths, such as ["deck.*"], and not ${quote(paths)}`);
}

/** What a step tells the seat on purpose. How a game ends is open to all. */
function revealedIn({ after, step }: Moment, seat: number | null): unknown {
  const { reveals } = gameOf(after).secrets!;
  const partsOf = (event: GameEvent): unknown[] => {
    const told = reveals?.(event, seat);
    if (Array.isArray(told)) return [[event.type, ...told.map((field: string) => fieldOf(event, field))]];
    return told ? [event] : [];
  };
  return [step.outcome ?? null, step.events.flatMap(partsOf)];
}

/** A game and its twin at the same moment. */
export class TwinMoment {
  readonly #one: Moment;
  readonly #other: Moment;
  readonly #places: (readonly string[])[] = [];
  /** For each hidden path, the places that lie within it. Seats share most of their paths. */
  readonly #within = new Map<string, readonly (readonly string[])[]>();

  constructor(one: Moment, other: Moment) {
    this.#one = one;
    this.#other = other;
    if (!sameJson(one.after.state, other.after.state))
      addDifferences(one.after.state, other.after.state, [], this.#places);
  }

  /** Whether the two states differ. */
  get differs(): boolean {
    return this.#places.length > 0;
  }

  /** The hidden paths at which the states differ. Nothing, if the seat has a right to tell the games apart. */
  hiddenDifferences(seat: number | null): string[] | undefined {
    const inOther = hiddenIn(this.#other.after, seat);
    const paths = hiddenIn(this.#one.after, seat).filter(
      (path) => this.#placesIn(path).length > 0 && inOther.includes(path),
    );
    const isAlike =
      this.#places.every((place) => paths.some((path) => this.#placesIn(path).includes(place))) &&
      sameJson(revealedIn(this.#one, seat), revealedIn(this.#other, seat));
    return isAlike ? paths : undefined;
  }

  #placesIn(path: string): readonly (readonly string[])[] {
    let places = this.#within.get(path);
    if (!places) {
      const keys = parsePath(path);
      places = this.#places.filter(
        (place) => keys.length <= place.length && keys.every((key, at) => key === '*' || key === place[at]),
      );
      this.#within.set(path, places);
    }
    return places;
  }
}

/** Who is asked by the rule that waits, and in what words. */
function questionIn({ after }: Transition): unknown {
  return after[WAITING] && waitedFor(after.next).map(({ seat, prompt }) => [seat, prompt ?? null]);
}

/** Where a rule stops to ask in one game and goes on in the other: both games at that point, and the difference in words. */
export function atQuestion(one: Transition, other: Transition): { moment: TwinMoment; where: string } | undefined {
  const [asking, going] = one.step.events.length < other.step.events.length ? [one, other] : [other, one];
  const { length } = asking.step.events;
  if (!asking.after[WAITING] || length === going.step.events.length) return undefined;
  if (sameJson(questionIn(asking), questionIn(going))) return undefined;
  const events = going.step.events.slice(0, length);
  const after = withFields(going.after, { state: freeze(foldEvents(going.before, events)) });
  const names = seatsAsked(asking.after.next).map((seat) => after.seats[seat]!.name);
  const [asks, goesOn] = asking === one ? ['this game', 'the twin'] : ['the twin', 'this game'];
  return {
    moment: new TwinMoment(asking, { after, step: { events } }),
    where: `${asks} stops to ask ${names.join(' and ')}, and ${goesOn} goes on`,
  };
}
