// Runs the examples of the README and the manual, page by page and in their order.
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, sandbox } from '../support/cli.js';
import { patternOf } from '../support/manual.js';
import { projectFile } from '../support/play.js';

const PAGES = [
  'README.md',
  ...readdirSync(`${ROOT}docs`)
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const pig = projectFile('docs/examples/pig.ts');
const example = projectFile('logs/monopoly/example.jsonl');
const squeezed = (code) => code.replaceAll(/\s+/g, '');
const withParts = (module, parts) => module.replace(/}\);\s*$/, () => `${parts}\n});`);

/** What each page takes to be there already. */
const PREPARE = {
  async 'docs/command-line.md'(box) {
    for (const [name, known] of [
      ['dice.txt', 'draws'],
      ['choices.txt', 'decisions'],
    ])
      box.write(name, projectFile(`test/cases/monopoly/game.${known}`));
    await box.run('play pig.ts --auto --seed 1 --out pig.jsonl');
    box.write('edited.jsonl', example.replace('"buy"', '"pass"'));
  },
  async 'docs/changing-rules.md'(box) {
    for (const seed of [1, 2, 3]) await box.run(`play ./pig.ts --auto --seed ${seed} --out logs/${seed}.jsonl`);
    await box.run('play ./pig.ts --auto --seed 1 --max-steps 9 --out live/1.jsonl');
  },
  'docs/monopoly.md'(box) {
    for (const file of ['tiles.config', 'players.config']) box.write(file, projectFile(`test/cases/monopoly/${file}`));
  },
  'docs/browser.md': (box) => box.run('play pig.ts --auto --out pig.jsonl'),
  'docs/testing.md': (box) => box.run('play pig.ts --auto --out logs/pig/bust.jsonl'),
};

/** The words of a command of turnlog that needs nothing of a shell but quotes. */
function wordsOf(command) {
  const [, typed] = /^turnlog ((?:[\w .,/=:-]|'[^']*')*)(?: #.*)?$/.exec(command) ?? [];
  return typed?.match(/(?:[^ ']|'[^']*')+/g).map((word) => word.replaceAll("'", ''));
}

async function runCommand(box, command, shown = '') {
  // These go on until they are stopped, and have tests of their own.
  if (!/^(turnlog|cat|cp) /.test(command) || /--queue|--watch|^turnlog web(?!.*--out)/.test(command)) return;
  const words = wordsOf(command);
  const { status, stdout, stderr } = words ? await box.run(words) : box.shell(command);
  expect(status, `${command}\n${stderr}`).toBeOneOf(shown ? [0, 1] : [0]);
  expect(stdout, command).toMatch(patternOf(shown));
}

/** Runs a program as the command runs a module. Each `console.log` must print what its comment says. */
async function runProgram(box, code) {
  box.write('program.ts', `${code}\nexport { default } from './tic-tac-toe.ts';`);
  const { status, stderr } = await box.run('play program.ts --auto --quiet');
  const printed = [...code.matchAll(/console\.log\(.*; \/\/ (.*)/g)].map(([, comment]) =>
    comment.replaceAll(/(?<=\d), (?=\d)/g, '\n'),
  );
  expect([status, stderr]).toEqual([0, expect.stringMatching(patternOf(printed.join('\n')))]);
}

async function runCode(box, page, code, program) {
  if (code.includes('export default defineGame')) {
    box.write('pig-2.ts', code);
    await runCommand(box, 'turnlog check pig-2.ts --runs 5');
  } else if (code.includes('export default')) {
    box.write('bot.ts', code);
    await runCommand(box, 'turnlog play pig.ts --bot 0=bot.ts');
  } else if (/^(import|const|let|function) /.test(code)) program.push(code);
  else if (page === 'docs/changing-rules.md') box.write('pig-2.ts', withParts(box.read('pig-2.ts'), code));
  else if (code.startsWith('busted')) box.write('pig.ts', pig.replace('busted: passTheDie,', code));
  else if (!squeezed(pig).includes(squeezed(code))) {
    box.write('parts.ts', withParts(pig, code));
    await runCommand(box, 'turnlog check parts.ts --runs 5');
  }
}

// The examples of hosting need a running server, and serve.test.ts has one. The tutorial has a test of its own.
const WITH_EXAMPLES = PAGES.filter((page) => !/hosting|tutorial/.test(page) && /^```\w/m.test(projectFile(page)));

test.each(WITH_EXAMPLES)('the examples in %s work', async (page) => {
  const box = sandbox(
    Object.fromEntries(
      ['pig', 'tic-tac-toe', 'kuhn-poker', 'deck-builder'].map((name) => [
        `${name}.ts`,
        projectFile(`docs/examples/${name}.ts`),
      ]),
    ),
  );
  const text = projectFile(page);
  if (!text.includes('--out game.jsonl')) box.write('game.jsonl', example);
  await PREPARE[page]?.(box);
  const program = [];
  for (const [, language, code] of text.matchAll(/^```(\w*)\n(.*?)^```/gms)) {
    const config = /^# (\w+)\.config/.exec(code)?.[1];
    if (language === 'ts' || language === 'js') await runCode(box, page, code, program);
    else if (language === 'sh') for (const command of code.split('\n')) await runCommand(box, command);
    else if (language === 'console')
      for (const [, command, shown] of code.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm))
        await runCommand(box, command, shown);
    else if (config || code.startsWith('name:') || language === 'json') {
      box.write('shown', code);
      const game = page.includes('knights') ? 'knights' : 'monopoly';
      await runCommand(
        box,
        `turnlog play ${game} --auto --max-steps 5 --${config ?? (language === 'json' ? 'setup' : 'map')} shown`,
      );
    }
  }
  box.write('pig.ts', pig);
  if (program.length > 0) await runProgram(box, program.join('\n'));
});

test.each(PAGES)('the links in %s lead somewhere', (page) => {
  const broken = [...projectFile(page).matchAll(/]\((?!http)([^)#]*)#?([^)]*)\)/g)].filter(([, file, anchor]) => {
    const target = file ? join(dirname(page), file) : page;
    const headings = () =>
      [...projectFile(target).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
        title
          .toLowerCase()
          .replaceAll(/[^\w -]/g, '')
          .replaceAll(' ', '-'),
      );
    return !existsSync(join(ROOT, target)) || (anchor && !headings().includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test("the README's game compiles, has the fault that is shown, and is mended as it says", async () => {
  const readme = projectFile('README.md');
  const [, game] = /^```typescript\n(.*?)^```/ms.exec(readme);
  const [, command, shown] = /^\$ npx turnlog (.*?)\n(.*?)^```/ms.exec(readme);
  const [mend] = /(?<=`)legal: .*?(?=`)/.exec(readme);
  const box = sandbox({ 'sticks.mts': game, 'sticks.ts': game, 'mended.ts': game.replace('legal: [1, 2, 3]', mend) });
  const compiled = box.shell(`mkdir node_modules && ln -s "${ROOT}" node_modules/turnlog &&
    "${ROOT}node_modules/.bin/tsc" --strict --noEmit --module nodenext sticks.mts`);
  expect(compiled).toMatchObject({ status: 0, stdout: '' });
  expect((await box.run(command)).stdout).toMatch(patternOf(shown));
  expect(await box.run('check mended.ts --runs 20')).toMatchObject({ status: 0 });
});
