import fc from 'fast-check';
import { begin, formatProblem, load, migrate, play, replay, save, undo, verify, viewFor } from 'turnlog';
import { assertReplays } from 'turnlog/testing';
import { describe, expect, test } from 'vitest';
import pig from '../../../docs/examples/pig.js';
import { counter } from '../../support/games.js';
import { jsonLines, playOn, playOut, problemOf, toText, unwrap } from '../../support/play.js';

const withBonus = {
  ...pig,
  evolve: { ...pig.evolve, held: (draft, event) => pig.evolve.held(draft, { ...event, points: event.points + 5 }) },
};

/** What a server has after these decisions, if it stores only the appends and loads them for each move. */
function stored(game, options, decisions) {
  let text = unwrap(begin(game, options)).append;
  for (const decision of decisions) {
    const recording = unwrap(load(game, text));
    text += unwrap(play(recording, { seat: viewFor(recording, null).waitingFor[0], decision })).append;
  }
  return text;
}

const banked = stored(pig, { draws: [6, 6, 5, 4, 2, 3] }, ['roll', 'roll', 'roll', 'roll', 'hold', 'roll']);
const statesDigested = (text) => jsonLines(text).flatMap(({ through, stateDigest }) => (stateDigest ? [through] : []));
const withoutStateDigests = (text) => text.replaceAll(/,"stateDigest":"[\w-]{4}"/g, '');

describe('a record made only of appends', () => {
  test('has a digest of every step and state', () => {
    expect([verify(pig, banked).status, statesDigested(banked)]).toEqual(['ok', [0, 1, 2, 3, 4, 5, 6]]);
  });

  test('is refused once a rule gives other events', () => {
    const decide = (state, decision, context) => pig.decide({ ...state, pot: state.pot + 1 }, decision, context);
    expect(problemOf(load({ ...pig, decide }, banked))).toMatchObject({ kind: 'diverged', step: 5 });
  });

  const large = counter({
    initial: () => ({ total: 0, map: 'x'.repeat(9000) }),
    next: () => ({ kind: 'choice', seat: 0, legal: [1, 2] }),
  });

  test('has the digest of a large state only now and then, and save adds the last', () => {
    const text = stored(large, { seed: 's' }, Array(12).fill(1));
    expect([verify(large, text).status, statesDigested(text)]).toEqual(['ok', [0, 5, 10]]);
    expect(statesDigested(save(unwrap(load(large, text))))).toEqual([0, 5, 10, 12]);
  });

  test('is the same whenever the game is loaded, and whatever else is done with its recordings', () => {
    const action = fc.record({ decision: fc.constantFrom(1, 2, 'undo'), reload: fc.boolean() });
    const act = (recording, decision) =>
      decision === 'undo' ? undo(recording, 0) : play(recording, { seat: 0, decision });
    fc.assert(
      fc.property(fc.array(action, { maxLength: 20, size: 'max' }), (actions) => {
        let { recording, append: text } = unwrap(begin(large, { seed: 's' }));
        let other = recording;
        for (const { decision, reload } of actions) {
          if (decision === 'undo' && !viewFor(recording, 0).canUndo) continue;
          if (reload) other = unwrap(load(large, text));
          save(unwrap(play(other, { seat: 0, decision: 1 })).recording);
          const [progress, same] = [unwrap(act(recording, decision)), unwrap(act(other, decision))];
          expect(same.append).toBe(progress.append);
          text += progress.append;
          recording = progress.recording;
          other = same.recording;
        }
        expect(verify(large, text).status).toBe('ok');
      }),
      { numRuns: 25 },
    );
  });
});

describe('a record whose events agree and whose state does not', () => {
  test('has a status of its own', () => {
    expect(verify(withBonus, banked)).toMatchObject({ status: 'stateChanged', step: 5, steps: 6, finished: false });
    expect(verify({ ...pig, initial: (setup) => ({ ...pig.initial(setup), more: 1 }) }, banked).step).toBe(0);
  });

  test('is told to its end by replay, which then says so', () => {
    expect([...replay(withBonus, banked)].slice(-2)).toMatchObject([
      { right: { step: 6, state: { scores: [26, 0] } } },
      { left: { kind: 'stateChanged', step: 5 } },
    ]);
  });

  test('is refused by load and assertReplays, which name migrate', () => {
    expect(formatProblem(problemOf(load(withBonus, banked)))).toMatch(/^step 5: the events .* "migrate"/);
    expect(() => assertReplays(withBonus, banked)).toThrow(/^stateChanged: .* "migrate"/);
  });

  test('gets new digests of the state from migrate, and nothing else', () => {
    const held = unwrap(play(unwrap(load(pig, banked)), { seat: 1, decision: 'hold' }));
    const old = `${banked}{ "note": "mine" }\n${held.append}${unwrap(undo(held.recording, 1)).append}`;
    const { status, text, positionChanged } = migrate(withBonus, old);
    expect([status, positionChanged, withoutStateDigests(text)]).toEqual(['migrated', [''], withoutStateDigests(old)]);
    expect(unwrap(load(withBonus, text)).match.state.scores).toEqual([26, 0]);
    expect(migrate(withBonus, old, { strict: true }).status).toBe('otherPosition');
  });

  test('stays under its own version, unless it is moved from now on', () => {
    const newer = { ...pig, version: 2, previous: [withBonus] };
    const { text, warning } = migrate(newer, banked);
    expect([withoutStateDigests(text), verify(newer, text).status]).toEqual([withoutStateDigests(banked), 'ok']);
    expect(warning).toContain('still under version 1');
    const moved = migrate(newer, banked, { fromNow: true });
    expect([unwrap(load(newer, moved.text)).game.version, moved.positionChanged]).toEqual([2, ['']]);
  });

  test('opens if it has no digest of a state', () => {
    const old = withoutStateDigests(banked);
    expect(save(unwrap(load(withBonus, old)))).toBe(old);
  });
});

