import { askBot, begin, formatProblem, load, play, replay, save, verify } from 'turnlog';
import monopoly, { example } from 'turnlog/games/monopoly';
import { expect, test } from 'vitest';
import pig from '../../../docs/examples/pig.js';
import { sealedBids } from '../../support/games.js';
import { playOut, problemOf, replayAll, unwrap } from '../../support/play.js';

test('a server keeps a game with one append for each move, and loads it for the next', () => {
  let stored = unwrap(begin(pig, { seed: 's' })).append;
  for (let recording; (recording = unwrap(load(pig, stored))).match.next.kind === 'choice';) {
    stored += unwrap(play(recording, askBot(recording))).append;
  }
  expect(stored).toBe(save(playOut(pig, { seed: 's' }).recording));
});

test('a move sent twice is played once', () => {
  const move = { seat: 0, decision: 'roll', step: 1 };
  const { recording } = unwrap(play(unwrap(begin(pig, { draws: [3, 3] })).recording, move));
  expect(problemOf(play(recording, move))).toMatchObject({ kind: 'wrongStep', step: 2, meantFor: 1 });
});

test('what was appended always loads to the step that was reached', () => {
  const first = unwrap(begin(monopoly, { setup: example, seed: '42', maxSteps: 0 }));
  const second = unwrap(play(first.recording));
  expect([first.append, first.append + second.append].map((text) => unwrap(load(monopoly, text)).match.step)).toEqual([
    0, 1,
  ]);
});

test('draws that run out half way through a step leave it untaken, and more can be added', () => {
  const setup = { tiles: [{ kind: 'luck', name: 'I', chance: 50, min: 1, max: 9 }], players: example.players };
  const { recording } = unwrap(begin(monopoly, { setup, draws: [1, 99, 1, 1] }));
  const withoutCheckpoint = save(recording).replace(/{"through.*/, '');
  expect(unwrap(load(monopoly, withoutCheckpoint)).match).toEqual(recording.match);
  const more = unwrap(play(recording, undefined, { draws: [7] }));
  expect(more.steps).toMatchObject([{ step: 2, draws: [1, 1, 7] }]);
  expect(verify(monopoly, save(more.recording))).toMatchObject({ status: 'ok', steps: 2 });
});

test('a draw outside its range names the step and the range', () => {
  expect(formatProblem(problemOf(begin(monopoly, { setup: example, draws: [1, 7] })))).toBe(
    'step 2: draw number 2 is 7, but the rules ask for 1 to 6.',
  );
});

test('a bot gets a view, the legal decisions and its own draws, and nothing else', () => {
  const { recording } = unwrap(begin(sealedBids, { setup: { deck: [5, 6, 7] }, draws: [1, 2] }));
  let given;
  askBot(recording, (...args) => (given = args)[1][0]);
  expect(given).toEqual([
    { card: 6 },
    recording.match.next.legal,
    {
      seat: 0,
      setup: undefined,
      draw: expect.any(Function),
      sample: expect.any(Function),
      imagine: expect.any(Function),
    },
  ]);
});

test("a bot's draws do not touch the dice", () => {
  const { recording } = unwrap(begin(pig, { seed: 's' }));
  const move = askBot(recording, (_view, _legal, { draw }) => draw(1, 6, 'main') && 'roll');
  expect(unwrap(play(recording, move)).steps).toEqual(unwrap(play(recording, { seat: 0, decision: 'roll' })).steps);
});

test('asking an unknown or a faulty bot throws', () => {
  const { recording } = unwrap(begin(pig, { seed: 's' }));
  expect(() => askBot(recording, 'randon')).toThrow('unknown bot "randon". Did you mean random?');
  expect(() => askBot(recording, () => 'fly')).toThrow(
    '"Bots play legally" is broken: for seat 0, "fly" is not legal.',
  );
});

test('changing only what a seat cannot know changes nothing that it is told', () => {
  const told = (deck, bobsBid) => {
    let { recording } = unwrap(begin(sealedBids, { setup: { deck }, draws: [0] }));
    for (const [seat, bid] of [1, bobsBid].entries())
      recording = unwrap(play(recording, { seat, decision: { bid, open: false } })).recording;
    return replayAll(sealedBids, save(recording), { seat: 0 });
  };
  expect(told([9, 1], 1)).toEqual(told([9, 2], 2));
  expect(told([9, 1], 1)).toStrictEqual([
    {
      step: 1,
      events: [
        { type: 'dealt', seat: 0, card: 9 },
        { type: 'dealt', before: 1 },
      ],
      view: { card: 9 },
    },
    {
      step: 2,
      seat: 0,
      decision: { bid: 1, open: false },
      events: [{ type: 'bid', seat: 0, bid: 1 }],
      view: { card: 9 },
    },
    { step: 3, seat: 1, events: [], outcome: { winners: [0] }, view: { card: 9 } },
  ]);
});

test('a replay gives the steps up to the one that differs, and then the problem', () => {
  const text = save(playOut(pig, { seed: 's' }).recording).replace(
    '"step":3,"seat":0,"decision":"roll"',
    '"decision":"hold"',
  );
  expect([...replay(pig, text)]).toMatchObject([
    { right: { step: 1 } },
    {},
    { right: { step: 3 } },
    { left: { kind: 'diverged', step: 3 } },
  ]);
  expect(unwrap(load(pig, text, { to: 2 })).match.step).toBe(2);
  expect(problemOf(load(pig, text)).kind).toBe('diverged');
});

test('an append makes up for a last line end that the stored text lacks', () => {
  const stored = unwrap(begin(pig, { seed: 's' })).append.trimEnd();
  const { append } = unwrap(play(unwrap(load(pig, stored)), { seat: 0, decision: 'roll' }));
  expect(verify(pig, stored + append)).toMatchObject({ status: 'ok', steps: 1 });
});

test('a game of chance needs a seed or draws', () => {
  expect(formatProblem(problemOf(begin(monopoly, { setup: example })))).toBe('this game needs a seed, or draws.');
});

test.each(['view', 'redact'])("a seat's replay ends with a Left if %s throws", (part) => {
  const text = save(playOut(sealedBids, { setup: { deck: [1, 2] }, seed: 's' }).recording);
  expect([...replay({ ...sealedBids, [part]: () => [][0].name }, text, { seat: 0 })]).toMatchObject([
    { left: { kind: 'threw', step: 1 } },
  ]);
});
