import fc from 'fast-check';
import { askBot, begin, diff, load, migrate, play, save, stepsFor, undo, verify } from 'turnlog';
import { expect, test } from 'vitest';
import harbour from '../../../docs/examples/deck-builder.js';
import { openText } from '../../../packages/core/src/replay/open-record.js';
import { Timeline } from '../../../packages/core/src/replay/timeline.js';
import { counter } from '../../support/games.js';
import { deal, deal2, harbour2, harbour3 } from '../../support/new-versions.js';
import { jsonLines, playOn, playOut, problemOf, replayAll, toText, unwrap } from '../../support/play.js';

const FROM_NOW = { fromNow: true };
const setup = { turns: 4, deck: ['storm', 'storm', 'crew', 'shrine', 'shell', 'pearl', 'pearl', 'raft'] };
const loaded = (game, text, limits?) => unwrap(load(game, text, limits));
const isInCard = ({ match: { next } }) => next.kind === 'together' || next.prompt !== undefined;
const goOn = (game, text, steps) => {
  const recording = loaded(game, text);
  return playOn({ recording }, recording.match.step + steps).recording;
};

/** What the cards have given in coins, by the version in force when each was played. */
function coinsByVersion(game, text) {
  const given = new Set();
  let version = 1;
  for (const { events, newVersion = version } of replayAll(game, text)) {
    for (const { type, coins, buys, points } of events)
      if (type === 'got' && coins !== undefined && !buys && points === undefined) given.add(`${version}: ${coins}`);
    version = newVersion;
  }
  return given;
}

test('fifty games of the deck-builder keep their cards through two changes of the rules', () => {
  const old = Array.from({ length: 50 }, (_, at) =>
    playOut(harbour, { seed: `${at}`, setup, maxSteps: at % 2 ? Infinity : 1 + at / 2 }),
  ).map(({ recording }) => recording);
  expect(old.filter(({ match }) => match.next.kind === 'over').length).toBe(25);
  expect(old.filter(isInCard).length).toBeGreaterThan(4);
  const given = new Set();
  for (const recording of old) {
    const second = migrate(harbour2, save(recording), FROM_NOW);
    if (recording.match.next.kind === 'over') {
      expect([second, verify(harbour3, save(recording)).status]).toEqual([{ status: 'unchanged' }, 'ok']);
      continue;
    }
    expect([second.status, second.warning, verify(harbour2, second.text).status]).toEqual([
      'migrated',
      undefined,
      'ok',
    ]);
    expect(second.text.startsWith(save(recording).replace('"turnlog":1', '"turnlog":2'))).toBe(true);
    expect(loaded(harbour2, second.text).match.state.players).toEqual(recording.match.state.players);
    expect(loaded(harbour2, second.text).game.version).toBe(isInCard(recording) ? 1 : 2);
    expect(migrate(harbour2, second.text, FROM_NOW)).toEqual({ status: 'unchanged' });

    const later = goOn(harbour2, second.text, recording.match.step % 6);
    const { text: third = save(later) } = migrate(harbour3, save(later), FROM_NOW);
    expect(loaded(harbour3, third).match.state.players).toEqual(later.match.state.players);
    const ended = save(goOn(harbour3, third, Infinity));
    expect(verify(harbour3, ended)).toMatchObject({ status: 'ok', finished: true });
    expect(verify(harbour3, ended).stateChanged).toBeUndefined();
    for (const one of coinsByVersion(harbour3, ended)) given.add(one);
  }
  expect([...given].sort((a, b) => (a < b ? -1 : 1))).toEqual(['1: 2', '2: 1', '3: 0']);
});

test('wherever the rules change, every reader sees the same game', () => {
  fc.assert(
    fc.property(fc.nat(99), fc.nat(12), fc.nat(30), (seed, after, branch) => {
      const before = playOut(harbour, { seed: `${seed}`, setup, maxSteps: after });
      const { text } = migrate(harbour2, save(before.recording), FROM_NOW);
      const live = playOn({ recording: loaded(harbour2, text) });
      const whole = text + live.append;
      const steps = replayAll(harbour2, whole);
      expect(steps.slice(after).map(({ state: _state, ...step }) => step)).toEqual(live.steps);
      expect(steps.filter(({ newVersion }) => newVersion === 2).length).toBe(after === 0 ? 0 : 1);
      expect(diff(harbour2, whole, { withGame: harbour2 }).same).toBe(true);
      const to = 1 + (branch % steps.length);
      expect(new Timeline(openText(harbour2, whole)).matchAt(to).state).toEqual(steps[to - 1].state);
      const branched = loaded(harbour2, whole, { to });
      expect(branched.match.state).toEqual(steps[to - 1].state);
      const ended = playOn({ recording: branched }).recording;
      expect([verify(harbour2, save(ended)).status, ended.game.version]).toEqual(['ok', to < after ? 1 : 2]);
    }),
    { numRuns: 20, examples: [[0, 0, 0]] },
  );
});

