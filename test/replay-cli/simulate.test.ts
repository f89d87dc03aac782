import { expect, test } from 'vitest';
import { LIGHT_PIG, sandbox, sandboxWithPig } from '../support/cli.js';
import { projectFile } from '../support/play.js';

const stalling = LIGHT_PIG.replace("emit({ type: 'rolled'", 'while (state.pot > 10);\n$&');

test('the report and the CSV are the same bytes for any number of workers', async () => {
  const box = sandboxWithPig();
  const [one, three] = await Promise.all(
    [1, 3].map((workers) =>
      box.run(`simulate pig.ts --games 500 --seed s --rotate --with goal=50 --workers ${workers} --csv ${workers}.csv`),
    ),
  );
  expect([three.stdout, box.read('3.csv')]).toEqual([one.stdout, box.read('1.csv')]);
  expect(one.stdout).toMatch(
    /Ann +\d+\.\d\d% +[\d.]+ to [\d.]+ +[\d.]+ +█+.*Shortest \d+ \(seed s\/\d+\).*With the variant/s,
  );
  expect(box.read('1.csv').trim().split('\n').length).toBe(501);
});

test('play --auto --seed S/i is game i, every kept record verifies, and a name stays text', async () => {
  const box = sandbox({ 'players.config': 'TrickyPlayer 9000 =1+1 HumanPlayer 9000 "@A, B"' });
  expect((await box.run('simulate monopoly --games 12 --seed S --keep kept --csv games.csv')).status).toBe(0);
  await box.run('play monopoly --auto --seed S/7 --out 7.jsonl');
  expect(box.read('kept/07.jsonl')).toBe(box.read('7.jsonl'));
  const verified = (await box.run('verify kept')).stdout;
  expect((await box.run('verify kept --workers 2')).stdout).toBe(verified);
  expect(verified).toContain('12 records: 12 ok');
  expect(await box.json('diff kept --with tiles.1.tax=1 --workers 2')).toEqual(
    await box.json('diff kept --with tiles.1.tax=1'),
  );
  expect(box.read('games.csv')).toMatch(/,'=1\+1,/);
  expect(box.read('games.csv')).not.toMatch(/(^|,)"?[=@]/m);
  expect((await box.run('simulate monopoly --games 1 --keep kept')).status).toBe(2);
});

test('a game in which a rule throws is saved as a failed record', async () => {
  const box = sandbox({
    'pig.ts': stalling.replace('while (state.pot > 10);', "if (state.pot > 18) throw new Error('boom');"),
  });
  expect(await box.run('simulate pig.ts --games 5 --seed s')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('FAILED: No rule throws'),
  });
  expect((await box.json('verify logs/failures --game pig.ts')).records[0].status).toBe('failed');
});

test.each([
  ['check pig.ts --seed s', /FAILED: Every rule returns.*decide did not return.*Repeat it with: turnlog replay/s],
  ['explore pig.ts', /FAILED: Every rule returns \(3 steps\)/],
  ['simulate pig.ts --seed s', /Repeat it with: turnlog play pig.ts --auto --seed s\/0/],
])('%s stops a rule that does not return', async (command, message) => {
  const { status, stdout, stderr } = await sandbox({ 'pig.ts': stalling }).run(`${command} --step-timeout 0.5`);
  expect([status, stdout + stderr]).toEqual([1, expect.stringMatching(message)]);
});

test('metrics and counts are in the terminal and the CSV, the same for any number of workers', async () => {
  const box = sandboxWithPig({
    'measured.ts':
      "import pig from './pig.ts'; export default { ...pig, metrics: { banked: ({ scores }) => scores } };",
  });
  const [one, three] = await Promise.all(
    [1, 3].map(async (workers) => {
      const flags = `--games 200 --seed s --with goal=50 --count busted --count rolled.value --csv ${workers}.csv`;
      return [(await box.run(`simulate measured.ts ${flags} --workers ${workers}`)).stdout, box.read(`${workers}.csv`)];
    }),
  );
  expect(three).toEqual(one);
  expect(one[0]).toMatch(/banked, Ann[^]*rolled\.value +Per game[^]*a link, not a cause[^]*busted, per game +-\d/);
  const [headings, row] = one[1].split('\n');
  expect(headings).toContain(
    'variant score of Bob,banked of Ann,banked of Bob,busted,rolled.value,variant banked of Ann',
  );
  const [, scores, busts] = /finished,\w+,(\d+,\d+),.*?,\1,(\d+),"/.exec(row);
  expect([scores, row]).toEqual([expect.any(String), expect.stringContaining(`""1"":${busts},`)]);
});

test('a default that differs in the other rules is part of the change', async () => {
  const rules = projectFile('docs/examples/deck-builder.ts');
  const box = sandbox({ 'cheap.ts': rules, 'dear.ts': rules.replace(/(storm: \{\s+cost:) 4/, '$1 6') });
  const changeWith = async (flag) =>
    (await box.json(`simulate cheap.ts --games 4 --bot 0=stormy --workers 1 ${flag}`)).paired;
  const paired = await changeWith('--with-game dear.ts');
  expect(paired).toEqual(await changeWith('--with costs.storm=6'));
  expect(paired.steps.difference).toBeLessThan(0);
});
