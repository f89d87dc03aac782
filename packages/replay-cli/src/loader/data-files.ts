/** The files that a user's module reads with node:fs. They are a part of its rules, for `--watch` and for the queue. */
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync, writeSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Set for the process that does one round of `--watch`. It writes each data file's path to `PATHS_FD`, as a line of JSON. */
export const ONE_ROUND = 'TURNLOG_WATCHED';

/** The descriptor for those paths. Any thread can write to it. */
export const PATHS_FD = 3;

/** The name of the global through which a bundle finds `fsFor`. */
const HOOK = 'turnlog.fsFor';

/** What one module has read on this thread. */
export interface DataFiles {
  /** What each file held that was read while the module loaded, in the order of reading. */
  readonly digests: string[];
  isLoaded: boolean;
  /** A file that was read after that. */
  readLate?: string;
}

const byModule = new Map<string, DataFiles>();
const told = new Set<string>();

function digestOf(path: string): string {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) return JSON.stringify(readdirSync(path).toSorted());
    // Reading a pipe would take its text from the module.
    return stats.isFile() ? createHash('sha256').update(readFileSync(path)).digest('hex') : 'no file';
  } catch {
    return 'unreadable'; // The module's own call is about to meet the same error.
  }
}

function note(files: DataFiles, asked: unknown): void {
  if (!(asked instanceof URL || typeof asked === 'string' || Buffer.isBuffer(asked))) return;
  const path = asked instanceof URL ? fileURLToPath(asked) : resolve(String(asked));
  if (files.isLoaded) files.readLate ??= path;
  else files.digests.push(digestOf(path));
  if (!process.env[ONE_ROUND] || told.has(path)) return;
  told.add(path);
  writeSync(PATHS_FD, `${JSON.stringify(path)}\n`);
}

/** The functions that read what a file or a folder holds. `open` does so unless its flags say otherwise. */
const READERS = /^(createReadStream|open(dir|AsBlob)?|read(dir|File))(Sync)?$/;

function noting(files: DataFiles, fs: object): object {
  return new Proxy(fs, {
    get(_fs, name) {
      const member: unknown = Reflect.get(fs, name);
      if (name === 'promises') return noting(files, member as object);
      if (typeof name !== 'string' || !READERS.test(name)) return member;
      return (...args: unknown[]): unknown => {
        const [path, flags] = args;
        const writes = /^open(Sync)?$/.test(name) && typeof flags === 'string' && /[wa]/.test(flags);
        if (!writes) note(files, path);
        return (member as (...args: unknown[]) => unknown)(...args);
      };
    },
  });
}

/** The source that stands in for node:fs or node:fs/promises in the bundle of a module. */
export function notingFsSource(module: string, name: string): string {
  const [hook, key, real] = [HOOK, module, name].map((text) => JSON.stringify(text));
  return `module.exports = globalThis[Symbol.for(${hook})](${key}, require(${real}));`;
}

/** Notes what a module reads. It is called just before the module loads. */
export function noteDataFiles(module: string): DataFiles {
  const files: DataFiles = { digests: [], isLoaded: false };
  byModule.set(module, files);
  const fsFor = (reader: string, fs: object): object => noting(byModule.get(reader)!, fs);
  Object.assign(globalThis, { [Symbol.for(HOOK)]: fsFor });
  return files;
}
