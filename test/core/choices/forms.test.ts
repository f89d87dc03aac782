import fc from 'fast-check';
import {
  begin,
  check,
  explore,
  formatProblem,
  oneOf,
  ordered,
  play,
  range,
  sample,
  save,
  simulate,
  some,
} from 'turnlog';
import { start, step, verify } from 'turnlog';
import { given } from 'turnlog/testing';
import { expect, test } from 'vitest';
import { counter } from '../../support/games.js';
import { playOut, problemOf, unwrap } from '../../support/play.js';

/** One choice, whose answer is kept. */
const asking = (choice, parts = {}) =>
  counter({
    initial: () => ({ answers: [] }),
    next: ({ answers }) =>
      answers.length > 0 ? { kind: 'over', winners: [] } : { kind: 'choice', seat: 0, ...choice },
    decide: (_state, answer, { emit }) => void emit({ type: 'answered', answer }),
    evolve: { answered: (draft, { answer }) => void draft.answers.push(answer) },
    ...parts,
  });

const answer = (game, decision) => step(game, unwrap(start(game)), { seat: 0, decision });
const SIXTY = Array.from({ length: 60 }, (_, card) => `card ${card}`);

test('a choice of forms alone has an empty list of legal decisions, and no form that nothing can fill', () => {
  const game = asking({ forms: [range(3, 2), oneOf([]), some(['a'], 2), range(1, 2)], prompt: 'How many?' });
  expect(unwrap(start(game)).next).toEqual({
    kind: 'choice',
    seat: 0,
    legal: [],
    forms: [range(1, 2)],
    prompt: 'How many?',
  });
});

test('the record has a subset in one order, and an ordered list as it was given', () => {
  const game = asking({ forms: [{ keep: some(['b', 'a', 'b'], 2), stack: ordered([1, 2], 2) }] });
  const decision = { stack: [2, 1], keep: ['a', 'b'] };
  const { recording } = unwrap(play(unwrap(begin(game, { seed: 's' })).recording, { seat: 0, decision }));
  expect(save(recording)).toContain('"decision":{"keep":["b","a"],"stack":[2,1]}');
  expect(verify(game, save(recording)).status).toBe('ok');
});

test.each([
  [{ raise: 11 }, /raise.* must be a whole number from 2 to 10/],
  [{ raise: 2.5 }, /raise.* must be a whole number/],
  [{ raise: '3' }, /raise.* must be a whole number/],
  [{ trade: [['a', 'a'], 'x'] }, /trade.*0.* has "a" too often/],
  [{ trade: [['c'], 'x'] }, /has "c", which is not on offer/],
  [{ trade: [[], 'x'] }, /must be a list of 1 to 2 of/],
  [{ trade: [['a'], 'z'] }, /trade.*1.* must be one of "x"/],
  [{ raise: 3, more: 1 }, /"raise":<a whole number from 2 to 10>.*"fold"/],
])('%j is refused with its cause', (decision, message) => {
  const game = asking({
    legal: ['fold'],
    forms: [{ raise: range(2, 10) }, { trade: [some(['a', 'b'], 1, 2), oneOf(['x', 'y'])] }],
  });
  expect(formatProblem(problemOf(answer(game, decision)))).toMatch(message);
});

test.each([
  [range(3, 2), /no legal decision, and nothing can fill the form <a whole number from 3 to 2>/],
  [range(0, 0.5), /range\(…\) cannot go from 0 to 0.5/],
  [range(0, Infinity), /needs whole numbers/],
])('the only form %j is a fault of the game', (form, message) => {
  expect(formatProblem(problemOf(begin(asking({ forms: [form] }), { seed: 's' })))).toMatch(message);
});

const items = fc.array(fc.constantFrom('a', 'b', 'c', { card: 1 }), { minLength: 1, maxLength: 4 });
const blanks = fc.oneof(
  fc.tuple(fc.integer({ min: -2, max: 2 }), fc.nat(3)).map(([min, more]) => range(min, min + more)),
  items.map(oneOf),
  fc
    .tuple(fc.constantFrom(some, ordered), items, fc.nat(1), fc.nat(3))
    .map(([list, of, min, more]) => list(of, min, min + more)),
);

