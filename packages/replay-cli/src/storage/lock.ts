import { once } from 'node:events';
import { closeSync, constants, fstatSync, openSync } from 'node:fs';
import { createServer } from 'node:net';

/** macOS and the BSDs lock a file as they open it, with a flag that Node has no name for. */
const O_EXLOCK = 0x20;

/** Node versions pad a shorter socket name differently, and would not see each other's locks. */
const SOCKET_NAME_LENGTH = 108;

/**
 * Locks an open file against other turnlog programs, and gives the way to unlock it; nothing if it is taken.
 * The system holds the lock, so it ends with its process and needs no disk space. The lock packages on npm
 * leave a file instead, which blocks others for a while after a kill.
 */
export async function lock(file: string, descriptor: number): Promise<(() => void) | undefined> {
  try {
    if (process.platform !== 'linux' && process.platform !== 'win32') {
      const held = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK | O_EXLOCK);
      return () => closeSync(held);
    }
    const { dev, ino } = fstatSync(descriptor, { bigint: true });
    const name = `turnlog-${dev}-${ino}`;
    const path = process.platform === 'linux' ? `\0${name}`.padEnd(SOCKET_NAME_LENGTH, '-') : `\\\\.\\pipe\\${name}`;
    const server = createServer((visitor) => visitor.destroy()).unref();
    await once(server.listen(path), 'listening');
    return () => void server.close();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE' || code === 'EAGAIN') return undefined;
    throw error;
  }
}
