/** The pieces that both bundled games build their setup schemas from, with messages that say what is wanted. */
import * as z from 'zod/mini';

type Message = (issue: z.core.$ZodRawIssue) => string;

function shown(value: unknown): string {
  if (typeof value === 'string') return `"${value}"`;
  if (Array.isArray(value)) return 'a list';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

function mustBe(wanted: string, given: unknown): string {
  return given === undefined ? 'is missing.' : `must be ${wanted}, not ${shown(given)}.`;
}

/** The message for a value that is not what is `wanted`. */
export function wants(wanted: string): { error: Message } {
  return { error: ({ input }) => mustBe(wanted, input) };
}

/** A whole number within these bounds. */
export function wholeNumber(min: number, max: number): z.ZodMiniNumber<number> {
  const message = wants(`a whole number from ${min} to ${max}`);
  return z.number(message).check(z.refine((value) => Number.isInteger(value) && value >= min && value <= max, message));
}

/** A name. */
export const oneLine = z
  .string(wants('a string'))
  .check(z.regex(/^[^\r\n]+$/, 'must be one line of text, and not empty.'));

/** The words for a choice among fixed values. */
export function anyOf(values: readonly unknown[]): string {
  return `one of ${values.map(shown).join(', ')}`;
}

/** The message of a union that goes by `kind`. */
export const kindFault: { error: Message } = {
  error: (issue) =>
    issue.code === 'invalid_union'
      ? mustBe(anyOf(issue.options as unknown[]), (issue.input as { kind?: unknown }).kind)
      : mustBe('an object', issue.input),
};

/** Unlike `strictObject`, this puts the key into the fault's path, by which its line in a file is found. */
const unknownKey = z.custom<never>(() => false, 'is not a known key. Is it misspelt?');

/** An object with these keys and no others. */
export function objectOf<Shape extends z.core.$ZodShape>(shape: Shape): z.ZodMiniObject<Shape, z.core.$strict> {
  return z.catchall(z.object(shape, wants('an object')), unknownKey);
}

/** A list that is measured before its items are looked at, or millions of them would each get a fault. */
export function listOf<Item>(
  item: z.ZodMiniType<Item, Item>,
  min: number,
  max: number,
  wrongLength = (length: number): string => `must list from ${min} to ${max}, not ${length}.`,
): z.ZodMiniType<Item[], Item[]> {
  const measured = z.refine<Item[]>(({ length }) => length >= min && length <= max, {
    error: ({ input }) => wrongLength((input as Item[]).length),
    abort: true,
  });
  return z.pipe(z.custom<Item[]>(Array.isArray, wants('a list')).check(measured), z.array(item));
}
