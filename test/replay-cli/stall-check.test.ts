// When a watched thread is taken to hang. Each call of `hasStalled` is one look, so no clock is needed.
import { expect, it } from 'vitest';
import { HEARTBEAT } from '#core/tools/simulate';
import { newStallCheck } from '../../packages/replay-cli/src/workers/stall-check.js';

function watching() {
  const heartbeat = new Int32Array(HEARTBEAT.length);
  const hasStalled = newStallCheck(heartbeat, 25);
  const looks = (times, limitMs) => Array.from({ length: times }, () => hasStalled(limitMs));
  const beginCall = () => {
    heartbeat[HEARTBEAT.beat]++;
    heartbeat[HEARTBEAT.watched] = 1;
  };
  return { heartbeat, looks, beginCall };
}

it('stops no work that has begun, and has yet to set its limit and call the game', () => {
  const { heartbeat, looks, beginCall } = watching();
  heartbeat[HEARTBEAT.stopSwitch] = 1;
  expect(looks(3, 0)).toEqual([false, false, false]);
  beginCall();
  expect(looks(1, 0)).toEqual([false]);
});

it('gives each call the whole limit, and no more', () => {
  const { looks, beginCall } = watching();
  beginCall();
  expect(looks(3, 75)).toEqual([false, false, false]);
  beginCall();
  expect(looks(4, 75)).toEqual([false, false, false, true]);
});

it('does not count the time for which a write waits for its reader', () => {
  const { heartbeat, looks, beginCall } = watching();
  beginCall();
  heartbeat[HEARTBEAT.watched] = 2;
  expect(looks(5, 50)).not.toContain(true);
  heartbeat[HEARTBEAT.watched] = 1;
  expect(looks(2, 50)).toEqual([false, true]);
});
