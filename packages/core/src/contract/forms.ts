/** A form is a decision with blanks in it, or a blank alone. It is plain JSON, so a server can send it. */
import type { DeepReadonly } from '../json/json.js';

// Each kind has a name, to keep its errors short.
type RangeBlank<Answer> = {
  /** The seat gives a whole number. */
  readonly $blank: 'range';
  /** The least that it may be. */
  readonly min: number;
  /** The most that it may be. */
  readonly max: number;
  /** Never set: it lets the compiler find the type of the answer. */
  readonly answer?: Answer;
};
type ItemBlank<Answer> = {
  /** The seat gives one item. */
  readonly $blank: 'oneOf';
  /** What it picks from. */
  readonly items: readonly unknown[];
  /** Never set: it lets the compiler find the type of the answer. */
  readonly answer?: Answer;
};
type ListBlank<Answer> = {
  /** The seat gives a list, whose order counts only in `ordered`. */
  readonly $blank: 'some' | 'ordered';
  /** What it picks from. */
  readonly items: readonly unknown[];
  /** The fewest that it may pick. */
  readonly min: number;
  /** The most that it may pick. */
  readonly max: number;
  /** Never set: it lets the compiler find the type of the answer. */
  readonly answer?: Answer;
};

/** A place in a form where the seat gives an `Answer`. */
export type Blank<Answer = unknown> = RangeBlank<Answer> | ItemBlank<Answer> | ListBlank<Answer>;

/** A `Decision` in which any part may be a blank. */
export type Form<Decision = unknown> = Blank<DeepReadonly<Decision>> | FormOfParts<Decision>;

type FormOfParts<Decision> = Decision extends object
  ? { readonly [Key in keyof Decision]: Form<Decision[Key]> }
  : Decision;

/** The decision that a form gives once it is filled in. */
export type Filled<Given> = Given extends { readonly $blank: string; readonly answer?: infer Answer }
  ? Answer
  : Given extends object
    ? { -readonly [Key in keyof Given]: Filled<Given[Key]> }
    : Given;

/** A whole number from `min` to `max`, both included. */
export function range(min: number, max: number): Blank<number> {
  return { $blank: 'range', min, max };
}

/** One of the items. */
export function oneOf<const Item>(items: readonly Item[]): Blank<Item> {
  return { $blank: 'oneOf', items };
}

/** A list of `min` to `max` of the items, none more often than it is there. Any order is accepted, and becomes that of `items`. */
export function some<const Item>(items: readonly Item[], min: number, max: number = min): Blank<Item[]> {
  return { $blank: 'some', items, min, max: Math.min(max, items.length) };
}

/** Like `some`, where the order is part of the decision. */
export function ordered<const Item>(items: readonly Item[], min: number, max: number = min): Blank<Item[]> {
  return { $blank: 'ordered', items, min, max: Math.min(max, items.length) };
}
