import { Command } from 'commander';
import type { Verdict } from '#core';
import { findRecords } from '../games/open-records.js';
import { EXIT, noLongerFails, raiseExitStatus, seeItWith } from '../terminal/exit.js';
import {
  examples,
  gameFlag,
  gameOption,
  jsonOption,
  maxStepsOption,
  type ReaderFlags,
  workersOption,
} from '../terminal/flags.js';
import { formatStatus, formatTally } from '../terminal/format-statuses.js';
import { count, printJson, warn, write } from '../terminal/output.js';
import { eachRecord } from '../workers/each-record.js';

interface Flags extends ReaderFlags {
  readonly strict?: boolean;
  readonly json?: boolean;
}

const ENDINGS = {
  same: 'With the recorded decisions it ends as it did.',
  other: 'With the recorded decisions it ends otherwise.',
  stuck: 'The recorded decisions no longer fit.',
};

function badnessOf({ status }: Verdict, { strict }: Flags): number {
  if (status === 'unreadable') return EXIT.badInput;
  return status === 'ok' || (status === 'unchecked' && !strict) ? EXIT.ok : EXIT.found;
}

function formatVerdict(file: string, verdict: Verdict, flags: Flags): string {
  const { status, message, step, outcome, steps = 0, finished } = verdict;

  const played = `${file}: ${count(steps, 'step')}${finished ? '' : ', unfinished'}`;
  const lines = [
    status === 'unreadable'
      ? file
      : (message ?? `${played}${status === 'unchecked' ? '; it plays, but not every step has a digest' : ''}`),
    outcome && ENDINGS[outcome],
    verdict.onceBroke && noLongerFails(verdict.onceBroke),
    step !== null && seeItWith(file, step, gameFlag(flags.game)),
  ];
  return formatStatus(status, badnessOf(verdict, flags), lines);
}

async function verify(paths: readonly string[], flags: Flags): Promise<void> {
  const records = [];
  for await (const verdict of eachRecord('verifyFile', findRecords(paths), flags)) {
    records.push(verdict);
    raiseExitStatus(badnessOf(verdict, flags));
    if (!flags.json) await write(formatVerdict(verdict.file, verdict, flags));
    if (verdict.status === 'unreadable') warn(verdict.message!);
  }
  await (flags.json ? printJson({ records }) : write(formatTally(records)));
}

/** `turnlog verify`. */
export const command: Command = new Command('verify')
  .description('say whether records still play as they were recorded')
  .argument('<records...>', 'records, or folders of them')
  .addOption(gameOption())
  .option('--strict', 'fail on steps that have no digest')
  .addOption(workersOption('one for each core, from 500 records up'))
  .addOption(jsonOption())
  .addOption(maxStepsOption())
  .addHelpText('after', examples('verify logs', 'verify game.jsonl --json', 'verify logs/pig --game ./pig.ts --strict'))
  .action(verify);
