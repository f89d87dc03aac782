import { Command } from 'commander';
import { count } from '#core/games';
import type { Verdict } from '#core/replay';
import { watchable } from '../loader/watch.js';
import { findRecords } from '../storage/find-records.js';
import { EXIT, noLongerFails } from '../terminal/exit.js';
import { flagsAsTyped, newCommand, type SharedFlags, TURNLOG } from '../terminal/flags.js';
import { shellWord } from '../terminal/output.js';
import { type Explained, printStatuses } from '../terminal/print-statuses.js';
import { eachRecord } from '../workers/each-record.js';

interface Flags extends SharedFlags {
  readonly strict?: boolean;
}

const ENDINGS = {
  same: 'With the recorded decisions it ends as it did.',
  none: 'The recorded decisions still fit. The game has no outcome yet.',
  other: 'With the recorded decisions it ends otherwise.',
  stuck: 'The recorded decisions no longer fit.',
};

/** The step at which a record failed never has a digest, so even `--strict` asks for none there. */
function passes({ status, onceBroke, uncheckedSteps = 0 }: Verdict, { strict }: Flags): boolean {
  if (status !== 'unchecked') return status === 'ok';
  return !strict || (onceBroke !== undefined && uncheckedSteps <= 1);
}

function explainVerdict(verdict: Verdict & { file: string }, flags: Flags): Explained {
  const { file, status, message, step, outcome, steps = 0, finished } = verdict;
  const played = `${file}: ${count(steps, 'step')}${finished ? '' : ', unfinished'}`;
  const record = `${shellWord(file)}${flagsAsTyped({ game: flags.game })}`;
  return [
    passes(verdict, flags) ? EXIT.ok : EXIT.found,
    message ?? `${played}${status === 'unchecked' ? '; it plays, but not every step has a digest' : ''}`,
    outcome && ENDINGS[outcome === 'same' && !finished ? 'none' : outcome],
    verdict.onceBroke && noLongerFails(verdict.onceBroke),
    step !== null && `See it with: ${TURNLOG} replay ${record} --to ${step}`,
    status === 'stateChanged' && `Accept it with: ${TURNLOG} migrate ${record} --in-place`,
  ];
}

function verify(paths: readonly string[], flags: Flags): Promise<void> {
  const verdicts = eachRecord('verifyFile', findRecords(paths), flags);
  return printStatuses(verdicts, flags.json, (verdict) => explainVerdict(verdict, flags));
}

const EXAMPLES = ['logs', 'game.jsonl --json', 'logs/pig --game ./pig.ts --strict'];

/** `turnlog verify`. */
export const command: Command = newCommand(
  'verify',
  ['game', 'recordWorkers', 'recordMaxSteps', 'json', 'watch'],
  EXAMPLES,
)
  .description('say whether records still play as they were recorded')
  .argument('<records...>', 'records, or folders of them')
  .option('--strict', 'fail on steps that have no digest')
  .action(watchable(verify));
