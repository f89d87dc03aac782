import fc from 'fast-check';
import {
  askBot,
  begin,
  diff,
  formatProblem,
  load,
  migrate,
  play,
  save,
  stepsFor,
  undo,
  verify,
  viewFor,
} from 'turnlog';
import { expect, test } from 'vitest';
import deckBuilder from '../../../docs/examples/deck-builder.js';
import goofspiel from '../../../docs/examples/goofspiel.js';
import pig from '../../../docs/examples/pig.js';
import ticTacToe from '../../../docs/examples/tic-tac-toe.js';
import { counter } from '../../support/games.js';
import { playOn, problemOf, replayAll, unwrap } from '../../support/play.js';

const after = (game, options, ...moves) =>
  moves.reduce(
    (recording, [seat, decision]) => unwrap(play(recording, { seat, decision })).recording,
    unwrap(begin(game, { seed: 's', ...options })).recording,
  );

const CARDS = {
  players: 3,
  turns: 3,
  deck: 'echo echo sieve storm beacon barter chart shrine jettison pearl'.split(' '),
};

test.each([
  [ticTacToe, {}],
  [pig, { goal: 20 }],
  [goofspiel, { players: 3, cards: 4 }],
  [deckBuilder, CARDS],
])('a game of $name with undone moves is the game without them, and its record is only added to', (game, setup) => {
  let undone = 0;
  fc.assert(
    fc.property(
      fc.nat().map(String),
      fc.array(fc.constantFrom('try', 'try', 'undo', 'undo', 'load'), { minLength: 20, maxLength: 40 }),
      (seed, actions) => {
        let { recording, append: text } = unwrap(begin(game, { seed, setup }));
        const kept = [];
        for (const action of actions) {
          const seat = kept.at(-1)?.seat ?? 0;
          if (action === 'load') recording = unwrap(load(game, text));
          if (action === 'load' || recording.match.next.kind === 'over') continue;
          const move = action === 'try' ? askBot(recording, 'random') : undefined;
          const progress = move ? play(recording, move) : undo(recording, seat);
          expect(progress._tag === 'Right').toBe(Boolean(move) || viewFor(recording, seat).canUndo);
          if (progress._tag === 'Left') continue;
          if (move) kept.push(move);
          else undone += Number(Boolean(kept.pop()));
          [recording, text] = [progress.right.recording, text + progress.right.append];
        }
        const straight = after(game, { seed, setup }, ...kept.map(({ seat, decision }) => [seat, decision]));
        expect(save(recording).slice(0, text.length)).toBe(text);
        expect(unwrap(load(game, text)).match.state).toEqual(straight.match.state);
        expect(viewFor(unwrap(load(game, text)), 0)).toEqual(viewFor(recording, 0));
        expect(replayAll(game, text)).toEqual(replayAll(game, save(straight)));
        const [one, other] = [recording, straight].map((from) => save(playOn({ recording: from }).recording));
        expect([verify(game, one).status, diff(game, one, other).same]).toEqual(['ok', true]);
        expect(migrate({ ...game, version: 2, previous: [game] }, one).status).toBe('migrated');
      },
    ),
    { numRuns: 6 },
  );
  expect(undone).toBeGreaterThan(0);
});

test.each([
  ['at the start', after(counter(), {}), 0, /nobody has decided/],
  ['after the end', after(counter(), {}, [0, 2], [0, 2], [0, 2]), 0, /the game is over/],
  ['after a roll', after(pig, {}, [0, 'roll']), 0, /chance has been drawn/],
  ['of another seat', after(goofspiel, {}, [1, 1]), 0, /last decision is that of seat 1/],
  [
    'after a look at the deck',
    after(deckBuilder, { setup: { deck: Array(9).fill('chart') } }, [0, { play: 'chart' }]),
    0,
    /"undoable"/,
  ],
])('an undo %s is refused with its cause', (_when, recording, seat, message) => {
  expect(formatProblem(problemOf(undo(recording, seat)))).toMatch(message);
  expect(viewFor(recording, seat).canUndo).toBe(false);
});

test('a move that was meant for the position before an undo is refused, even when that step comes again', () => {
  const recording = after(counter(), {}, [0, 1]);
  const { step, undos } = viewFor(recording, 0);
  const late = { seat: 0, decision: 1, step: step + 1, undos };
  const back = unwrap(undo(recording, 0)).recording;
  const other = unwrap(play(back, { seat: 0, decision: 2 })).recording;
  for (const now of [back, other, unwrap(load(counter(), save(other)))])
    expect(problemOf(play(now, late)).kind).toBe('undone');
});

test('stepsFor tells a seat what a replay for that seat does', () => {
  const calls = [unwrap(begin(deckBuilder, { seed: 's', setup: CARDS }))];
  let { recording } = calls[0];
  while (recording.match.next.kind !== 'over') {
    calls.push(unwrap(play(recording, askBot(recording))));
    ({ recording } = calls.at(-1));
  }
  for (const seat of [0, 1, null])
    expect(calls.flatMap((progress) => stepsFor(progress, seat))).toEqual(
      replayAll(deckBuilder, save(recording), { seat }).map(({ view: _view, ...told }) => told),
    );
  expect(() => viewFor(recording, undefined)).toThrow(/a seat is a number, or null/);
});

test('a record that was saved, and then appended to, repeats digests and verifies', () => {
  const begun = unwrap(begin(counter(), { seed: 's' }));
  const loaded = unwrap(load(counter(), `${begun.append}{"decision":2}\n`));
  expect(verify(counter(), save(loaded) + playOn({ recording: loaded }).append)).toMatchObject({
    status: 'ok',
    finished: true,
  });
});
