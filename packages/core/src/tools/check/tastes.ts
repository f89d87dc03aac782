import type { Draw } from '../../contract/chance.js';
import { hash } from '../../json/hash.js';
import { countsOf, verbOf } from './kinds.js';
import { FAIR_DICE, type Habits, pick, pickByWeight, type Taste } from './players.js';
import { lastKindIn, matchIn, type Position } from './position.js';

/** The weights that a player may give to verbs. One who hardly ever spends on this saves up for that. */
const WEIGHTS = [[1], [0.02, 1], [0.02, 1, 30]];

/** How much a curious player adds to the weight of a decision that has never followed the last one. */
const CURIOSITIES = [0, 5, 30, 30];

/** How many of the kinds that are open at its start a player may be keen on, and how much that adds to their weight. */
const KEEN = { kinds: [0, 2, 3], weight: 200 };

/** This keeps memory bounded. */
const MOST_KINDS = 200;

/** Each word more makes a decision so many times less of a pastime. */
const A_WORD = 30;

function count(times: Map<string, number>, kind: string): void {
  times.set(kind, (times.get(kind) ?? 0) + 1);
}

/** Counts the decisions that are made, and gives players a taste for the rare ones. */
export class Tastes {
  readonly #draw: Draw;
  readonly #times = new Map<string, number>();
  /** For each kind of decision, a position that it has lately led to. */
  readonly #made = new Map<string, Position>();
  /** For each kind of decision, how often each kind has come next. */
  readonly #followers = new Map<string | undefined, Map<string, number>>();

  constructor(draw: Draw) {
    this.#draw = draw;
  }

  /** Counts the decision that has led to a position. */
  see(position: Position): void {
    const kind = lastKindIn(position);
    if (kind === undefined) return;
    count(this.#times, kind);
    count(this.#followersOf(position.before), kind);
    if (matchIn(position).next.kind !== 'over' && (this.#made.has(kind) || this.#made.size < MOST_KINDS))
      this.#made.set(kind, position);
  }

  /** The position after a rare decision, if any has been made. */
  afterRareDecision(): Position | undefined {
    const [kind] = this.#rareAmong([...this.#made.keys()], 1);
    return kind === undefined ? undefined : this.#made.get(kind);
  }

  /** The taste of a player who starts in this position. One in four has none. `whereItIs` gives where it has got to since. */
  pick(start: Position | undefined, whereItIs: () => Position | undefined): Taste | undefined {
    const draw = this.#draw;
    if (draw(1, 4) === 1) return undefined;
    const weights = pick(WEIGHTS, draw);
    const salt = draw(0, 2 ** 30);
    const curiosity = pick(CURIOSITIES, draw);
    const keenOn = this.#rareAmong([...(start?.open ?? [])], pick(KEEN.kinds, draw));
    return (kind) =>
      weights[hash(verbOf(kind), salt) % weights.length]! +
      curiosity / (1 + (this.#followersOf(whereItIs()).get(kind) ?? 0)) +
      (keenOn.includes(kind) ? KEEN.weight : 0);
  }

  /**
   * A player who saves up for more of the decisions that have led to these positions. Until then it passes the time with
   * the plainest and commonest decisions, which mostly cost nothing.
   */
  saver(models: readonly (Position | undefined)[]): Habits {
    const goals = models.map(lastKindIn);
    const taste: Taste = (kind) =>
      goals.includes(kind)
        ? 2 ** 40
        : (1 + (this.#times.get(kind) ?? 0)) ** 2 / A_WORD ** Math.min(kind.split(' ').length, 9);
    return { ...FAIR_DICE, taste, patience: Infinity };
  }

  /** Up to so many of these kinds, each the likelier the less it has been made. Those of one verb share their chance. */
  #rareAmong(kinds: readonly string[], most: number): string[] {
    if (most === 0 || kinds.length === 0) return [];
    const verbs = countsOf(kinds.map(verbOf));
    const weights = kinds.map((kind) => 1 / (1 + (this.#times.get(kind) ?? 0)) / verbs.get(verbOf(kind))! ** 2);
    const first = pickByWeight(kinds, weights, this.#draw);
    const others = kinds.filter((kind) => kind !== first);
    return [first, ...this.#rareAmong(others, most - 1)];
  }

  #followersOf(position: Position | undefined): Map<string, number> {
    const kind = lastKindIn(position);
    if (!this.#followers.has(kind)) this.#followers.set(kind, new Map());
    return this.#followers.get(kind)!;
  }
}
