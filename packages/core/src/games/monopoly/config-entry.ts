/** Reads one entry of a config file: a kind, a name and its numbers. */
import { type Either, isLeft, left, right } from 'fp-ts/lib/Either.js';
import type { Field, Fields } from './config-fields.js';
import leven from 'leven';

/** How one kind of entry is written. */
export interface EntryForm {
  /** The kind in the file, such as `TaxTile`. */
  readonly word: string;
  /** The kind in the setup, such as `tax`. */
  readonly kind: string;
  /** The keys of its fields in the file's order. One is `name`, and the rest are numbers. */
  readonly keys: readonly string[];
}

/** Whatever a reader might have meant as a number, whole or not. */
const NUMBER_LIKE = /^[-+−]?[.,]?\d[\d.,'’]*(?:e[-+]?\d+)?%?$/i;

const shown = (text: string): string => JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);

/** The form that this word names, in any letter case. */
export function formNamed(forms: readonly EntryForm[], word: string): EntryForm | undefined {
  return forms.find((form) => form.word.toLowerCase() === word.toLowerCase());
}

/** A slip of one letter, or of two in a long kind or when they are only swapped. */
function isNearMiss(typed: string, kind: string): boolean {
  const a = typed.toLowerCase();
  const b = kind.toLowerCase();
  const distance = leven(a, b, { maxDistance: 3 });
  return (
    distance <= 1 || (distance === 2 && (b.length > 6 || a.split('').sort().join('') === b.split('').sort().join('')))
  );
}

function parseNumber(key: string, text: string): Either<string, number> {
  if (/^(?:0|[1-9]\d*)$/.test(text)) return right(Number(text));
  const field = `${key.toUpperCase()} is ${shown(text)}`;
  if (/^[-−]\d/.test(text)) return left(`${field}, but it cannot be negative.`);
  if (/^\d*[.,]\d+$/.test(text))
    return left(
      `${field}: a fraction, or a number with a thousands separator. Write a whole number, with digits only.`,
    );
  if (/^0\d+$/.test(text))
    return left(`${field}. Is that the end of a longer number? Write each one without spaces or leading zeros.`);
  return left(`${field}, which is not a whole number. Write it with digits only.`);
}

/** Why these words cannot be taken for a name as they stand, if they cannot. */
function doubtAboutName(forms: readonly EntryForm[], words: readonly string[], separator: string): string | undefined {
  const quoteIt = `If it is part of the name, put the name in quotes: ${shown(words.join(' '))}.`;
  for (const word of words) {
    if (words.length > 1) {
      const kind = forms.find((form) => (separator === ' ' ? isNearMiss(word, form.word) : formNamed([form], word)));
      if (kind) return `${shown(word)} looks like the kind ${kind.word}, which starts a new entry. ${quoteIt}`;
      if (separator === ' ' && NUMBER_LIKE.test(word)) {
        return `${shown(word)} could be part of the name, part of a number, or one number too many. Write a number without spaces (10000, not 10 000), and a name with a number in it in quotes.`;
      }
    }
    if (separator === ' ' && /[,;]/.test(word))
      return `${shown(word)} has a separator in it, and a line uses one kind. Remove it, or put the name in quotes.`;
  }
  return undefined;
}

/** The doubt about a line of several entries that would also do as one, with a kind in its name: `Tile Roof Tile Shop`. */
export function doubtAboutLine(form: EntryForm, { fields, separator }: Fields, entries: number): string | undefined {
  const words = fields.slice(1);
  if (separator !== ' ' || words.some(({ quoted }) => quoted)) return undefined;
  const asOne = parseEntry([], form, { fields: words, separator }, false);
  if (isLeft(asOne)) return undefined;
  const name = shown(String(asOne.right.name));
  return `is this one entry named ${name}, or ${entries} entries? Put the name in quotes, or each entry on its own line.`;
}

/** The entry as the setup has it, from the fields after its kind. Its ranges are not checked here. */
export function parseEntry(
  forms: readonly EntryForm[],
  form: EntryForm,
  { fields, separator }: Fields,
  kindFollows: boolean,
): Either<string, Record<string, string | number>> {
  const usage = `Write: ${[form.word, ...form.keys.map((key) => key.toUpperCase())].join(' ')}`;
  const extra = fields.length - form.keys.length;
  const nameAt = form.keys.indexOf('name');
  const nameFields: readonly Field[] = fields.slice(nameAt, nameAt + 1 + Math.max(extra, 0));
  const hint = kindFollows ? ' (A kind starts a new entry, so a name with a kind in it needs quotes.)' : '';

  if (extra < 0 || fields.some(({ text }) => text === '')) {
    const fraction = fields.find(({ text }, index) => index !== nameAt && /^\d+[.,]\d+$/.test(text));
    const cause = fraction ? `: ${shown(fraction.text)} is one fraction, not two numbers` : '';
    return left(`a ${form.keys.length > 1 ? 'number or the ' : ''}name is missing${cause}. ${usage}${hint}`);
  }
  if (extra > 0 && (separator !== ' ' || nameFields.some(({ quoted }) => quoted))) {
    return left(`there is an extra number or field, ${shown(fields.at(-1)!.text)}. ${usage}`);
  }

  const name = nameFields.map(({ text }) => text).join(' ');
  const { hashWord } = nameFields.at(-1)!;
  if (hashWord) {
    return left(
      `is this the name ${shown(`${name} ${hashWord}`)}, or ${shown(name)} and a comment? Put the name in quotes, or a space after the "#".`,
    );
  }
  const doubt = nameFields[0]!.quoted ? undefined : doubtAboutName(forms, name.split(' '), separator);
  if (doubt) return left(doubt);

  const entry: Record<string, string | number> = { kind: form.kind, name };
  for (const [index, key] of form.keys.entries()) {
    if (key === 'name') continue;
    const { text } = fields[index < nameAt ? index : index + extra]!;
    const number = parseNumber(key, text);
    if (isLeft(number))
      return left(
        /\d/.test(text)
          ? number.left
          : `the number ${key.toUpperCase()} is missing: ${shown(text)} is in its place. ${usage}${hint}`,
      );
    entry[key] = number.right;
  }
  return right(entry);
}
