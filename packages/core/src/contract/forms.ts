/** A form is a decision with blanks in it, or a blank alone. It is plain JSON, so a server can send it. */
import type { DeepReadonly } from '../json/json.js';

// `answer` is never set: it lets the compiler find the type of the answer. Each kind has a name, to keep its errors short.
type RangeBlank<Answer> = {
  readonly $blank: 'range';
  readonly min: number;
  readonly max: number;
  readonly answer?: Answer;
};
type ItemBlank<Answer> = { readonly $blank: 'oneOf'; readonly items: readonly unknown[]; readonly answer?: Answer };
type ListBlank<Answer> = {
  readonly $blank: 'some' | 'ordered';
  readonly items: readonly unknown[];
  readonly min: number;
  readonly max: number;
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
