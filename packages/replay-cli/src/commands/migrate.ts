import { basename, join, relative, resolve, sep } from 'node:path';
import { Command, Option } from 'commander';
import { badInput, refuse } from '#core';
import { isFolder, recordsIn } from '../games/open-records.js';
import { EXIT, raiseExitStatus } from '../terminal/exit.js';
import { examples, gameOption, jsonOption, maxStepsOption, workersOption } from '../terminal/flags.js';
import { formatStatus, formatTally } from '../terminal/format-statuses.js';
import { printJson, warn, write } from '../terminal/output.js';
import { eachRecord } from '../workers/each-record.js';
import type { MigrateFlags } from '../workers/record-jobs.js';

interface Flags extends MigrateFlags {
  readonly out?: string;
  readonly inPlace?: boolean;
  readonly json?: boolean;
}

/** Each record with the place that it goes to. In `out`, it keeps its path below the folder that it was found in. */
function movesOf(paths: readonly string[], out: string | undefined): { file: string; target: string }[] {
  const moves = new Map<string, { file: string; target: string }>();
  for (const path of paths) {
    for (const file of isFolder(path) ? recordsIn(path) : [path]) {
      const target = out === undefined ? file : join(out, file === path ? basename(file) : relative(path, file));
      if (out !== undefined && resolve(target) === resolve(file))
        refuse(badInput('--out would overwrite it. To do that, use --in-place.', { file }));
      if (
        out !== undefined &&
        file !== path &&
        resolve(file).startsWith(resolve(out) + sep) &&
        resolve(out).startsWith(resolve(path) + sep)
      )
        continue;
      const rival = moves.get(resolve(target))?.file ?? file;
      if (resolve(rival) !== resolve(file))
        refuse(badInput(`both ${rival} and ${file} would go here. Migrate them apart.`, { file: target }));
      moves.set(resolve(target), { file, target });
    }
  }
  return [...moves.values()];
}

async function migrate(paths: readonly string[], flags: Flags): Promise<void> {
  if (flags.out === undefined && !flags.inPlace)
    refuse(badInput('say where the new records go: --out FOLDER, or --in-place.'));
  const records = [];
  for await (const record of eachRecord('migrateFile', movesOf(paths, flags.out), flags)) {
    const { file, status, message } = record;
    const badness = status === 'unreadable' ? EXIT.badInput : message ? EXIT.found : EXIT.ok;
    records.push(record);
    raiseExitStatus(badness);
    if (!flags.json) await write(formatStatus(status, badness, [status === 'unreadable' ? file : (message ?? file)]));
    if (status === 'unreadable') warn(message!);
  }
  await (flags.json ? printJson({ records }) : write(formatTally(records)));
}

/** `turnlog migrate`. */
export const command: Command = new Command('migrate')
  .description("record games again under the game's newest rules")
  .argument('<records...>', 'records, or folders of them')
  .addOption(gameOption())
  .addOption(new Option('--out <folder>', 'write the records here').conflicts('inPlace'))
  .option('--in-place', 'replace each record')
  .option('--force', 'let --out overwrite files')
  .option('--any-outcome', 'take games that end otherwise too')
  .addOption(workersOption('one for each core, from 500 records up'))
  .addOption(jsonOption())
  .addOption(maxStepsOption())
  .addHelpText(
    'after',
    examples(
      'migrate logs/pig --game ./pig.ts --out migrated',
      'migrate logs/pig --game ./pig.ts --in-place --any-outcome',
    ),
  )
  .action(migrate);
