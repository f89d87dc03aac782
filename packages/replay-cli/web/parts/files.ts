/** Files from and to the person's disk. What is wrong with one is thrown as a `ProblemError`, in the command line's words. */
import { isLeft } from 'fp-ts/lib/Either.js';
import { atPlace, type OrProblem, refuseInput, unwrap } from '#core/problem';
import type { NamedText } from '../../src/server/page-data.js';
import { decode, type FileKind, MAX_BYTES } from '../../src/storage/decode-text.js';

/** A kind of file that the page opens somewhere. */
export interface KindOfFile {
  readonly parse: (text: string) => OrProblem<unknown>;
  /** What it is and where it is opened, to follow "this is". */
  readonly advice: string;
}

/** Every kind that the page knows. The viewer adds records, and each game its own. */
export const KINDS_OF_FILE: KindOfFile[] = [];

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
