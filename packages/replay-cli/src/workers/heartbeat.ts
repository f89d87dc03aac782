import { HEARTBEAT as WORK } from '#core';

/** The numbers that a thread shares with the one that watches it. Plain stores into them cost next to nothing. */
export const HEARTBEAT = {
  /** These three change while the work gets on. */
  ...WORK,
  /** 1 while the game's own code may be running, so that standing still means that it does not return. */
  watched: 3,
  /** How much is done, for the progress bar. */
  progress: 4,
} as const;

export function newHeartbeat(): Int32Array {
  return new Int32Array(new SharedArrayBuffer(Object.keys(HEARTBEAT).length * Int32Array.BYTES_PER_ELEMENT));
}
