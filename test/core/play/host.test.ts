import fc from 'fast-check';
import { begin, load, migrate, play, replay, sample, save, verify, viewFor } from 'turnlog';
import { expect, test, vi } from 'vitest';
import deckBuilder from '../../../docs/examples/deck-builder.js';
import goofspiel from '../../../docs/examples/goofspiel.js';
import pig from '../../../docs/examples/pig.js';
import { findBot } from '../../../packages/core/src/bots/bots.js';
import { Host } from '../../../packages/core/src/live/host.js';
import { seatPlayers } from '../../../packages/core/src/live/players.js';
import { rulesOfSteps, storyAfter } from '../../../packages/core/src/screen/seen.js';
import { counter } from '../../support/games.js';
import { deal, deal2 } from '../../support/new-versions.js';
import { problemOf, unwrap } from '../../support/play.js';

const begun = (game, setup?) => unwrap(begin(game, { seed: 's', setup, maxSteps: 0 })).recording;

/** A host whose store answers late, and refuses while it is `full`. */
function hosted(game, recording = begun(game), options = {}) {
  const store = {
    text: save(recording),
    full: false,
    async append(text) {
      await Promise.resolve();
      if (store.full) throw new Error('no room');
      store.text += text;
    },
    read: async () => store.text,
  };
  const failures = [];
  const host = new Host(recording, { game, store, onFailure: (problem) => failures.push(problem), ...options });
  function sit(seat, known?) {
    const place = { table: host.table(seat, known), story: [], sent: [], storedThen: [], seen: undefined };
    place.table.watch((seen) => {
      Object.assign(place, { seen, story: storyAfter(place.story, seen) });
      place.sent.push(seen);
      place.storedThen.push(store.text);
    });
    return place;
  }
  return { host, store, failures, sit };
}

const CARDS = {
  players: 3,
  turns: 3,
  deck: 'echo echo sieve storm beacon barter chart shrine jettison pearl'.split(' '),
};

const actions = fc.array(
  fc.record({
    kind: fc.constantFrom('move', 'move', 'move', 'move', 'move', 'undo', 'full', 'bot', 'person', 'join'),
    seat: fc.nat(5),
    luck: fc.nat(),
    waits: fc.boolean(),
  }),
  { minLength: 10, maxLength: 40 },
);

test.each([
  [pig, { goal: 30 }],
  [goofspiel, { players: 3, cards: 4 }],
  [deckBuilder, CARDS],
])('whatever people, bots and the store do in $name, each seat is told the stored game', async (game, setup) => {
  const outcomes = new Set();
  await fc.assert(
    fc.asyncProperty(actions, async (script) => {
      const promising = { ...game, bots: { ...game.bots, late: async (_view, _legal, context) => context.sample() } };
      const { host, store, sit } = hosted(promising, begun(promising, setup));
      const seats = [...host.recording.match.seats.keys()];
      const places = [...seats, null].map((seat) => sit(seat));
      await host.settled();
      const answers = [];
      let undone = 0;
      const moved = seats.map(() => 0);
      const everBot = new Set(seats.filter((seat) => host.recording.match.seats[seat].bot));
      for (const { kind, luck, waits, ...action } of script) {
        const seat = action.seat % seats.length;
        const { table, seen } = places[seat];
        const note = (count) => (result) => {
          outcomes.add(`${kind} ${result._tag}`);
          if (result._tag === 'Right') count();
        };
        if (kind === 'move' && seen.choices.length > 0) {
          const decision = sample(seen.choices[0], (min, max) => min + (luck % (max - min + 1)));
          answers.push(table.move(decision).then(note(() => moved[seat]++)));
        } else if (kind === 'undo') answers.push(table.undo().then(note(() => (undone++, moved[seat]--))));
        else if (kind === 'full') store.full = !store.full;
        else if (kind === 'join') places.push(sit(seat));
        else if (kind === 'person') answers.push(host.amend((now) => seatPlayers(now, { [seat]: null })));
        else if (kind === 'bot' && seat > 0) {
          everBot.add(seat);
          answers.push(host.amend((now) => seatPlayers(now, { [seat]: luck % 2 ? 'late' : 'random' })));
        }
        if (waits) await host.settled();
      }
      await Promise.all(answers);
      store.full = false;
      await host.retry();
      await host.settled();

      expect(verify(promising, store.text).status).toBe('ok');
      const loaded = unwrap(load(promising, store.text));
      for (const { seen, story, sent, storedThen } of places) {
        const { seat } = seen;
        const told = [...replay(promising, store.text, { seat })].map(unwrap).map(({ view: _view, ...step }) => step);
        expect(story.map(({ prompt: _prompt, ...step }) => step)).toEqual(told);
        expect({ ...seen, steps: undefined }).toEqual({ ...viewFor(loaded, seat), undos: undone });
        expect(JSON.parse(JSON.stringify(sent))).toEqual(sent);
        if (seat !== null && !everBot.has(seat))
          expect(told.filter((step) => step.seat === seat).length).toBe(moved[seat]);
        // It was stored before it was told.
        const at = sent.length >> 1;
        expect(unwrap(load(promising, storedThen[at])).match.step).toBeGreaterThanOrEqual(sent[at].step);
      }
    }),
    { numRuns: 15 },
  );
  expect([...outcomes]).toEqual(expect.arrayContaining(['move Right', 'move Left', 'undo Left']));
});

/** Bob is asked, and Ann may add to the total meanwhile. */
const nudged = counter({
  seats: () => [{ name: 'Ann' }, { name: 'Bob', bot: 'random' }],
  next: ({ total }) =>
    total >= 5
      ? { kind: 'over', winners: [0] }
      : { kind: 'choice', seat: 1, legal: [5, 6], optional: [{ seat: 0, legal: [1] }] },
});