/** The different answers to a blank, by trying every arrangement. */
function countAnswers({ $blank, items: of, min, max }) {
  if ($blank === 'range') return max - min + 1;
  const texts = of.map((item) => JSON.stringify(item));
  if ($blank === 'oneOf') return new Set(texts).size;
  const lists = (rest) => [
    [],
    ...rest.flatMap((item, at) => lists(rest.toSpliced(at, 1)).map((list) => [item, ...list])),
  ];
  const fitting = lists(texts).filter(({ length }) => length >= min && length <= max);
  return new Set(fitting.map((list) => String($blank === 'some' ? list.toSorted((a, b) => a.localeCompare(b)) : list)))
    .size;
}

test('explore tries each answer to a form once, and whatever is sampled is accepted as it is', () => {
  fc.assert(
    fc.property(blanks, blanks, fc.infiniteStream(fc.nat()), (one, other, numbers) => {
      const choice = { forms: [{ one, others: [other, 'fixed'] }] };
      const game = asking(choice);
      expect(explore(game).pathsByDepth).toEqual([1, countAnswers(one) * countAnswers(other)]);
      const decision = sample(choice, (min, max) => min + (numbers.next().value % (max - min + 1)));
      expect(unwrap(answer(game, decision)).match.state.answers).toEqual([decision]);
    }),
    { numRuns: 40 },
  );
});

test.each([range(0, 10 ** 9), range(-(2 ** 51), 2 ** 51), some(SIXTY, 0, 60), ordered(SIXTY, 12)])(
  'a huge $$blank is played, checked and simulated, and explore says that it stops there',
  (form) => {
    const game = asking({ forms: [form] });
    expect(verify(game, playOut(game, { seed: 's' }).append).status).toBe('ok');
    expect(check(game, { runs: 20 }).ok).toBe(true);
    expect(simulate(game, { games: 20 })).toMatchObject({ noWinner: 20, failed: 0 });
    expect(explore(game, { maxStates: 100 }).complete).toBe(false);
  },
);

test.each([
  [range(0, 10 ** 9), (bid) => bid < 10 ** 9, 10 ** 9],
  [range(0, 10 ** 9), (bid) => bid < 777_777, 777_777],
  [some(SIXTY, 0, 60), (cards) => !cards.includes('card 7') || !cards.includes('card 41'), ['card 7', 'card 41']],
])('check finds the smallest answer that breaks a law (%#)', (form, holds, smallest) => {
  const game = asking({ forms: [form] }, { invariants: { holds: ({ answers }) => answers.every(holds) } });
  expect(check(game, { runs: 40 }).failures[0].record).toContain(`"decision":${JSON.stringify(smallest)}`);
});

test('given takes a form as its value, as JSON, or as the items of a blank', () => {
  const game = asking({ forms: [some(['Ace', 'King'], 0, 2), { bid: range(0, 9) }] });
  const answers = [['King', 'Ace'], 'king, ace', 'none', '{"bid": 3}'].map(
    (typed) => given(game).when(typed).state.answers[0],
  );
  expect(answers).toEqual([['Ace', 'King'], ['Ace', 'King'], [], { bid: 3 }]);
});

test('a bot is given the forms and the prompt, and one that returns a promise is told where it can play', () => {
  const bots = { default: (_view, _legal, { forms, prompt }) => forms[0].max - prompt.length, later: async () => 1 };
  const game = asking({ forms: [range(0, 9)], prompt: 'Bid' }, { bots });
  expect(playOut(game, { seed: 's' }).recording.match.state.answers).toEqual([6]);
  expect(simulate(game, { games: 1, bots: { 0: 'later' } }).failures[0].message).toMatch(
    /promise.*play, resume and serve/,
  );
});
