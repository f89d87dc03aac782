import type { Draw } from '../../contract/chance.js';
import type { Move } from '../../engine/choices.js';
import { moveOf, type Step } from '../../engine/step.js';
import type { Start } from './frontier.js';
import { countsOf, kindsOf } from './kinds.js';
import { pick } from './players.js';
import { goBack, matchIn, type Position } from './position.js';

/** How many of a game's last steps stand for its failure. */
const ENDING = 6;

/** How many degrees of likeness are kept, and how many positions of each. */
const KEPT = { degrees: 12, positions: 8 };

/** A step of the failed game's end. */
interface Model {
  readonly move: Move | undefined;
  /** Its kinds. Each weighs more, the rarer it was in its game. */
  readonly weights: ReadonlyMap<string, number>;
}

/** A position, and how many steps of that end it has behind it. */
interface Alike {
  readonly position: Position;
  readonly behind: number;
}

function weightOf(kinds: Iterable<string>, { weights }: Model): number {
  let sum = 0;
  for (const kind of kinds) sum += weights.get(kind) ?? 0;
  return sum;
}

/** Keeps the positions that look most like the end of a failed game: its kinds of step have just come in their order, or are open. */
export class Likeness {
  readonly #draw: Draw;
  readonly #ending: readonly Model[];
  /** The most alike come first. */
  #best: { readonly degree: number; readonly alike: Alike[] }[] = [];

  constructor(failed: readonly Step[], draw: Draw) {
    const times = countsOf(failed.flatMap(kindsOf));
    this.#draw = draw;
    this.#ending = failed.slice(-ENDING).map((step) => ({
      move: moveOf(step),
      weights: new Map(kindsOf(step).map((kind) => [kind, Math.log2(1 + failed.length / times.get(kind)!)])),
    }));
  }

  /** Takes note of a position. */
  see(position: Position): void {
    if (matchIn(position).next.kind === 'over') return;
    const degrees = this.#degreesOf(position);
    const degree = Math.max(...degrees);
    const one = { position, behind: degrees.indexOf(degree) };
    const alike = this.#best.find((kept) => kept.degree === degree)?.alike;
    if (alike) alike[Math.min(alike.length, this.#draw(0, KEPT.positions - 1))] = one;
    else
      this.#best = [...this.#best, { degree, alike: [one] }]
        .toSorted((a, b) => b.degree - a.degree)
        .slice(0, KEPT.degrees);
  }

  /** One of the kept positions, more often one of the most alike. Most tries do its last moves anew, and then the rest of that end. */
  pick(): Start | undefined {
    if (this.#best.length === 0) return undefined;
    const { alike } = this.#best[this.#draw(0, this.#draw(0, this.#best.length - 1))]!;
    const { position, behind } = pick(alike, this.#draw);
    if (this.#draw(1, 3) === 1) return { position, span: ENDING };
    const { from, moves } = goBack(position, this.#draw(0, ENDING));
    const models = [...moves, ...this.#ending.slice(behind).flatMap(({ move }) => move ?? [])];
    return { position: from, span: models.length + 2, models };
  }

  /** How well the last steps to a position match the first 0, 1, 2… steps of that end. A next step that is only open counts half. */
  #degreesOf(position: Position): number[] {
    const recent = [];
    for (let at: Position | undefined = position; at && recent.length < ENDING; at = at.before) recent.unshift(at);
    let degrees = Array<number>(this.#ending.length + 1).fill(0);
    for (const { kinds } of recent) {
      const before = degrees;
      degrees = [0];
      for (const [at, model] of this.#ending.entries())
        degrees.push(Math.max(degrees[at]!, before[at + 1]!, before[at]! + weightOf(kinds, model)));
    }
    return degrees.map((degree, at) => degree + (this.#ending[at] ? weightOf(position.open, this.#ending[at]) / 2 : 0));
  }
}
