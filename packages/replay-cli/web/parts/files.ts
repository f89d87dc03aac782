/** Files from and to the person's disk. What is wrong with one is thrown as a `ProblemError`, in the command line's words. */
import { type Game, type OpenRecord, openRecord, type OrProblem, parseRecord, unwrap, unwrapAt } from '#core';
import { decode, type FileKind, MAX_BYTES } from '../../src/storage/decode-text.js';

/** A record that is ready to be shown. */
export interface Opened extends OpenRecord {
  readonly file: string;
  readonly text: string;
}

/** Opens a record under the rules of one of these games. */
export function openFile(file: string, text: string, games: readonly { readonly game: Game }[]): Opened {
  const record = unwrapAt(parseRecord(text), { file });
  const rules = games.map(({ game }) => game);
  return { ...unwrapAt(openRecord(rules, record), { file }), file, text };
}

async function textOf(file: File, kind: FileKind): Promise<string> {
  return unwrap(decode(file.name, new Uint8Array(await file.slice(0, MAX_BYTES[kind] + 1).arrayBuffer()), kind));
}

export async function readRecord(file: File, games: readonly { readonly game: Game }[]): Promise<Opened> {
  return openFile(file.name, await textOf(file, 'record'), games);
}

export async function readWith<Value>(file: File, parse: (text: string) => OrProblem<Value>): Promise<Value> {
  return unwrapAt(parse(await textOf(file, 'other')), { file: file.name });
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
