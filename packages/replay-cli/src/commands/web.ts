import { basename } from 'node:path';
import { Command, Option } from 'commander';
import { differentGames, refuse, unwrap } from '#core';
import { usersGame } from '../games/load-game.js';
import { openFile } from '../games/open-records.js';
import { bundle } from '../loader/bundle.js';
import { isModulePath } from '../loader/import-module.js';
import { formatPage } from '../server/format-page.js';
import { serve } from '../server/serve.js';
import { checkReportFile, writeWhole } from '../storage/output-file.js';
import { newCommand, type SharedFlags, wholeNumber } from '../terminal/flags.js';
import { print, warn } from '../terminal/output.js';

interface Flags extends SharedFlags {
  readonly port: number;
  readonly out?: string;
}

/** It stays the same from run to run, because the browser keeps a game in progress by the page's address. */
const USUAL_PORT = 7420;

async function web(first: string | undefined, second: string | undefined, flags: Flags): Promise<void> {
  const game = await usersGame(flags);
  const opened = [];
  for (const file of [first, second].filter((name) => name !== undefined))
    opened.push({ ...unwrap(await openFile(file, game, flags)), file });
  const problem = differentGames(opened[0]?.game, opened[1]?.game);
  if (problem) refuse(problem);
  const records = opened.map(({ file, text }) => ({ file: basename(file), text }));
  const rules = flags.game !== undefined && isModulePath(flags.game) ? await bundle(flags.game, 'browser') : undefined;
  const page = formatPage({ records, maxSteps: flags.maxSteps }, rules);
  if (flags.out === undefined) {
    await print(await serve(page, flags.port));
    warn('Open that address in a browser. Ctrl-C stops the server.');
  } else {
    await checkReportFile(flags.out);
    await writeWhole(flags.out, page, { force: true, kind: 'other' });
    await print(`Wrote ${flags.out}, which opens with no server.`);
  }
}

const EXAMPLES = ['', 'a.jsonl b.jsonl', 'pig.jsonl --game ./pig.ts --out bug.html'];

/** `turnlog web`. */
export const command: Command = newCommand('web', ['game', 'recordMaxSteps'], EXAMPLES)
  .description('play, replay and compare games in the browser')
  .argument('[record]', 'a record to open')
  .argument('[other]', 'a record to show beside it')
  .option('--port <n>', 'the port on 127.0.0.1; 0 takes any free one', wholeNumber(0, 65_535), USUAL_PORT)
  .addOption(new Option('--out <file>', 'write one HTML file instead of serving'))
  .action(web);
