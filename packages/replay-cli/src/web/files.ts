/** Files from and to the person's disk. What is wrong with one is thrown as a `Refusal`, in the command line's words. */
import { type Either, flatMap, mapLeft } from 'fp-ts/lib/Either.js';
import { placed, type Problem } from '#core/engine/problem';
import { orThrow } from '#core/engine/refusal';
import { type OpenRecord, openRecord, rulesFor } from '#core/record/open-record';
import { parseRecord } from '#core/record/parse-record';
import { decode, type FileKind, MAX_BYTES } from '../files/decode.js';
import { GAMES } from './games/all.js';

/** A record that is ready to be shown. */
export interface Opened extends OpenRecord {
  readonly file: string;
  readonly text: string;
}

/** The result, or else its problem thrown with the file's name. */
export function inFile<Value>(file: string, result: Either<Problem, Value>): Value {
  return orThrow(mapLeft((problem: Problem) => placed(problem, { file }))(result));
}

export function openFile(file: string, text: string): Opened {
  const games = GAMES.map(({ game }) => game);
  const opened = flatMap(parseRecord(text), (record) =>
    flatMap(rulesFor(record, games), (game) => openRecord(game, record)),
  );
  return { ...inFile(file, opened), file, text };
}

async function textOf(file: File, kind: FileKind): Promise<string> {
  return orThrow(decode(file.name, new Uint8Array(await file.slice(0, MAX_BYTES[kind] + 1).arrayBuffer()), kind));
}

export async function readRecord(file: File): Promise<Opened> {
  return openFile(file.name, await textOf(file, 'record'));
}

export async function readWith<Value>(file: File, parse: (text: string) => Either<Problem, Value>): Promise<Value> {
  return inFile(file.name, parse(await textOf(file, 'other')));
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