test('a seat is told of the change, and of the last step of a card in the words of its own version', () => {
  let { recording } = playOut(harbour, { seed: '1', setup, maxSteps: 1 });
  while (!isInCard(recording)) ({ recording } = unwrap(play(recording, askBot(recording))));
  const silent = { ...harbour2, redact: () => null };
  recording = loaded(silent, migrate(silent, save(recording), FROM_NOW).text);
  let progress;
  while (recording.game.version === 1) ({ recording } = progress = unwrap(play(recording, askBot(recording))));
  expect(stepsFor(progress, null).at(-1)).toMatchObject({
    newVersion: 2,
    events: expect.arrayContaining([expect.anything()]),
  });
});

const counted = (...decisions) =>
  decisions.reduce(
    (recording, decision) => unwrap(play(recording, { seat: 0, decision })).recording,
    unwrap(begin(counter(), { seed: 's' })).recording,
  );
const counter2 = (parts = {}) => counter({ version: 2, previous: [counter()], ...parts });

test('no undo reaches back past the change, and a branch keeps the undos before it', () => {
  const { text } = migrate(counter2(), save(unwrap(undo(counted(1, 2), 0)).recording), FROM_NOW);
  const recording = loaded(counter2(), text);
  expect(problemOf(undo(recording, 0)).cause).toContain('the rules have changed');
  expect(verify(counter2(), `${text}{"undoneStep":1}\n`).message).toContain('the rules have changed');
  const later = unwrap(undo(unwrap(play(recording, { seat: 0, decision: 1 })).recording, 0)).recording;
  const ended = save(playOn({ recording: later }).recording);
  for (const to of [0, 1, 2]) {
    const branch = loaded(counter2(), ended, { to });
    expect([branch.game.version, verify(counter2(), save(branch)).status]).toEqual([to === 0 ? 1 : 2, 'ok']);
  }
});

test.each([
  [{ upgrade: (state) => state.old.total }, '"upgrade" threw TypeError'],
  [{ upgrade: () => {} }, '"upgrade" returns nothing'],
  [{ upgrade: async (state) => state }, 'state is not plain JSON'],
  [{ upgrade: () => ({ total: NaN }) }, 'state.total is not plain JSON'],
  [
    { upgrade: () => ({ total: -1 }), invariants: { 'not below 0': ({ total }) => total >= 0 } },
    '"not below 0" is broken',
  ],
  [{ upgrade: () => ({ total: 9 }) }, 'over at once'],
  [{ next: ({ piles }) => piles.top }, 'has no "upgrade": a rule threw TypeError'],
  [{ seats: () => [{ name: 'Ann' }, { name: 'Bob' }] }, 'has 2 seats'],
])('a game that cannot go on under the new rules gets no new text (%#)', (parts, cause) => {
  const migration = migrate(counter2(parts), save(counted(1)), FROM_NOW);
  expect([migration.status, migration.text, migration.message]).toEqual([
    'stuck',
    undefined,
    expect.stringContaining(cause),
  ]);
});

test('a faulty upgrade is met at once, though a card is being played', () => {
  let { recording } = playOut(harbour, { seed: '1', setup, maxSteps: 1 });
  while (!isInCard(recording)) ({ recording } = unwrap(play(recording, askBot(recording))));
  expect(migrate({ ...harbour2, upgrade: () => {} }, save(recording), FROM_NOW).status).toBe('stuck');
});

test('a state that lacks a new part gets a warning, and a changed upgrade is noticed', () => {
  const game = counter2({ initial: () => ({ total: 0, bonus: 0 }) });
  const { text, warning } = migrate(game, save(counted(1)), FROM_NOW);
  expect(warning).toContain('lacks bonus');
  expect(migrate(game, save(counted(1)), { ...FROM_NOW, strict: true }).status).toBe('otherPosition');
  expect(verify({ ...game, upgrade: () => ({ total: 2 }) }, text).stateChanged).toBe(true);
});

test('a new setting is stored where it begins, and a plain migration drops the old version', () => {
  const validate = (given) => ({ value: { goal: 9, ...given } });
  const game = counter2({ setup: { '~standard': { version: 1, vendor: 'test', validate } } });
  const { text } = migrate(game, save(counted(1, 2)), FROM_NOW);
  expect(jsonLines(text).at(-2)).toEqual({ newVersion: 2, after: 2, setup: { goal: 9 } });
  const again = migrate(game, text);
  expect([again.warning, jsonLines(again.text)[0]]).toMatchObject([undefined, { turnlog: 1, version: 2 }]);
  expect(verify({ ...game, previous: [] }, again.text).status).toBe('ok');
});

