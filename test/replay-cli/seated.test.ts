// A record keeps who plays, and never makes a bot's seat a person's.
import { load, migrate, play, save, undo, verify } from 'turnlog';
import { expect, test } from 'vitest';
import { sandbox } from '../support/cli.js';
import { jsonLines, unwrap } from '../support/play.js';

const RULES = `{
  name: 'relay',
  version: 1,
  seats: () => [{ name: 'Ann' }, { name: 'Bob' }],
  initial: () => ({ said: [] }),
  next: ({ said }) => (said.length >= 8 ? { kind: 'over', winners: [] } : { kind: 'choice', seat: said.length % 2, legal: ['a', 'b', 'c'] }),
  decide: (state, word, { emit }) => void emit({ type: 'said', word }),
  evolve: { said: (draft, { word }) => void draft.said.push(word) },
  bots: { bee: () => 'b' },
}`;
const { default: relay } = await import(`data:text/javascript,export default ${encodeURIComponent(RULES)}`);

async function begun(flags) {
  const box = sandbox({
    'relay.mjs': `export default ${RULES};`,
    'no-bots.mjs': `export default { ...${RULES}, bots: {} };`,
    'bots/sea.mjs': `console.error('loaded'); export default () => 'c';`,
  });
  expect((await box.run(`play ./relay.mjs --seed 1 --out a.jsonl ${flags}`, 'a\n')).status).toBe(0);
  return box;
}
const resume = (box, flags, input = 'a\n') => box.run(`resume a.jsonl --game ./relay.mjs ${flags}`.trim(), input);
const said = (box, file = 'a.jsonl') => unwrap(load(relay, box.read(file))).match.state.said.join('');
const notes = (text) => jsonLines(text).flatMap(({ seated }) => seated ?? []);

test('a bot keeps its seat on resume and in a branch, until a person takes it back', async () => {
  const box = await begun('--bot 1=bee');
  await resume(box, '');
  expect([said(box), notes(box.read('a.jsonl'))]).toEqual(['abab', [{ 1: 'bee' }]]);
  await resume(box, '--at 0 --out b.jsonl', 'c\n');
  expect(said(box, 'b.jsonl')).toBe('cb');
  await resume(box, '--bot 1=person');
  await resume(box, '', 'c\n');
  expect([said(box), notes(box.read('a.jsonl'))]).toEqual(['ababac', [{ 1: 'bee' }, { 1: null }]]);
  expect([jsonLines(box.read('a.jsonl'))[0].turnlog, verify(relay, box.read('a.jsonl')).status]).toEqual([1, 'ok']);
});

test('--auto is not noted, and leaves a seat that --bot gives to a person', async () => {
  const box = await begun('--auto --bot 0=person');
  expect([said(box).length, notes(box.read('a.jsonl'))]).toEqual([2, [{ 0: null }]]);
});

test("a bot's module is asked for again, and is not loaded until it is named", async () => {
  const box = await begun('--bot 1=./bots/sea.mjs');
  const before = box.read('a.jsonl');
  expect(notes(before)).toEqual([{ 1: { module: 'sea.mjs' } }]);
  for (const flags of ['', '--auto']) {
    const { status, stderr } = await resume(box, flags);
    expect([status, box.read('a.jsonl')]).toEqual([2, before]);
    expect(stderr).toMatch(/Bob \(seat 1\) is played by the bot of "sea.mjs".*--bot 1=BOT or --bot 1=person/);
  }
  await resume(box, '--bot 1=./bots/sea.mjs');
  expect(said(box)).toBe('acac');
});

test.each(['"./bots/sea.mjs"', '{"module":"./bots/sea.mjs"}', '7', '""', 'false'])(
  'a record that seats %s opens, loads nothing, and asks',
  async (player) => {
    const box = sandbox({
      'relay.mjs': `export default ${RULES};`,
      'bots/sea.mjs': `console.error('loaded'); export default () => 'c';`,
      'a.jsonl': `{"turnlog":1,"game":"relay","version":1}\n{"seated":{"1":${player}}}\n{"decision":"a"}\n`,
    });
    const { status, stderr } = await resume(box, '');
    expect([said(box), status, stderr.includes('loaded')]).toEqual(['a', 2, false]);
    expect(stderr).toContain('--bot 1=person');
  },
);

test('a bot that the rules no longer have is asked for again', async () => {
  const box = await begun('--bot 1=bee');
  const { stderr } = await box.run('resume a.jsonl --game ./no-bots.mjs', 'a\na\n');
  expect(stderr).toContain('the bot "bee", which these rules do not have');
  expect(said(box)).toBe('ab');
});

test('an undo and both kinds of migration keep the note', async () => {
  const text = (await begun('--bot 1=bee')).read('a.jsonl');
  const moved = unwrap(play(unwrap(load(relay, text)), { seat: 0, decision: 'a' })).recording;
  const newer = { ...relay, version: 2, previous: [relay] };
  const texts = [
    save(unwrap(undo(moved, 0)).recording),
    migrate(newer, text).text,
    migrate(newer, text, { fromNow: true }).text,
  ];
  expect(texts.map(notes)).toEqual(texts.map(() => [{ 1: 'bee' }]));
});

test('a field of the same name on another line does not become a note when it is migrated', async () => {
  const text = (await begun('--bot 1=bee')).read('a.jsonl').replace('{"through"', '{"seated":{"1":null},"through"');
  expect(notes(migrate({ ...relay, version: 2, previous: [relay] }, text).text)).toEqual([{ 1: 'bee' }]);
});