describe('a failed record whose mend changes the state', () => {
  const faulty = { ...withBonus, decide: () => [][0].name };
  const before = unwrap(load(faulty, stored(faulty, { seed: 's' }, [])));
  const { record } = problemOf(play(before, { seat: 0, decision: 'roll' }));
  const mended = { ...pig, initial: (setup) => ({ ...pig.initial(setup), mended: true }) };

  test('plays', () => {
    expect(verify(mended, record)).toMatchObject({
      status: 'unchecked',
      uncheckedSteps: 1,
      onceBroke: 'No rule throws',
    });
  });

  test.each([{}, { to: 0 }])('can be played on from %j, and is checked from there', (limits) => {
    const text = save(playOn({ recording: unwrap(load(mended, record, limits)) }, 6).recording);
    expect([verify(mended, text).status, verify(pig, text).status]).toEqual(['ok', 'stateChanged']);
  });
});

describe('an append', () => {
  const text = save(playOut(pig, { seed: 's', maxSteps: 6 }).recording);
  const roll = (recording) => unwrap(play(recording, { seat: recording.match.next.seat, decision: 'roll' }));

  test('never damages the text that was loaded, wherever that was cut or left', () => {
    const cut = fc.integer({ min: text.indexOf('\n'), max: text.length });
    fc.assert(
      fc.property(cut, fc.option(fc.nat(6), { nil: undefined, freq: 2 }), (length, to) => {
        const old = text.slice(0, length);
        const { steps, tornLine } = verify(pig, old);
        fc.pre((to ?? 0) <= steps);
        const progress = roll(roll(unwrap(load(pig, old, { to }))).recording);
        const expected = { status: 'ok', steps: (to ?? steps) + 2 };
        expect(verify(pig, save(progress.recording))).toMatchObject(expected);
        if (tornLine || (to ?? steps) < steps) {
          expect(() => progress.append).toThrow('Store save(recording) in its place, and load that.');
        } else {
          const first = roll(unwrap(load(pig, old, { to })));
          expect(verify(pig, old + first.append + progress.append)).toMatchObject(expected);
        }
      }),
      {
        examples: [
          [text.length, 6],
          [text.length, undefined],
          [text.length - 1, undefined],
        ],
      },
    );
  });

  test('is not given for an undo after a torn line either', () => {
    const torn = `${stored(counter(), { seed: 's' }, [1])}{"st`;
    expect(() => unwrap(undo(unwrap(load(counter(), torn)), 0)).append).toThrow('torn last line');
  });
});

test('an undo that is repeated or late is refused', () => {
  const recording = unwrap(load(counter(), stored(counter(), { seed: 's' }, [1, 1])));
  const seen = viewFor(recording, 0);
  const meantFor = { step: seen.step + 1, undos: seen.undos };
  const undone = unwrap(undo(recording, 0, meantFor)).recording;
  const movedAgain = unwrap(play(undone, { seat: 0, decision: 2 })).recording;
  const movedOn = unwrap(play(recording, { seat: 0, decision: 1 })).recording;
  expect(undone.match.state.total).toBe(1);
  expect([undone, movedAgain, movedOn].map((now) => problemOf(undo(now, 0, meantFor)).kind)).toEqual([
    'undone',
    'undone',
    'wrongStep',
  ]);
});

test('a record with 50,000 changes of version plays', () => {
  const start = stored(counter(), { seed: 's' }, [1]).replace('"turnlog":1', '"turnlog":2');
  const change = toText([
    { newVersion: 1, after: 1 },
    { ...jsonLines(start).at(-1), digests: '' },
  ]);
  expect(verify(counter(), start + change.repeat(50_000))).toMatchObject({ status: 'ok', steps: 1 });
});

describe('a position between two digests of the state', () => {
  const game = counter();
  const moves = [1, 1, 1, 1];
  const text = stored(game, { seed: 's' }, moves).replaceAll(/("through":[123],.*),"stateDigest":"[\w-]{4}"/g, '$1');
  const added = (extra) => ({
    ...game,
    evolve: { added: (draft, { by }) => void Object.assign(draft, { total: draft.total + by }, extra) },
  });

  test.each([1, 2, 3])('is refused at step %i if the next one differs', (to) => {
    expect(statesDigested(text)).toEqual([0, 4]);
    expect(unwrap(load(game, text, { to })).match.state).toEqual({ total: to });
    expect(problemOf(load(added({ more: 1 }), text, { to }))).toEqual({ kind: 'stateChanged', step: 4 });
  });

  test('opens at a digest that agrees, and in front of a step that differs', () => {
    const decide = ({ total }, by, { emit }) => emit({ type: 'added', by: total === 2 ? 2 : by });
    expect(unwrap(load(added({ more: 1 }), text, { to: 0 })).match.state).toEqual({ total: 0 });
    expect(unwrap(load({ ...game, decide }, text, { to: 2 })).match.state).toEqual({ total: 2 });
  });
});

test.each([new Map(), new Set()])('a %o in the state is called not plain JSON, with its path', (seen) => {
  const game = counter({
    initial: () => ({ total: 0, deep: { seen } }),
    evolve: { added: (draft) => void (draft.total += draft.deep.seen.size) },
  });
  const problem = problemOf(play(unwrap(begin(game, { seed: 's' })).recording, { seat: 0, decision: 1 }));
  expect(formatProblem(problem)).toMatch(/^step 1: "Plain JSON" is broken: state.deep.seen is not plain JSON/);
});
