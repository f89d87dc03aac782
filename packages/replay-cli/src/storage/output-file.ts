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
  mkdirSync,
  openSync,
  readFileSync,
  realpathSync,
  rmSync,
  type Stats,
  statSync,
  truncateSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { refuse, refuseInput } from '#core/problem';
import { checkRecordSize, type FileKind } from './decode-text.js';
import { identityOf, lock } from './lock.js';
import { fileProblem, STANDARD_INPUT, statsOf, tryTo } from './read-file.js';
import { replaceFile, syncFile, syncFileSoon, syncName } from './replace-file.js';
import { assertNotServed } from './served-folder.js';

/** A file's whole text, or a function that gives it piece by piece. */
type Content = string | ((add: (text: string) => void) => Promise<void>);

/** How a file is written. */
interface WriteOptions {
  /** Whether a file that exists may be replaced. */
  readonly force?: boolean | undefined;
  /** A record, which is the default, may not grow too large to be read. */
  readonly kind?: FileKind;
  /** One of thousands that can be made again, and is closed at once: the disk is not waited for. */
  readonly bulk?: boolean;
  /** The files that the content was taken from. It gets no reader that one of them lacks. */
  readonly copyOf?: readonly string[];
}

const [LF, CR] = [10, 13];

/** The time as a part of a file's name, so that such names sort by age. */
export const timeAsName = (): string => new Date().toISOString().slice(0, 19).replace('T', '-').replaceAll(':', '');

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
  /** A pipe, a device or our own output: it is written to, and never locked or replaced. */
  readonly isStream: boolean;
  readonly #standard: number | undefined;
  /** It was made for us, and has no content yet. */
  #isNew: boolean;
  /** The length to cut back to, while an append is not known to be whole. */
  #lastGoodLength: number | undefined;
  #appendFailed = false;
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
    if (!opened.isStream && !isNew) await assertNotServed(file);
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

  /** Whether the last append failed, so that the file lacks its text. */
  get appendFailed(): boolean {
    return this.#appendFailed;
  }

  /** Gives the file this content. If that fails, the old content stays, and a new file goes. */
  async replace(content: Content, { kind = 'record', bulk = false, copyOf = [] }: WriteOptions = {}): Promise<void> {
    if (kind === 'record' && typeof content === 'string')
      tryTo('write it', this.file, () => checkRecordSize(Buffer.byteLength(content)));
    const fill = async (descriptor: number): Promise<void> => {
      const add = (text: string): void => appendFileSync(descriptor, text);
      await (typeof content === 'string' ? add(content) : content(add));
      if (!bulk && !this.isStream) syncFile(descriptor);
    };
    try {
      if (this.isStream) return await fill(this.#appender());
      const sources = copyOf.map(statsOf).filter((stats) => stats.isFile());
      // A copy needs a draft too: anybody may have opened the new file while it was empty.
      if (this.#isNew && sources.length === 0) await fill(this.#appender());
      else await this.#replaceByDraft(sources, fill);
      this.#isNew = false;
      if (!bulk) syncName(this.file);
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

  /** Adds all of this text to a record or none, so it can be tried again. With `sync`, it is on the disk when this returns. */
  append(text: string, { sync = false }: { sync?: boolean } = {}): void {
    try {
      this.#appendWhole(text, sync);
      this.#appendFailed = false;
    } catch (error) {
      this.#appendFailed = true;
      refuse(fileProblem('save any more of the game (what is saved still opens)', this.file, error));
    }
  }

  /** `append` with `sync`, while the program goes on. Wait for one before the next. */
  async appendSoon(text: string): Promise<void> {
    this.append(text);
    const descriptor = this.#appender();
    try {
      await syncFileSoon(descriptor);
    } catch (error) {
      this.#lastGoodLength = fstatSync(descriptor).size - Buffer.byteLength(text);
      this.#cutBack();
      refuse(fileProblem('write it', this.file, error));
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

  #appendWhole(text: string, sync: boolean): void {
    const descriptor = this.#appender();
    if (this.isStream) return appendFileSync(descriptor, text);
    // A drive that refused the last write may have refused the cut too.
    this.#cutBack();
    const { size } = fstatSync(descriptor);
    checkRecordSize(size + Buffer.byteLength(text));
    this.#lastGoodLength = size;
    try {
      appendFileSync(descriptor, text);
      if (sync) syncFile(descriptor);
      this.#lastGoodLength = undefined;
    } finally {
      this.#cutBack();
    }
  }

  #cutBack(): void {
    if (this.#lastGoodLength !== undefined) truncateSync(this.file, this.#lastGoodLength);
    this.#lastGoodLength = undefined;
  }

  async #replaceByDraft(sources: readonly Stats[], fill: (descriptor: number) => Promise<void>): Promise<void> {
    let unlockDraft: (() => void) | undefined;
    try {
      await replaceFile(this.file, sources, async (descriptor, draft) => {
        // The lock belongs to the file and not to its name, so the draft arrives with one.
        unlockDraft = await lock(draft);
        await fill(descriptor);
      });
    } catch (error) {
      unlockDraft?.();
      throw error;
    }
    this.#unlock?.();
    this.#unlock = unlockDraft;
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
