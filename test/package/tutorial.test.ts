// Follows the tutorial from its first step to its last. Each command must print what the page shows, and no more.
import { mkdirSync, symlinkSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { closeBrowser, openPage, press, shows } from '../support/browser.js';
import { needs, ROOT, sandbox, until } from '../support/cli.js';
import { patternOf } from '../support/manual.js';
import { projectFile } from '../support/play.js';

afterAll(closeBrowser);

/** The file with an edit made that is shown as a diff. */
function edited(text, diff) {
  const without = (sign) =>
    diff
      .split('\n')
      .filter((line) => line && !line.startsWith(sign))
      .map((line) => line.slice(1))
      .join('\n');
  const parts = text.split(without('+'));
  expect(parts, diff).toHaveLength(2);
  return parts.join(without('-'));
}

async function playWithAFriend(box, words) {
  const running = box.start(`${words} --port 0`, { seeded: false });
  await until(() => expect(running.output).toMatch(/^(?=[^]*http:\S+\n)[^]*Ctrl-C/));
  const host = await openPage(/http:\S+/.exec(running.output)[0]);
  await press(host, 'New game…');
  await press(host, 'Begin a game');
  const sit = async (name) =>
    openPage(
      await host
        .getByRole('listitem', { name, exact: true })
        .getByText('Open')
        .evaluate((link) => link.href),
    );
  const [ann, bob] = [await sit('Ann'), await sit('Bob')];
  await press(ann, 'walk');
  await press(bob, 'walk');
  await shows(bob, 'Push them back how far?');
  await press(bob, '3');
  await shows(ann, 'Bob pushes Ann back to 0.');
  // An open page would log that its line is down.
  for (const page of [host, ann, bob]) await page.close();
  running.child.kill('SIGINT');
  await running.ended;
  return { status: running.child.exitCode, stdout: running.output.replace(/:\d+\//, ':7421/') };
}

function run(box, command) {
  const words = /^npx turnlog (.*)/.exec(command)?.[1];
  if (words?.startsWith('serve')) return playWithAFriend(box, words);
  if (words) return box.run(words, 'walk\nwalk\n');
  return box.shell(command.replace(/^npx /, `NO_COLOR=1 "${ROOT}"node_modules/.bin/`));
}

test.runIf(needs('chromium'))('the tutorial works word for word', { timeout: 300_000 }, async () => {
  const box = sandbox({ 'package.json': '{ "type": "module" }' });
  mkdirSync(box.path('node_modules'));
  symlinkSync(ROOT, box.path('node_modules/turnlog'));
  for (const name of ['vitest', 'zod']) symlinkSync(`${ROOT}node_modules/${name}`, box.path(`node_modules/${name}`));

  for (const [, language, code] of projectFile('docs/tutorial.md').matchAll(/^```(\w*)\n(.*?)^```/gms)) {
    const game = box.has('fast.ts') ? 'fast.ts' : 'race.ts';
    if (language === 'diff') box.write(game, edited(box.read(game), code));
    else if (language === 'ts') box.write('race.test.ts', code);
    else if (language === 'sh') expect(await run(box, code.trim()), code).toMatchObject({ status: 0 });
    else if (language === 'console')
      for (const [, command, shown] of code.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
        const { stdout } = await run(box, command);
        const whole = new RegExp(`^${patternOf(shown.replaceAll('npx turnlog', 'turnlog')).source}$`);
        expect(stdout.trim(), command).toMatch(whole);
      }
  }

  expect(await run(box, 'npx tsc --strict --noEmit --module nodenext race.ts')).toMatchObject({ status: 0 });
  expect(await box.run('verify logs games hosted --game race.ts')).toMatchObject({ status: 0 });
  box.write('race.test.ts', box.read('race.test.ts').replace('./race.ts', './fast.ts'));
  expect((await run(box, 'npx vitest run')).stdout).toContain('2 failed (2)');
});
