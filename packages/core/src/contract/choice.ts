/** What a game's `next` returns: who is asked what, or how the game has ended. */
import type { DeepReadonly } from '../json/json.js';
import type { Filled, Form } from './forms.js';

/** How a game ended. */
export interface Outcome {
  /** The seats that have won. There may be none, or several. */
  readonly winners: readonly number[];
  /** One number for each seat. */
  readonly scores?: readonly number[] | undefined;
}

/** A seat is asked for one of the `legal` decisions, or for one of the `forms` filled in. */
export interface Choice<Decision = unknown> {
  /** Who is asked, from 0. */
  readonly seat: number;
  /** The decisions that are listed. */
  readonly legal: readonly DeepReadonly<Decision>[];
  /** Decisions with blanks, for a choice that is too large to list. */
  readonly forms?: readonly Form<Decision>[] | undefined;
  /** The question in words, for that seat alone. */
  readonly prompt?: string | undefined;
  /** Any JSON that names what is being decided. While it stays the same, a move that comes late is still taken. */
  readonly topic?: unknown;
}

/** A choice as a game may write it: where there are `forms`, `legal` may be left out. */
export type WrittenChoice<Decision = unknown> = Omit<Choice<Decision>, 'legal' | 'forms'> &
  (
    | Pick<Choice<Decision>, 'legal' | 'forms'>
    | { readonly legal?: undefined; readonly forms: readonly Form<Decision>[] }
  );

/** Of `together`, any one seat may move. The game does not wait for the `optional` choices. */
type NextOf<OneChoice> =
  | ({ readonly kind: 'choice'; readonly optional?: readonly OneChoice[] | undefined } & OneChoice)
  | {
      readonly kind: 'together';
      readonly choices: readonly OneChoice[];
      readonly optional?: readonly OneChoice[] | undefined;
    }
  | { readonly kind: 'auto' }
  | ({ readonly kind: 'over' } & Outcome);

/** What may happen now. Later releases may add kinds and fields. */
export type Next<Decision = unknown> = NextOf<Choice<Decision>>;

/** What a game's `next` may return: a `Next` whose choices may leave out `legal`. */
export type WrittenNext<Decision = unknown> = NextOf<WrittenChoice<Decision>>;

/** A rule, or a part of one, that may ask. Run it with `yield*`, which gives its `Result`. */
export type Asking<Result = void> = Generator<unknown, Result, unknown>;

/** What a rule asks a seat. The type of the answer comes from `legal` and `forms`. */
export interface Asked<Listed, Given> {
  readonly seat: number;
  readonly legal?: readonly Listed[] | undefined;
  readonly forms?: readonly (Given | NoInfer<Form<Listed>>)[] | undefined;
  readonly prompt?: string | undefined;
  readonly topic?: unknown;
}

/** How a rule that is a generator waits for answers. */
export interface Asks {
  /** `yield* ask(choice)` ends the step, and gives the answer in the next. */
  readonly ask: <const Listed = never, const Given = never>(
    choice: Asked<Listed, Given>,
  ) => Asking<Listed | Filled<Given>>;
  /** Asks several seats at once. They answer in any order, and are not told each other's answers, which come in the order of the choices. */
  readonly askAll: <const Listed = never, const Given = never>(
    choices: readonly Asked<Listed, Given>[],
  ) => Asking<(Listed | Filled<Given>)[]>;
}