test('a thinking bot blocks no move, and its answer for a past position is dropped', async () => {
  const answers = [];
  const bot = () => new Promise((resolve) => answers.push(resolve));
  const { host, sit } = hosted(nudged, undefined, { bots: () => [undefined, bot] });
  const ann = sit(0);
  await vi.waitFor(() => expect(answers).toHaveLength(1), { interval: 1 });
  unwrap(await ann.table.move(1));
  await vi.waitFor(() => expect(answers).toHaveLength(2), { interval: 1 });
  answers[0](5);
  answers[1](6);
  await host.settled();
  expect(ann.story.map(({ decision }) => decision)).toEqual([1, 6]);
});

test('a pause holds up bots and no person, who cannot move for a bot', async () => {
  const { host, sit } = hosted(nudged, undefined, { pace: () => new Promise(() => {}) });
  const [ann, bob] = [sit(0), sit(1)];
  await host.seen(null);
  unwrap(await ann.table.move(1));
  expect(problemOf(await bob.table.move(5)).cause).toBe('a bot plays for Bob.');
  expect([ann.seen.step, ann.seen.seats]).toEqual([1, [{ name: 'Ann' }, { name: 'Bob', bot: 'random' }]]);
});

test('a bot that thinks elsewhere finds its position stored, and one that cannot be reached is no fault of the rules', async () => {
  const steps = [];
  const game = hosted(pig, undefined, {
    bots: () => [findBot(pig, 'random'), findBot(pig, 'random')],
    async think({ match }) {
      steps.push([match.step, unwrap(load(pig, game.store.text)).match.step]);
      if (steps.length > 5) throw new Error('the thread is gone');
      return { seat: match.next.seat, decision: match.next.legal[0] };
    },
  });
  await game.host.settled();
  expect(steps.map(([asked, stored]) => asked === stored)).toEqual(Array(6).fill(true));
  expect(game.failures).toEqual([
    { kind: 'badInput', step: steps[5][0] + 1, cause: expect.stringMatching(/thread is gone/) },
  ]);
});

test('a move that cannot be stored is refused and untold, and is taken once there is room', async () => {
  const { host, store, sit } = hosted(counter());
  const ann = sit(0);
  await host.settled();
  store.full = true;
  expect(problemOf(await ann.table.move(2))).toEqual({ kind: 'notStored' });
  store.full = false;
  const twice = await Promise.all([ann.table.move(1), ann.table.move(1)]);
  expect(twice.map((result) => result.left?.kind)).toEqual([undefined, 'wrongStep']);
  expect(ann.sent.map(({ view }) => view.total)).toEqual([0, 1]);
});

const tattle = () => {
  throw new Error('Bob holds the king');
};

test('a rule that throws refuses the move, and only the owner learns why', async () => {
  const game = counter({ decide: (state, by, { emit }) => (by === 2 ? tattle() : emit({ type: 'added', by })) });
  const { host, store, failures, sit } = hosted(game);
  const ann = sit(0);
  await host.settled();
  expect(problemOf(await ann.table.move(2))).toEqual({ kind: 'gameFailed' });
  expect(verify(game, store.text + failures[0].record)).toMatchObject({ status: 'failed' });
  expect(failures[0].record).toContain('the king');
  unwrap(await ann.table.move(1));
  expect(verify(game, store.text)).toMatchObject({ status: 'ok', steps: 1 });
});

test.each([
  ['view', { view: ({ total }) => (total ? tattle() : {}), redact: (event) => event }],
  ['redact', { view: () => ({}), redact: tattle }],
  ['a bot', { seats: () => [{ name: 'Ann', bot: 'own' }], bots: { own: tattle } }],
])('if %s throws, a seat is told of a failure that quotes nothing', async (_part, parts) => {
  const { host, failures, sit } = hosted(counter(parts));
  const ann = sit(0);
  await host.settled();
  await ann.table.move(1);
  const late = sit(0);
  await host.settled();
  expect([ann.seen.failure?.kind, late.seen.failure?.kind]).toEqual(['gameFailed', 'gameFailed']);
  expect(JSON.stringify([ann.sent, late.sent])).not.toContain('king');
  expect(String(failures[0].error)).toContain('king');
});

test('a missing bot stops the game, and its seat waits for a player', async () => {
  const { host, sit } = hosted(nudged, seatPlayers(begun(nudged), { 1: 'gone' }));
  const bob = sit(1);
  await host.settled();
  expect([bob.seen.failure?.kind, (await bob.table.move(5))._tag]).toEqual(['gameFailed', 'Left']);
  unwrap(await host.amend((recording) => seatPlayers(recording, { 1: 'random' })));
  await host.settled();
  expect([bob.seen.failure, bob.seen.outcome]).toEqual([undefined, { winners: [0] }]);
});

test('the story of a loaded game is whole, says which rules each step had, and can start after a step', async () => {
  const old = unwrap(play(unwrap(begin(deal, { seed: 's' })).recording, { seat: 0, decision: 0 })).recording;
  const { text } = migrate(deal2, save(old), { fromNow: true });
  const { host } = hosted(deal2, unwrap(load(deal2, text)));
  unwrap(await host.move({ seat: 0, decision: 0 }));
  const whole = await host.seen(0);
  expect(rulesOfSteps(whole, whole.steps).map(({ version }) => version)).toEqual([1, 1, 2]);
  const stepsFor = async (known) => (await host.seen(0, known)).steps.map(({ step }) => step);
  expect(await stepsFor({ after: 2, undos: 0 })).toEqual([3]);
  unwrap(await host.undo(0, {}));
  expect([await stepsFor({ after: 2, undos: 0 }), await stepsFor({ after: 2, undos: 1 })]).toEqual([[1, 2], []]);
});
