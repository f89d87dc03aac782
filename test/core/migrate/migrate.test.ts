import fc from 'fast-check';
import { load, migrate, save, verify } from 'turnlog';
import { expect, test } from 'vitest';
import pig from '../../../docs/examples/pig.js';
import { openText } from '../../../packages/core/src/replay/open-record.js';
import { Timeline } from '../../../packages/core/src/replay/timeline.js';
import { counter } from '../../support/games.js';
import { jsonLines, playOn, playOut, replayAll, toText, unwrap } from '../../support/play.js';

const old = (...decisions) =>
  save(
    unwrap(
      load(
        counter(),
        toText([
          { turnlog: 1, game: 'counter', version: 1, seed: 's' },
          ...decisions.map((decision) => ({ decision })),
        ]),
      ),
    ),
  );

/** Version 2 allows only 1, or a pause that changes nothing. */
const newer = (parts = {}) =>
  counter({
    version: 2,
    previous: [counter()],
    next: ({ total }) => (total >= 5 ? { kind: 'over', winners: [0] } : { kind: 'choice', seat: 0, legal: [1, 0] }),
    ...parts,
  });

const decisionsOf = (text) => jsonLines(text).flatMap(({ decision }) => decision ?? []);

test('a record that fits is recorded again, and then stays as it is', () => {
  const { status, text } = migrate(newer(), old(1, 1, 1, 1, 1));
  expect([status, jsonLines(text)[0].version, verify(newer(), text).status]).toEqual(['migrated', 2, 'ok']);
  expect(migrate(newer(), text)).toEqual({ status: 'unchanged' });
});

test.each([
  [
    'replace, and insert at the end',
    ({ recorded }) => (recorded === undefined ? { insert: 1 } : { replace: 1 }),
    old(2, 2, 1),
    [1, 1, 1, 1, 1],
  ],
  ['drop', () => 'drop', old(1, 2, 1), [1, 1]],
  ['insert', ({ state, from }) => (from === 1 && state.total === 0 ? { insert: 1 } : { replace: 0 }), old(2), [1, 0]],
])('mend may %s', (_name, mend, record, decisions) => {
  expect(decisionsOf(migrate(newer({ mend }), record).text)).toEqual(decisions);
});

test.each([
  [undefined, 'step 2: 2 is not legal'],
  [() => [].at(0).name, '"mend" threw TypeError'],
  [() => ({ insert: 0 }), '"mend" has inserted 1000 decisions in a row'],
  [() => ({ replace: 7 }), '7 is not legal'],
  [() => 'drop', 'the recorded decisions have run out'],
  [() => 'skip', '"mend" must return'],
])('a game that stays stuck gets no new text (%#)', (mend, message) => {
  expect(migrate(newer({ mend }), old(1, 2, 2))).toEqual({
    status: 'stuck',
    step: expect.any(Number),
    message: expect.stringContaining(message),
  });
});

test('what is left behind still verifies, and resumes under the old rules', () => {
  const resumed = save(playOn({ recording: unwrap(load(newer(), old(2))) }).recording);
  expect([jsonLines(resumed)[0].version, verify(newer(), resumed).status]).toEqual([1, 'ok']);
});

test('a game that ends otherwise is taken only when asked', () => {
  const game = newer({
    next: ({ total }) => (total >= 2 ? { kind: 'over', winners: [] } : { kind: 'choice', seat: 0, legal: [1] }),
  });
  expect([{}, { anyOutcome: true }].map((options) => migrate(game, old(1, 1, 1, 1, 1), options).status)).toEqual([
    'otherOutcome',
    'migrated',
  ]);
});

test('a record that its own rules no longer play is not given new digests', () => {
  expect(migrate(newer(), old(2, 1).replace('"decision":2', '"decision":1')).status).toBe('stuck');
});

test('unknown lines and fields are kept', () => {
  const [header, first, checkpoint] = jsonLines(old(1));
  const noted = toText([
    { ...header, by: 'Ann' },
    { note: 'opening' },
    { ...first, ms: 40 },
    { ...checkpoint, saved: 'Friday' },
  ]);
  expect(jsonLines(migrate(newer(), noted).text)).toMatchObject([
    { by: 'Ann' },
    { note: 'opening' },
    { decision: 1, ms: 40 },
    { through: 1 },
    { saved: 'Friday' },
  ]);
});

test.each([
  { failed: 'no' },
  { failed: { step: 1, law: 'Mine' } },
  { draws: [1] },
  { undoneStep: 1 },
  { newVersion: 2 },
])('the unknown field %j of a checkpoint is kept, and does not become a line of the game', (fields) => {
  const [header, first, checkpoint] = jsonLines(old(1));
  const { text } = migrate(newer(), toText([header, first, { ...checkpoint, ...fields }]));
  expect(text).toBe(migrate(newer(), old(1)).text + toText([{ kept: fields }]));
  expect(verify(newer(), text).status).toBe('ok');
});

test('a line with the key "newVersion" in format 1 is kept, and never becomes a change of rules', () => {
  const own = toText([{ newVersion: 'of my app' }]);
  expect(migrate(newer(), old(1) + own).text).toBe(migrate(newer(), old(1)).text + own);
  expect(migrate(newer({ previous: [counter()] }), old(1) + own, { fromNow: true, file: 'a.jsonl' })).toMatchObject({
    status: 'stuck',
    message: 'a.jsonl:4: the key "newVersion" would be read as a change of rules. Give it another name.',
  });
});

test('a timeline gives, in any order, what a replay gives in turn', () => {
  const text = save(playOut(pig, { seed: 's', setup: { goal: 600 } }).recording);
  const replayed = replayAll(pig, text);
  const timeline = new Timeline(openText(pig, text));
  expect(timeline.length).toBeGreaterThan(300);
  fc.assert(
    fc.property(fc.integer({ min: 1, max: timeline.length }), (at) => {
      const { step, after: match } = timeline.transitionAt(at);
      expect({ ...step, state: match.state }).toEqual(replayed[at - 1]);
    }),
    { examples: [[128], [129], [timeline.length]] },
  );
});
