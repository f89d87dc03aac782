import type { Draw } from '../../contract/chance.js';
import type { Step } from '../../engine/step.js';
import type { Start } from './frontier.js';
import { countsOf, kindsOf } from './kinds.js';
import { pick } from './players.js';
import { matchIn, type Position, recentKinds } from './position.js';

/** How many of a game's last steps stand for its failure. */
const ENDING = 6;

/** How many degrees of likeness are kept, and how many positions of each. */
const KEPT = { degrees: 12, positions: 8 };

/** Keeps the positions that look most like the end of a failed game: the same kinds of decision and event have just come, or are open. */
export class Likeness {
  readonly #draw: Draw;
  /** The kinds in that end. Each weighs more, the rarer it was in its game. */
  readonly #weights = new Map<string, number>();
  /** The most alike come first. */
  #best: { readonly degree: number; readonly positions: Position[] }[] = [];

  constructor(failed: readonly Step[], draw: Draw) {
    const times = countsOf(failed.flatMap(kindsOf));
    this.#draw = draw;
    for (const kind of failed.slice(-ENDING).flatMap(kindsOf))
      this.#weights.set(kind, Math.log2(1 + failed.length / times.get(kind)!));
  }

  /** Takes note of a position. */
  see(position: Position): void {
    if (matchIn(position).next.kind === 'over') return;
    const degree = this.#degreeOf(position);
    const positions = this.#best.find((kept) => kept.degree === degree)?.positions;
    if (positions) positions[Math.min(positions.length, this.#draw(0, KEPT.positions - 1))] = position;
    else
      this.#best = [...this.#best, { degree, positions: [position] }]
        .toSorted((one, other) => other.degree - one.degree)
        .slice(0, KEPT.degrees);
  }

  /** One of the kept positions, more often one of the most alike. */
  pick(): Start | undefined {
    if (this.#best.length === 0) return undefined;
    const { positions } = this.#best[this.#draw(0, this.#draw(0, this.#best.length - 1))]!;
    return { position: pick(positions, this.#draw), span: ENDING };
  }

  /** A kind that is only open counts half. */
  #degreeOf(position: Position): number {
    const recent = recentKinds(position, ENDING);
    let degree = 0;
    for (const [kind, weight] of this.#weights)
      degree += recent.has(kind) ? weight : position.open.has(kind) ? weight / 2 : 0;
    return degree;
  }
}
