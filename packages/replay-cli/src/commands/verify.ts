import { Command } from 'commander';
import { isLeft } from 'fp-ts/lib/Either.js';
import { type Verdict, verdictOf, verifyOpened } from '#core/record/verify';
import { findRecords, openFile } from '../files/records.js';
import { examples, gameFlag, gameOption, maxStepsOption, type ReaderFlags } from '../flags.js';
import { usersGame } from '../games/module.js';
import { EXIT, noLongerFails, seeItWith } from '../stop.js';
import { colours, count, plain, printJson, warn, write } from '../terminal/output.js';

interface Flags extends ReaderFlags {
  readonly strict?: boolean;
  readonly json?: boolean;
}

const ENDINGS = {
  same: 'With the recorded decisions it ends as it did.',
  other: 'With the recorded decisions it ends otherwise.',
  stuck: 'The recorded decisions no longer fit.',
};

function exitStatusOf({ status }: Verdict, { strict }: Flags): number {
  if (status === 'unreadable') return EXIT.badInput;
  return status === 'ok' || (status === 'unchecked' && !strict) ? EXIT.ok : EXIT.found;
}

function formatVerdict(file: string, verdict: Verdict, flags: Flags): string {
  const { status, message, step, outcome, steps = 0, finished } = verdict;
  const paint = status === 'ok' ? colours.green : status === 'unchecked' ? colours.yellow : colours.red;
  const played = `${file}: ${count(steps, 'step')}${finished ? '' : ', unfinished'}`;
  const lines = [
    status === 'unreadable'
      ? file
      : (message ?? `${played}${status === 'unchecked' ? '; it plays, but not every step has a digest' : ''}`),
    outcome && ENDINGS[outcome],
    verdict.onceBroke && noLongerFails(verdict.onceBroke),
    step !== null && seeItWith(file, step, gameFlag(flags.game)),
  ];
  return `${paint(status.padEnd(10))} ${plain(lines.filter(Boolean).join(`\n${' '.repeat(11)}`))}\n`;
}

async function verify(paths: readonly string[], flags: Flags): Promise<void> {
  const game = await usersGame(flags);
  const records: (Verdict & { file: string })[] = [];
  for (const file of findRecords(paths)) {
    const opened = await openFile(file, game);
    const verdict = isLeft(opened) ? verdictOf(opened.left) : verifyOpened(opened.right, { ...flags, file });
    records.push({ file, ...verdict });
    process.exitCode = Math.max(Number(process.exitCode ?? EXIT.ok), exitStatusOf(verdict, flags));
    if (!flags.json) await write(formatVerdict(file, verdict, flags));
    if (verdict.status === 'unreadable') warn(verdict.message!);
  }
  if (flags.json) return printJson({ records });
  if (records.length === 1) return;
  const statuses = [...new Set(records.map(({ status }) => status))];
  const tally = statuses.map((status) => `${records.filter((record) => record.status === status).length} ${status}`);
  await write(`\n${count(records.length, 'record')}: ${tally.join(', ')}\n`);
}

/** `turnlog verify`. */
export const command: Command = new Command('verify')
  .description('say whether records still play as they were recorded')
  .argument('<records...>', 'records, or folders of them')
  .addOption(gameOption())
  .option('--strict', 'fail on steps that have no digest')
  .option('--json', 'print the report as JSON')
  .addOption(maxStepsOption())
  .addHelpText('after', examples('verify logs', 'verify game.jsonl --json', 'verify logs/pig --game ./pig.ts --strict'))
  .action(verify);
