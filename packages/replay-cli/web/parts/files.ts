/** Files from and to the person's disk. What is wrong with one is thrown as a `ProblemError`, in the command line's words. */
import { isLeft } from 'fp-ts/lib/Either.js';
import type { Game } from '#core/contract';
import { atPlace, catchProblem, type OrProblem, refuseInput, unwrap } from '#core/problem';
import { type ParsedRecord, parseRecord } from '#core/record';
import { openRecord, type OpenRecord } from '#core/replay';
import type { NamedText } from '../../src/server/page-data.js';
import { decode, type FileKind, MAX_BYTES } from '../../src/storage/decode-text.js';

/** A record that is ready to be shown. */
export interface Opened extends OpenRecord, NamedText {}

const recordIn = (text: string): OrProblem<ParsedRecord> => catchProblem(() => parseRecord(text));

/** Opens a record under the rules of one of these games. */
export function openFile({ file, text }: NamedText, games: readonly { readonly game: Game }[]): Opened {
  const record = parseAs({ file, text }, recordIn);
  const rules = games.map(({ game }) => game);
  return { ...atPlace({ file }, () => openRecord(rules, record)), file, text };
}

/** A kind of file that the page opens somewhere. */
export interface KindOfFile {
  readonly parse: (text: string) => OrProblem<unknown>;
  /** What it is and where it is opened, to follow "this is". */
  readonly advice: string;
}

/** Every kind that the page knows. Each game adds its own. */
export const KINDS_OF_FILE: KindOfFile[] = [
  { parse: recordIn, advice: 'a saved game. Open it with Program, Load, or from the start page.' },
];

export async function readNamed(file: File, size: FileKind): Promise<NamedText> {
  const bytes = new Uint8Array(await file.slice(0, MAX_BYTES[size] + 1).arrayBuffer());
  return { file: file.name, text: unwrap(decode(file.name, bytes, size)) };
}

/** Parses a file. If it is of another kind, the error says which. */
export function parseAs<Value>({ file, text }: NamedText, parse: (text: string) => OrProblem<Value>): Value {
  const parsed = parse(text);
  const other = isLeft(parsed) && KINDS_OF_FILE.find((kind) => !isLeft(kind.parse(text)));
  return other ? refuseInput(`this is ${other.advice}`, { file }) : atPlace({ file }, () => unwrap(parsed));
}

export async function readWith<Value>(file: File, parse: (text: string) => OrProblem<Value>): Promise<Value> {
  return parseAs(await readNamed(file, 'other'), parse);
}

/** Lets the person choose files. Gives none if they cancel. */
export function chooseFiles({ multiple = false } = {}): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple });
  return new Promise((resolve) => {
    for (const type of ['change', 'cancel']) input.addEventListener(type, () => resolve([...(input.files ?? [])]));
    input.click();
  });
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/x-ndjson' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
