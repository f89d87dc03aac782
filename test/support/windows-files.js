// Loaded before the command, so that files refuse what they refuse on Windows, by libuv's src/win/fs.c.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { tmpdir } from 'node:os';

const { closeSync, ftruncateSync, openSync, rename, renameSync } = fs;
const appends = new Map();

function refuseIf(refused, syscall) {
  if (refused) throw Object.assign(new Error(`Windows refuses this ${syscall}`), { code: 'EPERM', syscall });
}

const isOpen = (file) => [...appends.keys()].some((open) => fs.fstatSync(open).ino === fs.statSync(file).ino);

process.env.TEMP = tmpdir();
Object.defineProperty(process, 'platform', { value: 'win32' });
Object.assign(fs, {
  openSync(file, flags, mode) {
    const descriptor = openSync(file, flags, mode);
    appends.set(descriptor, typeof flags === 'number' ? flags & fs.constants.O_APPEND : /a/.test(flags));
    return descriptor;
  },
  closeSync(descriptor) {
    appends.delete(descriptor);
    closeSync(descriptor);
  },
  ftruncateSync(descriptor, length) {
    refuseIf(appends.get(descriptor), 'ftruncate');
    ftruncateSync(descriptor, length);
  },
  rename(from, to, done) {
    refuseIf(isOpen(to), 'rename');
    rename(from, to, done);
  },
  renameSync(from, to) {
    refuseIf(isOpen(to), 'rename');
    renameSync(from, to);
  },
});
syncBuiltinESMExports();
