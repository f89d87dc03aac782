import {
  appendFileSync,
  closeSync,
  constants,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  readFileSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { ProblemError, refuse, refuseInput } from '#core';
import { checkRecordSize } from './decode-text.js';
import { lock } from './lock.js';
import { fileProblem } from './read-file.js';

const { O_APPEND, O_CREAT, O_EXCL, O_WRONLY } = constants;
const FLAGS = { new: O_CREAT | O_EXCL, overwrite: O_CREAT, existing: 0 };
const [LF, CR] = [10, 13];

/** Syncs a folder, so that a new name in it outlives a power cut. Windows has no such call. */
export function syncFolder(folder: string): void {
  if (process.platform === 'win32') return;
  const descriptor = openSync(folder, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** A record on disk that this program alone may add to. A failure ends the command. */
export class RecordFile {
  readonly file: string;
  /** False once a write has failed: nothing may follow half a line. */
  writable = true;
  readonly #descriptor: number;
  readonly #unlock: () => void;

  private constructor(file: string, descriptor: number, unlock: () => void) {
    this.file = file;
    this.#descriptor = descriptor;
    this.#unlock = unlock;
  }

  /** Opens and locks a record. Gives nothing if it should be new and is not. */
  static async #open(file: string, mode: keyof typeof FLAGS): Promise<RecordFile | undefined> {
    try {
      if (mode !== 'existing') mkdirSync(dirname(file), { recursive: true });
      const descriptor = openSync(file, O_WRONLY | O_APPEND | FLAGS[mode]);
      const unlock = await lock(file, descriptor);
      // A file that was replaced while we waited for the lock is no longer the record.
      if (!unlock || fstatSync(descriptor).ino !== statSync(file).ino) {
        closeSync(descriptor);
        unlock?.();
        refuseInput('another turnlog is writing this record. Leave that game first.', { file });
      }
      const opened = new RecordFile(file, descriptor, unlock);
      if (mode === 'overwrite') opened.#cutTo(0);
      if (mode === 'new') syncFolder(dirname(file));
      return opened;
    } catch (error) {
      if (error instanceof ProblemError) throw error;
      const { code, syscall } = error as NodeJS.ErrnoException;
      return code === 'EEXIST' && syscall === 'open' ? undefined : refuse(fileProblem('write it', file, error));
    }
  }

  /** An empty record at this path. */
  static async create(file: string, { force = false }: { force?: boolean | undefined }): Promise<RecordFile> {
    const created = await RecordFile.#open(file, force ? 'overwrite' : 'new');
    return created ?? refuseInput('this file exists. Name another, or overwrite it with --force.', { file });
  }

  /** An empty record in a folder, under the first free name that starts with `stem`. */
  static async createIn(folder: string, stem: string): Promise<RecordFile> {
    const safe = stem.replaceAll(/[^\p{L}\p{N}_-]+/gu, '-').slice(0, 60);
    for (let copy = 1; ; copy++) {
      const created = await RecordFile.#open(join(folder, `${safe}${copy > 1 ? `-${copy}` : ''}.jsonl`), 'new');
      if (created) return created;
    }
  }

  /** A record that exists, as it is. */
  static async reopen(file: string): Promise<RecordFile> {
    return (await RecordFile.#open(file, 'existing'))!;
  }

  /** Makes the file end with a line end, so that it can be added to: a torn last line goes, a whole one stays. */
  mendEnd(torn: boolean): void {
    const bytes = readFileSync(this.file);
    const wholeLines = Math.max(bytes.lastIndexOf(LF), bytes.lastIndexOf(CR)) + 1;
    if (torn) this.#cutTo(wholeLines);
    else if (wholeLines < bytes.length) this.append('\n');
  }

  /** Adds text. With `sync`, it is on the disk when this returns. */
  append(text: string, { sync = false }: { sync?: boolean } = {}): void {
    const before = fstatSync(this.#descriptor);
    try {
      checkRecordSize(before.size + Buffer.byteLength(text));
      appendFileSync(this.#descriptor, text);
      if (sync && before.isFile()) fsyncSync(this.#descriptor);
    } catch (error) {
      this.writable = false;
      // Without a whole header, the file is no record.
      const isEmpty = before.isFile() && before.size === 0 && !readFileSync(this.file).includes(LF);
      if (isEmpty) rmSync(this.file);
      const doing = isEmpty ? 'save the game' : 'save any more of the game (what is saved still opens)';
      refuse(fileProblem(doing, this.file, error));
    }
  }

  close(): void {
    this.#unlock();
    closeSync(this.#descriptor);
  }

  #cutTo(length: number): void {
    if (fstatSync(this.#descriptor).isFile()) ftruncateSync(this.#descriptor, length);
  }
}
