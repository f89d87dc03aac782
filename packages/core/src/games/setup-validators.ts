/** The pieces that both bundled games build their setup schemas from, with messages that say what is wanted. */
import * as v from 'valibot';

/** A whole number within these bounds. */
export function wholeNumber(min: number, max: number): v.GenericSchema<number> {
  const message = ({ received }: { received: string }): string =>
    `must be a whole number from ${min} to ${max}, not ${received}.`;
  return v.pipe(
    v.number(message),
    v.check((value) => Number.isInteger(value) && value >= min && value <= max, message),
  );
}

/** A name. */
export const oneLine: v.GenericSchema<string> = v.pipe(
  v.string('must be a string.'),
  v.regex(/^[^\r\n]+$/, 'must be one line of text, and not empty.'),
);

/** The message of a strict object. */
export function keyFault({ expected }: v.StrictObjectIssue): string {
  if (expected === 'Object') return 'must be an object.';
  return expected === 'never' ? 'is not a known key. Is it misspelt?' : 'is missing.';
}

/** The message of a choice among fixed values. */
export function oneOf({ expected, received }: v.BaseIssue<unknown>): string {
  return `must be ${expected}, not ${received}.`;
}

/** A list whose items are not looked at yet. Measure it first, or millions of them would each get a fault. */
export function uncheckedList<Item>(message: string): v.GenericSchema<Item[]> {
  return v.custom(Array.isArray, message);
}
