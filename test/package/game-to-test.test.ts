// Follows the manual from a card that did the wrong thing to its test and its fix.
import { expect, test } from 'vitest';
import { sandbox } from '../support/cli.js';
import { projectFile } from '../support/play.js';

const section = /^## From a game to a test\n(.*)/ms.exec(projectFile('docs/testing.md'))![1];
const [slip, play, story, program, fix] = [...section.matchAll(/^```\w+\n(.*?)^```/gms)].map(([, code]) => code);

/** The text with each change made that a patch shows. Changes have a blank line between them. */
function patched(text, patch) {
  return patch.split('\n\n').reduce((before, change) => {
    const lines = change.split('\n').filter(Boolean);
    const without = (sign) => lines.flatMap((line) => (line.startsWith(sign) ? [] : line.slice(1).trim()));
    const pattern = without('+').map((line) => line.replaceAll(/[$()*+.?[\\\]^{|}]/g, String.raw`\$&`));
    const parts = before.split(new RegExp(pattern.join(String.raw`\s+`)));
    expect(parts, change).toHaveLength(2);
    return parts.join(without('-').join('\n'));
  }, text);
}

test("the manual's test fails in the middle of a rule, and passes under the next version", async () => {
  const faulty = patched(projectFile('docs/examples/deck-builder.ts'), slip);
  const box = sandbox({
    'deck-builder.ts': faulty,
    'program.ts': `${program}\nexport default deckBuilder;`,
  });
  const runTest = () => box.run('play program.ts --auto --quiet --max-steps 1');
  expect(box.shell(play).stdout).toContain(story.trim());
  expect((await runTest()).stderr).toMatch(/Expected values to be strictly deep-equal/);

  box.write('deck-builder-1.ts', faulty);
  box.write('deck-builder.ts', patched(faulty, fix));
  expect(await runTest()).toMatchObject({ status: 0 });
  expect(await box.run('verify barter.jsonl --game deck-builder.ts')).toMatchObject({ status: 0 });
});
