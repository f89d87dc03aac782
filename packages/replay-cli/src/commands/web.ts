import { basename } from 'node:path';
import { Command, Option } from 'commander';
import { differentGames } from '#core/record/open-record';
import { refuseInput } from '../files/listing.js';
import { openFile } from '../files/records.js';
import { replaceFile } from '../files/replace.js';
import { examples, gameOption, maxStepsOption, type ReaderFlags, wholeNumber } from '../flags.js';
import { isModulePath, usersGame } from '../games/module.js';
import { formatPage } from '../page/page.js';
import { serve } from '../page/server.js';
import { orStop, stop } from '../stop.js';
import { print, warn } from '../terminal/output.js';

interface Flags extends ReaderFlags {
  readonly port: number;
  readonly out?: string;
}

/** It stays the same from run to run, because the browser keeps a game in progress by the page's address. */
const USUAL_PORT = 7420;

async function web(first: string | undefined, second: string | undefined, flags: Flags): Promise<void> {
  const game = await usersGame(flags);
  const opened = [];
  for (const file of [first, second].filter((name) => name !== undefined))
    opened.push({ ...orStop(await openFile(file, game, flags)), file });
  const problem = differentGames(opened[0]?.game, opened[1]?.game);
  if (problem) stop(problem);
  const records = opened.map(({ file, text }) => ({ file: basename(file), text }));
  const script =
    flags.game !== undefined && isModulePath(flags.game)
      ? await (await import('../page/bundle.js')).bundleGame(flags.game)
      : undefined;
  const page = formatPage({ records, maxSteps: flags.maxSteps }, script);
  if (flags.out === undefined) {
    await print(await serve(page, flags.port));
    warn('Open that address in a browser. Ctrl-C stops the server.');
  } else {
    refuseInput(flags.out);
    replaceFile(flags.out, page);
    await print(`Wrote ${flags.out}, which opens with no server.`);
  }
}

/** `turnlog web`. */
export const command: Command = new Command('web')
  .description('play, replay and compare games in the browser')
  .argument('[record]', 'a record to open')
  .argument('[other]', 'a record to show beside it')
  .addOption(gameOption())
  .option('--port <n>', 'the port on 127.0.0.1; 0 takes any free one', wholeNumber(0, 65_535), USUAL_PORT)
  .addOption(new Option('--out <file>', 'write one HTML file instead of serving'))
  .addOption(maxStepsOption())
  .addHelpText('after', examples('web', 'web a.jsonl b.jsonl', 'web pig.jsonl --game ./pig.ts --out bug.html'))
  .action(web);
