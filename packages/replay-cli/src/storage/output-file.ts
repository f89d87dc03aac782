/**
 * Every record and report is written here.
 *
 * Two rules come from libuv's `src/win/fs.c`: a descriptor that appends has no right to truncate, and a rename
 * fails if its target is open. So a file is cut by its path, and opened to append only after it was replaced.
 */
import {
  accessSync,
  appendFileSync,
  type BigIntStats,
  closeSync,
  constants,
  existsSync,
  fstatSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  truncateSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { refuse, refuseInput } from '#core';
import { checkRecordSize, type FileKind } from './decode-text.js';
import { identityOf, lock } from './lock.js';
import { fileProblem, STANDARD_INPUT, tryTo } from './read-file.js';
import type WriteFileAtomic from 'write-file-atomic';

/** A file's whole text, or a function that gives it piece by piece. */
export type Content = string | ((add: (text: string) => void) => Promise<void>);

/** How a file is written. */
export interface WriteOptions {
  /** Whether a file that exists may be replaced. */
  readonly force?: boolean | undefined;
  /** A record, which is the default, may not grow too large to be read. */
  readonly kind?: FileKind;
  /** One of thousands that can be made again, and is closed at once: the disk is not waited for. */
  readonly bulk?: boolean;
}

const [LF, CR] = [10, 13];

/** Syncs a folder, so that a new name in it outlives a power cut. Windows has no such call. */
function syncFolder(folder: string): void {
  if (process.platform === 'win32') return;
  const descriptor = openSync(folder, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

// Past `ulimit -f` a write should just fail, as it does in plain Node. signal-exit ends the program unless we listen too.
process.on('SIGXFSZ', () => {});

let library: Promise<{ default: typeof WriteFileAtomic }> | undefined;

/**
 * write-file-atomic follows links, keeps the mode and the owner, and removes its draft after a failure or a signal.
 * It would take a short write, as a full disk gives, for a whole one. So it is given no text, and we fill the draft.
 */
async function atomicWriter(): Promise<typeof WriteFileAtomic> {
  return (await (library ??= import('write-file-atomic'))).default;
}

/** Makes an empty file, unless the name is taken. */
function claim(file: string): boolean {
  if (!existsSync(dirname(file))) mkdirSync(dirname(file), { recursive: true });
  try {
    closeSync(openSync(file, 'wx'));
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
}

/** The descriptor of standard output or error, if the shell sent it to this file. */
function redirectedTo(stats: BigIntStats): number | undefined {
  return [1, 2].find((descriptor) => identityOf(fstatSync(descriptor, { bigint: true })) === identityOf(stats));
}

/** A file that this program alone may write until it is closed. A failure ends the command. */
export class OutputFile {
  readonly file: string;
  /** False once a write has failed: nothing may follow half a line. */
  writable = true;
  /** A pipe, a device or our own output: it is written to, and never locked or replaced. */
  readonly isStream: boolean;
  readonly #standard: number | undefined;
  /** It was made for us, and has no content yet. */
  #isNew: boolean;
  #descriptor: number | undefined;
  #unlock: (() => void) | undefined;

  private constructor(file: string, isNew: boolean) {
    const stats = statSync(file, { bigint: true });
    if (stats.isDirectory()) throw new Error('it is a folder');
    accessSync(file, constants.W_OK);
    this.file = file;
    this.#isNew = isNew;
    this.#standard = !isNew && stats.isFile() ? redirectedTo(stats) : undefined;
    this.isStream = !stats.isFile() || this.#standard !== undefined;
  }

  static async #open(file: string, isNew: boolean): Promise<OutputFile> {
    const opened = tryTo('write it', file, () => new OutputFile(file, isNew));
    if (!opened.isStream) opened.#unlock = await lock(file);
    return opened;
  }

  /** A place for new content. What is there stays until `replace` has succeeded. */
  static async create(file: string, { force }: WriteOptions): Promise<OutputFile> {
    const isNew = tryTo('write it', file, () => claim(file));
    if (!isNew && !force) refuseInput('this file exists. Name another, or overwrite it with --force.', { file });
    // The name may be a link to a file that is yet to be made.
    if (!isNew && !existsSync(file)) tryTo('write it', file, () => appendFileSync(file, ''));
    return OutputFile.#open(file, isNew);
  }

  /** A place for a record in a folder, under the first free name that starts with `stem`. */
  static async createIn(folder: string, stem: string): Promise<OutputFile> {
    const safe = stem.replaceAll(/[^\p{L}\p{N}_-]+/gu, '-').slice(0, 60);
    for (let copy = 1; ; copy++) {
      const file = join(folder, `${safe}${copy > 1 ? `-${copy}` : ''}.jsonl`);
      if (tryTo('write it', file, () => claim(file))) return OutputFile.#open(file, true);
    }
  }

  /** A record that is to be read and then changed. */
  static async reopen(file: string): Promise<OutputFile> {
    const opened = file === STANDARD_INPUT ? undefined : await OutputFile.#open(file, false);
    if (opened && !opened.isStream) return opened;
    return refuseInput('standard input or a pipe cannot be changed in place. Say where it goes with --out.', { file });
  }

  /** Gives the file this content. If that fails, the old content stays, and a new file goes. */
  async replace(content: Content, { kind = 'record', bulk = false }: WriteOptions = {}): Promise<void> {
    if (kind === 'record' && typeof content === 'string')
      tryTo('write it', this.file, () => checkRecordSize(Buffer.byteLength(content)));
    const fill = async (target: string | number): Promise<void> =>
      typeof content === 'string' ? appendFileSync(target, content) : content((text) => appendFileSync(target, text));
    try {
      if (this.isStream) return await fill(this.#appender());
      if (this.#isNew) {
        await fill(this.#appender());
        if (!bulk) fsyncSync(this.#appender());
      } else if (bulk && typeof content === 'string') {
        const tmpfileCreated = (draft: string): void => appendFileSync(draft, content);
        (await atomicWriter()).sync(this.file, '', { fsync: false, tmpfileCreated });
      } else await this.#replaceByDraft(fill);
      this.#isNew = false;
      if (!bulk) syncFolder(dirname(realpathSync(this.file)));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).syscall === undefined) {
        // The content stopped short, and the disk is not at fault: a new file keeps what it was given.
        this.#isNew = false;
        throw error;
      }
      refuse(fileProblem('write it', this.file, error));
    }
  }

  /** Makes a record end with a line end, so that it can be added to: a torn last line goes, a whole one stays. */
  mendEnd(torn: boolean): void {
    const bytes = tryTo('read it', this.file, () => readFileSync(this.file));
    const wholeLines = Math.max(bytes.lastIndexOf(LF), bytes.lastIndexOf(CR)) + 1;
    if (torn) tryTo('write it', this.file, () => truncateSync(this.file, wholeLines));
    else if (wholeLines < bytes.length) this.append('\n');
  }

  /** Adds text to a record. With `sync`, it is on the disk when this returns. */
  append(text: string, { sync = false }: { sync?: boolean } = {}): void {
    try {
      const descriptor = this.#appender();
      checkRecordSize(fstatSync(descriptor).size + Buffer.byteLength(text));
      appendFileSync(descriptor, text);
      if (sync && !this.isStream) fsyncSync(descriptor);
    } catch (error) {
      this.writable = false;
      refuse(fileProblem('save any more of the game (what is saved still opens)', this.file, error));
    }
  }

  /** Unlocks the file. It may be called again. */
  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    if (this.#isNew) rmSync(this.file, { force: true });
    this.#unlock?.();
    this.#descriptor = this.#unlock = undefined;
    this.#isNew = false;
  }

  #appender(): number {
    return this.#standard ?? (this.#descriptor ??= openSync(this.file, constants.O_WRONLY | constants.O_APPEND));
  }

  async #replaceByDraft(fill: (draft: string) => Promise<void>): Promise<void> {
    const writeFileAtomic = await atomicWriter();
    let unlock: (() => void) | undefined;
    const tmpfileCreated = async (draft: string): Promise<void> => {
      // The lock belongs to the file and not to its name, so the draft arrives with one.
      unlock = await lock(draft);
      await fill(draft);
    };
    try {
      // oxlint-disable-next-line typescript/no-misused-promises -- It is awaited, though the types do not say so.
      await writeFileAtomic(this.file, '', { tmpfileCreated });
      [this.#unlock, unlock] = [unlock, this.#unlock];
    } finally {
      unlock?.();
    }
  }
}

/** Writes a whole file and closes it. A path is opened first. */
export async function writeWhole(to: string | OutputFile, content: Content, options: WriteOptions = {}): Promise<void> {
  const output = typeof to === 'string' ? await OutputFile.create(to, options) : to;
  try {
    await output.replace(content, options);
  } finally {
    output.close();
  }
}

/** Makes a folder, and refuses one in which no file can be made. */
export function prepareFolder(folder: string): void {
  tryTo('write it', folder, () => {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
  });
}

/** Refuses a place for a report that cannot be written, or that holds a file of a kind that turnlog reads. */
export async function checkReportFile(file: string): Promise<void> {
  if (/\.(jsonl?|m?[jt]s|config|map|draws|decisions)$/i.test(file) && existsSync(file))
    refuseInput("this looks like a record or one of a game's files, so it is not overwritten. Name another.", { file });
  const output = await OutputFile.create(file, { force: true });
  output.close();
  if (!output.isStream && existsSync(file)) prepareFolder(dirname(realpathSync(file)));
}
