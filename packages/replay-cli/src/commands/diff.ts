import { Command } from 'commander';
import {
  badInput,
  DEFAULT_CONTEXT,
  diffGames,
  type DiffReport,
  diffVariant,
  type EventLog,
  isEventLog,
  type OpenRecord,
  parseEventLog,
  refuse,
  sumUp,
  unwrap,
  unwrapAt,
} from '#core';
import { botOption } from '../games/bot-flags.js';
import { usersGame } from '../games/load-game.js';
import { isFolder, openFile, openFileText, recordsIn } from '../games/open-records.js';
import { withVariantOptions } from '../games/variant-flags.js';
import { readText } from '../storage/read-file.js';
import { EXIT } from '../terminal/exit.js';
import {
  examples,
  gameFlag,
  gameOption,
  jsonOption,
  maxStepsOption,
  repeated,
  wholeNumber,
  workersOption,
} from '../terminal/flags.js';
import { formatDiff, type Named } from '../terminal/format-diff.js';
import { columns, count, figure, print, printJson, shellWord, warn, write } from '../terminal/output.js';
import { eachRecord } from '../workers/each-record.js';
import { type DiffFlags, variantOfDiff } from '../workers/record-jobs.js';

interface Flags extends DiffFlags {
  readonly json?: boolean;
}

function warnIfDiverged(file: string, step: number | undefined): void {
  if (step !== undefined)
    warn(`${file}: from step ${step} on it does not play as it was recorded. It is compared as it plays today.`);
}

async function show(report: DiffReport, a: Named, b: Named, flags: Flags): Promise<void> {
  if (!report.same) process.exitCode = EXIT.found;
  if (report.neverIgnored.length > 0)
    warn(`--ignore ${report.neverIgnored.join(', ')} matched nothing in the steps that were compared.`);
  warnIfDiverged(a.name, report.ends.a.divergesAt);
  warnIfDiverged(b.name, report.ends.b.divergesAt);
  await (flags.json ? printJson(report) : write(formatDiff(report, a, b)));
}

async function readGame(file: string, flags: Flags): Promise<OpenRecord | EventLog> {
  const text = unwrap(readText(file, 'record'));
  return isEventLog(text)
    ? unwrapAt(parseEventLog(text), { file })
    : unwrap(await openFileText(file, text, await usersGame(flags), flags));
}

async function diffTwo(fileA: string, fileB: string, flags: Flags): Promise<void> {
  const [a, b] = [await readGame(fileA, flags), await readGame(fileB, flags)];
  const named = (name: string, ...games: readonly (OpenRecord | EventLog)[]): Named => ({
    name,
    seats: games.find((game) => 'start' in game)?.start.seats ?? [],
  });
  await show(diffGames(a, b, flags), named(fileA, a, b), named(fileB, b, a), flags);
}

async function diffOne(file: string, flags: Flags): Promise<void> {
  const { options, game } = await variantOfDiff(flags);
  const opened = unwrap(await openFile(file, game, flags));
  const { seats } = opened.start;
  await show(diffVariant(opened, options), { name: file, seats }, { name: 'the variant', seats }, flags);
}

async function diffFolder(folder: string, flags: Flags): Promise<void> {
  // A module that does not load is one error, not one for each record.
  await variantOfDiff(flags);
  const impacts = [];
  for await (const impact of eachRecord('diffFile', recordsIn(folder), flags)) impacts.push(impact);
  const report = sumUp(impacts);
  const unreadable = impacts.filter(({ status }) => status === 'unreadable');
  for (const { message } of unreadable.slice(0, 5)) warn(message!);
  if (unreadable.length > 5) warn(`…and ${count(unreadable.length - 5, 'more record')} could not be compared.`);
  for (const { file, divergesAt } of impacts) warnIfDiverged(file, divergesAt);
  process.exitCode = unreadable.length > 0 ? EXIT.badInput : report.groups.length > 0 ? EXIT.found : EXIT.ok;
  if (flags.json) return printJson(report);
  if (unreadable.length === impacts.length) return;

  const { identical, sameOutcome, otherOutcome, stuck } = report.counts;
  const counts = {
    identical,
    'differ, with the same outcome': sameOutcome,
    'end otherwise': otherOutcome,
    'are stuck': stuck,
  };
  await print(
    columns(
      Object.entries(counts).map(([what, games]) => [figure(games), what]),
      [1],
    ),
  );
  if (!report.groups[0]) return;
  const groups = report.groups.map(({ games, event, field, example }) => [
    figure(games),
    event === null ? '(not in an event)' : [event, field].filter(Boolean).join('.'),
    `${example.file}, step ${example.step}`,
  ]);
  const again = [
    flags.auto ? ' --auto' : '',
    ...Object.entries({ bot: flags.bot, ignore: flags.ignore }).flatMap(([flag, values = []]) =>
      values.map((value) => ` --${flag} ${shellWord(value)}`),
    ),
    ...(flags.with ?? []).map((change) => ` --with ${shellWord(change)}`),
    flags.withGame ? ` --with-game ${shellWord(flags.withGame)}` : '',
  ];
  await print(`\n${columns([['Games', 'First difference', 'Example'], ...groups], [1, 2])}`);
  await print(
    `\nSee one with: turnlog diff ${shellWord(report.groups[0].example.file)}${gameFlag(flags.game)}${again.join('')}`,
  );
}

async function diff(a: string, b: string | undefined, flags: Flags): Promise<void> {
  const hasVariant = flags.with !== undefined || flags.withGame !== undefined;
  if (hasVariant === (b !== undefined))
    refuse(badInput('diff takes two files, or one record or folder with --with or --with-game.'));
  if (b !== undefined) return diffTwo(a, b, flags);
  return isFolder(a) ? diffFolder(a, flags) : diffOne(a, flags);
}

/** `turnlog diff`. */
export const command: Command = new Command('diff')
  .description('compare two games, or show what a change does to recorded ones')
  .argument('<a>', 'a record or an event log; with a variant, a record or a folder')
  .argument('[b]', 'the record or event log to compare it with')
  .addOption(gameOption())
  .option('--context <n>', 'the equal steps to show around each difference', wholeNumber(0, 10_000), DEFAULT_CONTEXT)
  .option('--ignore <type[.field]>', 'leave out these events, or this field of them; may be repeated', repeated)
  .option('--auto', 'under a variant, let bots go on where the decisions stop fitting')
  .addOption(botOption())
  .addOption(workersOption('one for each core, from 500 records up'))
  .addOption(jsonOption())
  .addOption(maxStepsOption())
  .addHelpText(
    'after',
    examples(
      'diff a.jsonl b.jsonl',
      'diff game.jsonl theirs.jsonl --ignore turnEnded',
      'diff game.jsonl --with tiles.1.tax=3000 --auto',
      'diff logs/pig --game ./pig.ts --with-game ./pig-2.ts',
    ),
  )
  .action(diff);

withVariantOptions(command);