test.each([
  [(lines) => lines.with(-2, { newVersion: 7, after: 1 }), 'line 5: this record needs version 7'],
  [
    (lines) => lines.with(-2, { newVersion: 2, after: 5 }),
    'line 5: a new version must follow a checkpoint through step 5',
  ],
  [(lines) => lines.with(-2, { newVersion: '2', after: 1 }), 'line 5: "newVersion" must be a whole number'],
])('a damaged change of version is named (%#)', (damage, message) => {
  const { text } = migrate(counter2(), save(counted(1)), FROM_NOW);
  expect(verify(counter2(), toText(damage(jsonLines(text)))).message).toContain(message);
});

const dealt = (maxSteps) => playOut(deal, { seed: 's', maxSteps }).recording;

test('recording an unfinished game again says that its hand is another, and from now it keeps the hand', () => {
  const again = migrate(deal2, save(dealt(2)));
  expect(again).toMatchObject({
    status: 'migrated',
    warning: expect.stringContaining('position has changed, at hand.'),
  });
  expect(again.positionChanged).toEqual(['hand.1', 'hand.2']);
  const strict = migrate(deal2, save(dealt(2)), { strict: true });
  expect([strict.status, strict.text, strict.positionChanged]).toEqual([
    'otherPosition',
    undefined,
    again.positionChanged,
  ]);
  expect(loaded(deal2, migrate(deal2, save(dealt(2)), FROM_NOW).text).match.state).toEqual(dealt(2).match.state);
});

test('decisions that go unused are counted', () => {
  const next = ({ total }) =>
    total >= 3 ? { kind: 'over', winners: [0] } : { kind: 'choice', seat: 0, legal: [1, 2] };
  expect(migrate(counter2({ next }), save(counted(1, 2, 1, 1)))).toMatchObject({ status: 'migrated', dropped: 2 });
});

test('where the events agree and the state does not, verify says so, and migrate renews the digest', () => {
  const played = (draft, { at }) => (draft.points += draft.hand.splice(at, 1)[0] / 2);
  const halved = { ...deal, evolve: { ...deal.evolve, played } };
  expect(verify(halved, save(dealt(3)))).toMatchObject({ status: 'stateChanged', stateChanged: true });
  const { text, warning } = migrate(halved, save(dealt(3)));
  expect([verify(halved, text).stateChanged, warning]).toEqual([undefined, expect.stringContaining('not known')]);
});

const reversed = {
  ...deal,
  version: 2,
  previous: [deal],
  decide: (state, at, context) => deal.decide(state, state.hand.length - 1 - at, context),
  rewrite: (moves) => moves.map(({ seat, decision }, played) => ({ seat, decision: 3 - played - decision })),
};

test('rewrite carries over decisions that are still legal, but mean something else', () => {
  const { text, warning } = migrate(reversed, save(dealt(4)));
  expect([warning, loaded(reversed, text).match.state]).toEqual([undefined, dealt(4).match.state]);
  expect(migrate({ ...reversed, rewrite: undefined }, save(dealt(4))).positionChanged).toContain('points');
  const { first } = diff(reversed, save(dealt(4)), { withGame: reversed });
  expect([first.cause, first.state, first.a.events]).toEqual(['decision', [], first.b.events]);
});

test('rewrite may split decisions, and mend comes after it, in diff too', () => {
  const game = counter2({
    next: ({ total }) => (total >= 5 ? { kind: 'over', winners: [0] } : { kind: 'choice', seat: 0, legal: ['one'] }),
    decide: (_state, _one, { emit }) => emit({ type: 'added', by: 1 }),
    rewrite: (moves) => moves.flatMap(({ seat, decision }) => Array(decision).fill({ seat, decision: 1 })),
    mend: ({ recorded }) => (recorded === 1 ? { replace: 'one' } : undefined),
  });
  const old = save(counted(2, 1, 2));
  expect(verify(game, migrate(game, old).text)).toMatchObject({ status: 'ok', steps: 5 });
  expect(diff(game, old, { withGame: game }).ends.b).toMatchObject({ status: 'finished', steps: 5 });
});

test.each([
  [() => [].at(0).name, '"rewrite" threw TypeError'],
  [() => {}, 'it gave nothing'],
  [(moves) => moves.map(({ decision }) => decision), 'item 0 is 1'],
  [(moves) => moves.map(({ seat }) => ({ seat })), 'item 0 is {"seat":0}'],
  [(moves) => moves.map(({ seat }) => ({ seat, decision: 7 })), 'line 3: step 1: 7 is not legal'],
])('a faulty rewrite leaves the record stuck (%#)', (rewrite, cause) => {
  const { status, text, message } = migrate(counter2({ rewrite }), save(counted(1)));
  expect([status, text, message]).toEqual(['stuck', undefined, expect.stringContaining(cause)]);
});
