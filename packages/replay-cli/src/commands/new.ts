import { lstatSync } from 'node:fs';
import { basename, extname } from 'node:path';
import type { Command } from 'commander';
import { refuseInput } from '#core/problem';
import starter from '../../../../docs/examples/starter.ts?raw';
import { writeWhole } from '../storage/output-file.js';
import { newCommand, TURNLOG } from '../terminal/flags.js';
import { print, shellWord } from '../terminal/output.js';

async function newGame(typed: string): Promise<void> {
  const file = extname(typed) === '' ? `${typed}.ts` : typed;
  if (!/\.m?ts$/.test(file) || /[/\\]$|^-$/.test(typed))
    refuseInput('the new game is TypeScript, so give it a name such as race.ts.', { file: typed });
  if (lstatSync(file, { throwIfNoEntry: false }))
    refuseInput('this file exists, and new overwrites nothing. Name another.', { file });
  const name = basename(file, extname(file)).replaceAll(/[^\p{L}\p{N}_-]+/gu, '-');
  await writeWhole(file, starter.replace("'starter'", `'${name}'`), { kind: 'other' });
  const module = shellWord(file.replace(/^-/, './-'));
  await print(`Wrote ${file}, a small race to make your own. Next:

  ${TURNLOG} play ${module} --bot 1=random
  ${TURNLOG} check ${module} --strict --watch
  ${TURNLOG} web --game ${module} --watch`);
}

/** `turnlog new`. */
export const command: Command = newCommand('new', [], ['race.ts'])
  .description('write a small game to start from')
  .argument('<file>', 'the TypeScript file to write; it must not exist')
  .action(newGame);
