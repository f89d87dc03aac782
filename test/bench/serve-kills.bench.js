// Floor: after 200 kills of `serve` under load, every move that was answered with 204 is there once, and every record verifies.
//
// Eight games are played at a time, as fast as the server answers. It is killed 30 to 180 ms after its first answer.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { killUnderLoad, TALLY } from '../support/kill-under-load.js';
import { scratch, show } from './measure.js';

const KILLS = 200;

const rules = scratch('tally.ts');
writeFileSync(rules, TALLY);
const { answered, lost, neverSent, verifies } = await killUnderLoad(dirname(rules), { kills: KILLS, games: 8 });
show(`moves answered, over ${KILLS} kills`, answered, ' moves', { atLeast: KILLS });
show('lost, or stored twice', lost + neverSent, ' moves', { atMost: 0 });
assert.ok(verifies, 'a record does not verify');
