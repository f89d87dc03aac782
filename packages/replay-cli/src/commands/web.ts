import { Command, Option } from 'commander';
import { unwrap } from '#core/problem';
import { type SetupFlags, withSetupOptions } from '../games/setup-flags.js';
import { forgetModules } from '../loader/import-module.js';
import { modulesOf, timeOfDay, watchModules } from '../loader/watch.js';
import { formatPage } from '../server/format-page.js';
import { gatherPage } from '../server/gather-page.js';
import type { NamedText } from '../server/page-data.js';
import { type PageServer, startPageServer } from '../server/page-server.js';
import { checkReportFile, writeWhole } from '../storage/output-file.js';
import { readText } from '../storage/read-file.js';
import { reportError } from '../terminal/exit.js';
import { newCommand, type SharedFlags, wholeNumber } from '../terminal/flags.js';
import { print, warn } from '../terminal/output.js';

interface Flags extends SharedFlags, SetupFlags {
  readonly port: number;
  readonly out?: string;
}

/** It stays the same from run to run, because the browser keeps a game in progress by the page's address. */
const USUAL_PORT = 7420;

async function exportPage(file: string, page: string, records: readonly string[]): Promise<void> {
  await checkReportFile(file);
  await writeWhole(file, page, { force: true, kind: 'other', copyOf: records });
  await print(`Wrote ${file}, which opens with no server.`);
}

async function servePage(page: string, { port }: Flags): Promise<PageServer> {
  const server = await startPageServer(page, port);
  await print(server.address);
  warn('Open that address in a browser. Ctrl-C stops the server.');
  return server;
}

async function serveAndWatch(records: readonly NamedText[], flags: Flags, typed: Command): Promise<void> {
  const modules = modulesOf(typed);
  let built = Date.now();
  const server = await servePage(formatPage({ records: [], built }), flags);
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit());
  await watchModules(modules, async () => {
    forgetModules();
    try {
      const now = Math.max(Date.now(), built + 1);
      server.tell({ built: now }, await gatherPage(records, flags, now));
      built = now;
      warn(`${timeOfDay()}: the page has the rules as they are now.`);
    } catch (error) {
      reportError(error);
      server.tell({ built, warning: error instanceof Error ? error.message : String(error) });
    }
  });
}

async function web(first: string | undefined, second: string | undefined, flags: Flags, typed: Command): Promise<void> {
  const files = [first, second].filter((file) => file !== undefined);
  const records = [];
  for (const file of files) records.push({ file, text: unwrap(await readText(file, 'record')) });
  if (flags.watch) return serveAndWatch(records, flags, typed);
  const page = await gatherPage(records, flags);
  await (flags.out === undefined ? servePage(page, flags) : exportPage(flags.out, page, files));
}

const EXAMPLES = [
  '',
  'a.jsonl b.jsonl',
  '--game ./pig.ts --bot 1=search --watch',
  'pig.jsonl --game ./pig.ts --out bug.html',
];

/** `turnlog web`. */
export const command: Command = withSetupOptions(
  newCommand('web', ['game', 'bot', 'recordMaxSteps', 'watch'], EXAMPLES),
)
  .description('play, replay and compare games in the browser')
  .argument('[record]', 'a record or an event log to open')
  .argument('[other]', 'another to show beside it')
  .option('--port <n>', 'the port on 127.0.0.1; 0 takes any free one', wholeNumber(0, 65_535), USUAL_PORT)
  .addOption(new Option('--out <file>', 'write one HTML file instead of serving').conflicts('watch'))
  .action(web);
