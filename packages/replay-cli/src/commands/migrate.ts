import { basename, join, relative, resolve, sep } from 'node:path';
import { Command, Option } from 'commander';
import { refuseInput } from '#core/problem';
import { isFolder, recordsIn } from '../storage/find-records.js';
import { STANDARD_INPUT } from '../storage/read-file.js';
import { EXIT } from '../terminal/exit.js';
import { newCommand } from '../terminal/flags.js';
import { warn } from '../terminal/output.js';
import { type Explained, printStatuses } from '../terminal/print-statuses.js';
import { eachRecord } from '../workers/each-record.js';
import type { FileMigration, MigrateFlags } from '../workers/record-jobs.js';

interface Flags extends MigrateFlags {
  readonly out?: string;
  readonly inPlace?: boolean;
}

const isInside = (path: string, folder: string): boolean => resolve(path).startsWith(resolve(folder) + sep);

/** Each record with the place that it goes to. In `out`, it keeps its path below the folder that it was found in. */
function targetsOf(paths: readonly string[], out: string | undefined): { file: string; target: string }[] {
  const moves = new Map<string, { file: string; target: string }>();
  for (const path of paths) {
    for (const file of isFolder(path) ? recordsIn(path) : [path]) {
      const name = file === STANDARD_INPUT ? 'stdin.jsonl' : file === path ? basename(file) : relative(path, file);
      const target = out === undefined ? file : join(out, name);
      if (out !== undefined && resolve(target) === resolve(file))
        refuseInput('--out would overwrite it. To do that, use --in-place.', { file });
      if (out !== undefined && file !== path && isInside(file, out) && isInside(out, path)) continue;
      const rival = moves.get(resolve(target))?.file ?? file;
      if (resolve(rival) !== resolve(file))
        refuseInput(`both ${rival} and ${file} would go here. Migrate them apart.`, { file: target });
      moves.set(resolve(target), { file, target });
    }
  }
  return [...moves.values()];
}

function explained({ file, status, message, warning, changedFrom, original }: FileMigration): Explained {
  if (status === 'notWritten') {
    warn(message!);
    return [EXIT.badInput, file];
  }
  if (message) return [EXIT.found, message];
  return [
    EXIT.ok,
    file,
    warning && `Warning: ${warning.slice(`${file}: `.length)}`,
    changedFrom !== undefined && `From step ${changedFrom} on, it may be another game than was recorded.`,
    original && `The old record is kept as ${original}`,
  ];
}

async function migrate(paths: readonly string[], flags: Flags): Promise<void> {
  if (flags.out === undefined && !flags.inPlace)
    refuseInput('say where the new records go: --out FOLDER, or --in-place.');
  const migrations = eachRecord('migrateFile', targetsOf(paths, flags.out), flags);
  await printStatuses(migrations, flags.json, explained);
}

const EXAMPLES = [
  'live --game ./pig.ts --in-place --from-now',
  'logs/pig --game ./pig.ts --out migrated',
  'logs/pig --game ./pig.ts --in-place --any-outcome',
];

/** `turnlog migrate`. */
export const command: Command = newCommand('migrate', ['game', 'recordWorkers', 'recordMaxSteps', 'json'], EXAMPLES)
  .description("move records to the game's newest rules")
  .argument('<records...>', 'records, or folders of them')
  .addOption(new Option('--out <folder>', 'write the records here').conflicts('inPlace'))
  .option('--in-place', 'replace each record')
  .option('--force', 'let --out overwrite files')
  .addOption(
    new Option('--from-now', "keep each unfinished game's past, and go on under the newest rules").conflicts(
      'anyOutcome',
    ),
  )
  .option('--strict', 'leave a record as it is if it would get a warning')
  .option('--any-outcome', 'take games that end otherwise too')
  .action(migrate);
