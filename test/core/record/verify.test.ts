import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { begin, load, play, save, verify } from 'turnlog';
import monopoly, { example } from 'turnlog/games/monopoly';
import { assertReplays } from 'turnlog/testing';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { counter } from '../../support/games.js';
import { jsonLines, playOn, playOut, problemOf, projectFile, toText, unwrap } from '../../support/play.js';

const { steps } = playOut(monopoly, { setup: example, seed: '42' });
const text = projectFile('logs/monopoly/example.jsonl');
const withoutStateDigests = (record) => record.replaceAll(/,"stateDigest":"[\w-]{4}"/g, '');
const withoutCheckpoints = (record) => record.replaceAll(/^\{"through.*\n/gm, '');

function edited(edit, original = text) {
  const lines = jsonLines(original);
  edit(lines);
  return toText(lines);
}

test('the example has the lines and the digests of the record that is kept', () => {
  const played = save(playOut(monopoly, { setup: example, seed: '42' }).recording);
  const checkpoints = jsonLines(played).filter((line) => 'through' in line);
  const digests = checkpoints.map((line) => line.digests).join('');
  expect(withoutStateDigests(withoutCheckpoints(played) + toText([{ ...checkpoints.at(-1), digests }]))).toBe(text);
});

test.each(readdirSync('logs/monopoly'))('logs/monopoly/%s replays', (file) => {
  expect(() => assertReplays(monopoly, projectFile(`logs/monopoly/${file}`))).not.toThrow();
});

describe('a change is noticed', () => {
  test('a changed rent, at the first step that pays it', () => {
    const paid = steps.find(({ events }) => events.some(({ type }) => type === 'paidRent'));
    const { tile } = paid.events.find(({ type }) => type === 'moved');
    expect(
      verify(
        monopoly,
        edited(([header]) => header.setup.tiles[tile].rent++),
      ),
    ).toMatchObject({ status: 'diverged', step: paid.step, outcome: 'same' });
  });

  test('a header that changes no step, at step 0', () => {
    expect(
      verify(
        monopoly,
        edited(([header]) => (header.setup.tiles[0].name = 'Go')),
      ),
    ).toMatchObject({ status: 'diverged', step: 0 });
  });

  test('a header that changes a step only after the first checkpoint, at that step', () => {
    const setup = { tiles: [{ kind: 'plain', name: 'A' }], players: example.players, maxTurns: 5000 };
    const long = save(playOut(monopoly, { setup, seed: 's' }).recording);
    expect(jsonLines(long).map(({ through }) => through)).toEqual([undefined, 4096, 5000]);
    expect(
      verify(
        monopoly,
        edited(([header]) => (header.setup.maxTurns = 4500), long),
      ),
    ).toMatchObject({ step: 4500, outcome: 'same' });
  });

  test.each([
    ['an illegal decision', (lines) => (lines[2].decision = 'sell'), { step: 4, outcome: 'stuck' }],
    ['another decision', (lines) => (lines[2].decision = 'pass'), { step: 4 }],
    ['another seat', (lines) => (lines[2].seat = 0), { step: 4, outcome: 'stuck' }],
    ['another step', (lines) => (lines[2].step = 5), { step: 4, outcome: 'same' }],
    ['a lost decision', (lines) => lines.splice(-2, 1), { step: 57, outcome: 'stuck' }],
    ['a decision after the end', (lines) => lines.push({ decision: 'buy' }), { step: 97 }],
    ['another outcome', (lines) => (lines.at(-1).outcome.winners = [0]), { step: 96, outcome: 'other' }],
  ])('%s', (_name, edit, verdict) => {
    expect(verify(monopoly, edited(edit))).toMatchObject({ status: 'diverged', ...verdict });
  });

  test('no record with one changed character in its header or a decision is ok', () => {
    const end = text.indexOf('{"through"');
    fc.assert(
      fc.property(fc.nat(end - 1), fc.constantFrom(...'0123456789abc'.split('')), (at, char) => {
        const damaged = text.slice(0, at) + char + text.slice(at + 1);
        // A decision's step and seat may be left out, so misspelling their keys loses nothing.
        fc.pre(
          damaged !== text && ['"step"', '"seat"'].every((key) => damaged.split(key).length === text.split(key).length),
        );
        expect(verify(monopoly, damaged).status).toBeOneOf(['diverged', 'unreadable']);
      }),
      { numRuns: 400 },
    );
  });
});

describe('reading', () => {
  test.each([
    ['CRLF', text.replaceAll('\n', '\r\n')],
    ['CR', text.replaceAll('\n', '\r')],
    ['a byte-order mark, blank lines and no last line end', `\uFEFF\n${text.replaceAll('\n', '\n \n').trimEnd()}`],
    [
      'unknown lines and fields',
      edited((lines) => lines.push({ note: 'hi' }) && lines.forEach((line) => (line.by = 'me'))),
    ],
    ['another key order', toText(jsonLines(text).map((line) => Object.fromEntries(Object.entries(line).reverse())))],
  ])('%s make no difference', (_name, variant) => {
    expect(verify(monopoly, variant).status).toBe('ok');
  });

  test('a record written by hand plays, unchecked, and gains digests when it is saved', () => {
    const byHand = toText([
      jsonLines(text)[0],
      ...steps.filter((step) => step.decision).map(({ decision }) => ({ decision })),
      { note: 'kept' },
    ]);
    expect(verify(monopoly, byHand)).toMatchObject({ status: 'unchecked', steps: 96, finished: true });
    expect(withoutStateDigests(save(unwrap(load(monopoly, byHand))))).toBe(
      `${byHand}${text.slice(text.indexOf('{"through"'))}`,
    );
  });

  test('a record cut anywhere after its header opens, and plays on to the same end', () => {
    fc.assert(
      fc.property(fc.integer({ min: text.indexOf('\n'), max: text.length }), (length) => {
        const mended = save(unwrap(load(monopoly, text.slice(0, length))));
        const ended = mended + playOn({ recording: unwrap(load(monopoly, mended)) }).append;
        expect(withoutCheckpoints(ended)).toBe(withoutCheckpoints(text));
        expect(verify(monopoly, ended)).toMatchObject({ status: 'ok', steps: 96 });
      }),
    );
  });

  test.each([
    ['', 'it is empty'],
    ['name,score\n', 'line 1: not a turnlog record'],
    [text.replace('"turnlog":1', '"turnlog":4'), 'format 4'],
    [text.replace('"version":1', '"version":9'), 'needs version 9 of monopoly'],
    [text.replace('monopoly', 'chess'), 'unknown game "chess"'],
    [text.replace('"42"', '42'), '"seed" must be a string'],
    [text.replace('"pass"}', '"pass"'), 'line 2: this line is not JSON'],
    [text.replace('"pass"', `${'['.repeat(101)}${']'.repeat(101)}`), 'line 2: this line is nested deeper than 100'],
    [text.replace('"through":96', '"through":95'), 'line 9: this checkpoint must hold the digests of steps 1 to 95'],
    [text + text, 'line 10: a second header'],
  ])('an unreadable record names its cause (%#)', (bad, cause) => {
    expect(verify(monopoly, bad)).toMatchObject({ status: 'unreadable', message: expect.stringContaining(cause) });
  });

  test('a header that asks for endless play is refused', () => {
    const endless = counter({ next: () => ({ kind: 'auto' }), advance() {} });
    const header = '{"turnlog":1,"game":"counter","version":1,"seed":"s"}\n{"step":1000000000000,"decision":1}';
    expect(verify(endless, header, { maxSteps: 100 })).toMatchObject({
      status: 'unreadable',
      message: expect.stringContaining('for more than 100 steps past the record'),
    });
  });
});

describe('rules that change', () => {
  const halfWay = save(playOut(counter(), { seed: 's', maxSteps: 2 }).recording);

  test('a record of a previous version verifies and resumes under its own rules', () => {
    const newer = counter({
      version: 2,
      decide: (_state, by, { emit }) => emit({ type: 'added', by: by * 2 }),
      previous: [counter()],
    });
    const resumed = save(playOn({ recording: unwrap(load(newer, halfWay)) }).recording);
    expect([newer, counter()].map((game) => verify(game, resumed))).toMatchObject([
      { status: 'ok', finished: true },
      { status: 'ok' },
    ]);
  });

  test('a new default in the schema breaks nothing', () => {
    expect(verify(counter({ setup: z.object({ goal: z.number().default(5) }) }), halfWay).status).toBe('ok');
  });

  test('a rule that throws leaves a record that fails until the rule is mended', () => {
    const faulty = counter({
      evolve: { added: (draft, { by }) => (draft.total += by === 2 ? draft.nothing.here : by) },
    });
    const one = unwrap(play(unwrap(begin(faulty, { seed: 's' })).recording, { seat: 0, decision: 1 }));
    const { record } = problemOf(play(one.recording, { seat: 0, decision: 2 }));
    expect(jsonLines(record).slice(-2)).toEqual([
      { step: 2, seat: 0, decision: 2 },
      { failed: { step: 2, law: 'No rule throws', cause: expect.stringContaining('TypeError') } },
    ]);
    expect(verify(faulty, record)).toMatchObject({ status: 'failed', step: 2, law: 'No rule throws' });
    expect(verify(counter(), record).status).toBe('unchecked');
    expect(verify(counter(), save(playOn({ recording: unwrap(load(counter(), record)) }).recording)).status).toBe('ok');
  });

  test('nobody is asked to choose from nothing', () => {
    const stuck = counter({ next: ({ total }) => ({ kind: 'choice', seat: 0, legal: total ? [] : [1] }) });
    const { record } = problemOf(play(unwrap(begin(stuck, { seed: 's' })).recording, { seat: 0, decision: 1 }));
    expect(verify(stuck, record)).toMatchObject({ status: 'failed', step: 1, law: 'No dead end' });
  });
});

test.each([
  ['', '{"Decision":1}', 'f:2: "Decision" is not known, and is skipped. Did you mean "decision"?'],
  ['', '{"step":1,"decison":1}', 'f:2: "decison" is not known, and is skipped. Did you mean "decision"?'],
  ['', '{"draw":[1]}', 'f:2: "draw" is not known, and is skipped. Did you mean "draws"?'],
  ['', '{"decisoin":1}', 'f:2: "decisoin" is not known, and is skipped. Did you mean "decision"?'],
  ['', '{"undonStep":1}', 'f:2: "undonStep" is not known, and is skipped. Did you mean "undoneStep"?'],
  ['', '{"undonestep":1}', 'f:2: "undonestep" is not known, and is skipped. Did you mean "undoneStep"?'],
  ['', '{"newVerson":2,"after":0}', 'f:2: "newVerson" is not known, and is skipped. Did you mean "newVersion"?'],
  ['', '{"draws":[],"dropDraw":1}', 'f:2: "dropDraw" is not known, and is skipped. Did you mean "dropDraws"?'],
  ['', '{"Seat":0,"decision":1}', 'f:2: "Seat" is not known, and is skipped. Did you mean "seat"?'],
  ['', '{"revision":3}', undefined],
  [',"Setup":{}', '', 'f:1: "Setup" is not known, and is skipped. Did you mean "setup"?'],
  [',"seed":"1","speed":2', '{"note":"a fine game"}', undefined],
])('a key that looks like a known one is skipped with a warning: %s%s', (field, line, warning) => {
  const verdict = verify(counter(), `{"turnlog":1,"game":"counter","version":1${field}}\n${line}\n`, { file: 'f' });
  expect([verdict.status, verdict.warning]).toEqual(['unchecked', warning]);
});

test('what no line could hold is refused, not thrown', () => {
  expect(problemOf(begin(counter(), { seed: 'x'.repeat(1e7) })).cause).toContain('too long');
  const decision = 'x'.repeat(1e7);
  const wordy = counter({ next: () => ({ kind: 'choice', seat: 0, legal: [decision] }), decide() {} });
  expect(problemOf(play(unwrap(begin(wordy)).recording, { seat: 0, decision }))).toMatchObject({
    kind: 'badInput',
    step: 1,
  });
});
