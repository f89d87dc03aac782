/** Cuts one line of a config file into fields. It knows separators, quotes and comments, and no kinds. */
import { type Either, left, right } from 'fp-ts/lib/Either.js';

/** One word or cell of a line, without its quotes. */
export interface Field {
  readonly text: string;
  readonly quoted: boolean;
  /** The first word of a comment that could as well be the rest of this field: the `#A` of `Pier #A`. */
  readonly hashWord?: string | undefined;
}

/** The fields of a line. Where spaces separate them, a name may take up several. */
export interface Fields {
  readonly fields: readonly Field[];
  readonly separator: ' ' | ',' | ';';
}

/** A field in quotes: a spreadsheet's, a word processor's, or single ones. */
const QUOTED = /"((?:[^"]|"")*)"(?=$|[\s,;#])|[“„]([^“”]*)[”“](?=$|[\s,;#])|['‘]([^'‘’]*)['’](?=$|[\s,;#])/y;

/** A `#` starts a comment where it starts a word or follows a number, so `C#` is a name. In a cell, so is `Pier #A`. */
const COMMENT = /#(?<=^\d*#|^\d+\s+#)|(?<=\s)#(?![\p{L}\p{N}])/u;

const HASH_WORD = /\s*(#[\p{L}\p{N}][^\s,;]*)/uy;

/** Room for a whole board on one line, and too little for `QUOTED` to overflow the stack. */
const LONGEST_LINE = 1_000_000;

const UNQUOTED = { ' ': /\S*/y, ',': /[^,]*/y, ';': /[^;]*/y };
const SPACE = /\s*/y;

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** What follows the first word tells which separator the line uses. */
function separatorOf(line: string): Fields['separator'] {
  const mark = /^(?:[^\s,;]+\s*)?([,;])/.exec(line)?.[1];
  return mark === ',' || mark === ';' ? mark : ' ';
}

/** The line's fields, or what is wrong with it. Empty fields before them are dropped. */
export function splitFields(raw: string): Either<string, Fields> {
  if (raw.length > LONGEST_LINE) return left('this line is too long: the limit is 1,000,000 characters.');
  const line = raw.replace(/^(?:[\s,;]+|""(?![^\s,;]))+/, '').replace(/(?<![\s,;])[\s,;]+$/, '');
  if (/^"?#/.test(line)) return right({ fields: [], separator: ' ' });
  const separator = separatorOf(line);
  const fields: Field[] = [];
  let at = 0;
  const skipSpace = (): number => (at += matchAt(SPACE, line, at)![0].length);

  while (skipSpace() < line.length && line[at] !== '#') {
    const quoted = matchAt(QUOTED, line, at);
    if (quoted) {
      fields.push({ text: quoted[1]?.replaceAll('""', '"') ?? quoted[2] ?? quoted[3]!, quoted: true });
      at += quoted[0].length;
      if (skipSpace() < line.length && separator !== ' ' && line[at] !== separator && line[at] !== '#') {
        return left(`"${separator}" must follow the closing quote. A line uses one kind of separator.`);
      }
    } else if (/["“„]/.test(line[at]!)) {
      return left('a quote is not closed at the end of its field.');
    } else {
      const whole = matchAt(UNQUOTED[separator], line, at)![0];
      const comment = whole.search(COMMENT);
      const text = comment < 0 ? whole : whole.slice(0, comment);
      const hashWord = matchAt(HASH_WORD, line, at + text.length)?.[1];
      fields.push({ text: text.trim().replaceAll(/\s+/g, ' '), quoted: false, hashWord });
      at = comment < 0 ? at + whole.length : line.length;
    }
    if (line[at] === separator) at++;
  }
  return right({ fields, separator });
}
