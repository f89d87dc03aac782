/**
 * Replacing a file whole or not at all. write-file-atomic and atomically both write once and do not look at the
 * count, so on a full disk they put half a file in the place of a good one. Node's own writers go on until all is written.
 */
import { randomInt } from 'node:crypto';
import {
  closeSync,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsync,
  fsyncSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
} from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { onExit } from 'signal-exit';

// Past `ulimit -f` a write should just fail, as it does in plain Node. signal-exit ends the program unless we listen too.
process.on('SIGXFSZ', () => {});

const NOT_OFFERED = new Set(['EINVAL', 'ENOTSUP', 'ENOSYS', 'EPERM', 'EACCES', 'EISDIR']);

function throwUnlessNotOffered(error: unknown): void {
  if (!NOT_OFFERED.has((error as NodeJS.ErrnoException).code ?? '')) throw error;
}

/** Does what not every drive offers, or allows every user. A fault of the drive is still thrown. */
function whereOffered(call: () => void): void {
  try {
    call();
  } catch (error) {
    throwUnlessNotOffered(error);
  }
}

/** Waits until a file's content is on the disk. */
export function syncFile(descriptor: number): void {
  whereOffered(() => fsyncSync(descriptor));
}

/** Waits until a file's name is on the disk, so that it outlives a power cut. Windows has no such call. */
export function syncName(file: string): void {
  whereOffered(() => {
    const folder = openSync(dirname(realpathSync(file)), 'r');
    try {
      fsyncSync(folder);
    } finally {
      closeSync(folder);
    }
  });
}

/** `syncFile`, while the program goes on. */
export function syncFileSoon(descriptor: number): Promise<void> {
  return promisify(fsync)(descriptor).catch(throwUnlessNotOffered);
}

/** `syncName`, while the program goes on. */
export function syncNameSoon(file: string): Promise<void> {
  return open(dirname(file)).then(
    (folder) => syncFileSoon(folder.fd).finally(() => folder.close()),
    throwUnlessNotOffered,
  );
}

/** The most that a file of this group may allow, if it is to be no more open than `source`. Its owner may do anything. */
function allowedBy(source: Stats, group: number): number {
  if (source.gid === group) return source.mode | 0o700;
  const toAnybody = source.mode & (source.mode >> 3) & 0o7;
  return 0o700 | (toAnybody << 3) | toAnybody;
}

/** Gives a draft the owner and the mode of the old file, less what any of the sources withholds. */
function inherit(draft: number, old: Stats, sources: readonly Stats[]): void {
  // Apart, since many may set the group who may not set the owner.
  whereOffered(() => fchownSync(draft, -1, old.gid));
  whereOffered(() => fchownSync(draft, old.uid, -1));
  const { gid } = fstatSync(draft);
  const mode = [old, ...sources].reduce((allowed, source) => allowed & allowedBy(source, gid), old.mode);
  whereOffered(() => fchmodSync(draft, mode));
}

/** Has `fill` write a draft beside the file, and renames it. The draft goes after a failure or a signal. */
export async function replaceFile(
  file: string,
  sources: readonly Stats[],
  fill: (descriptor: number, draft: string) => Promise<void>,
): Promise<void> {
  const target = realpathSync(file);
  const draft = `${target}.${randomInt(2 ** 32)}`;
  const descriptor = openSync(draft, 'wx', 0o600);
  const removeDraft = (): void => rmSync(draft, { force: true });
  const stopListening = onExit(removeDraft);
  try {
    try {
      inherit(descriptor, statSync(target), sources);
      await fill(descriptor, draft);
    } finally {
      closeSync(descriptor);
    }
    renameSync(draft, target);
  } finally {
    removeDraft();
    stopListening();
  }
}
