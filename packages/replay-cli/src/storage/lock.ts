import { once } from 'node:events';
import { type BigIntStats, closeSync, constants, fstatSync, openSync, statSync } from 'node:fs';
import { connect, createServer, type Server } from 'node:net';
import { badInput, refuse } from '#core/problem';
import { fileProblem } from './read-file.js';

/** macOS and the BSDs lock a file as they open it, with flags that Node has no name for. */
const [O_SHLOCK, O_EXLOCK] = [0x10, 0x20];

/** Node versions pad a shorter socket name differently, and would not see each other's locks. */
const SOCKET_NAME_LENGTH = 108;

/** What is the same for all the names of one file. */
export const identityOf = ({ dev, ino }: BigIntStats): string => `${dev}-${ino}`;

const socketOf = (identity: string): string =>
  process.platform === 'linux'
    ? `\0turnlog-${identity}`.padEnd(SOCKET_NAME_LENGTH, '-')
    : `\\\\.\\pipe\\turnlog-${identity}`;

const IS_WRITING = 'another turnlog is writing this file. Leave that game first, or let it finish.';

/** Whether `lock` would be refused. Any number of programs may ask at once. */
export async function isLocked(file: string): Promise<boolean> {
  try {
    if (process.platform !== 'linux' && process.platform !== 'win32') {
      closeSync(openSync(file, constants.O_RDONLY | constants.O_NONBLOCK | O_SHLOCK));
      return false;
    }
    const socket = connect(socketOf(identityOf(statSync(file, { bigint: true }))));
    await once(socket, 'connect');
    socket.destroy();
    return true;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EAGAIN';
  }
}

/**
 * Locks a file against other turnlog programs, and gives the way to unlock it. If it is taken, the command ends.
 * The system holds the lock, so it ends with its process and needs no disk space. The lock packages on npm
 * leave a file instead, which blocks others for a while after a kill.
 */
export async function lock(file: string, whenTaken: string = IS_WRITING): Promise<() => void> {
  const [linux, windows] = [process.platform === 'linux', process.platform === 'win32'];
  const identityNow = (): string => identityOf(statSync(file, { bigint: true }));
  let held: number | undefined;
  let server: Server | undefined;
  const unlock = (): void => {
    server?.close();
    if (held !== undefined) closeSync(held);
  };
  try {
    // While a file is open, no other can get its number. Windows could not replace it, though.
    if (!windows) held = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK | (linux ? 0 : O_EXLOCK));
    const identity = held === undefined ? identityNow() : identityOf(fstatSync(held, { bigint: true }));
    if (linux || windows) {
      server = createServer((visitor) => visitor.destroy()).unref();
      await once(server.listen(socketOf(identity)), 'listening');
    }
    // Another turnlog may have replaced the file in the meantime.
    if (identity === identityNow()) return unlock;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'EADDRINUSE' && code !== 'EAGAIN') {
      unlock();
      refuse(fileProblem('write it', file, error));
    }
  }
  unlock();
  return refuse(badInput(whenTaken, { file }));
}
