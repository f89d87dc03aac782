import { type Command, Option } from 'commander';
import { count, figure } from '#core/games';
import { refuseInput, unwrap } from '#core/problem';
import type { OpenRecord } from '#core/replay';
import { DEFAULT_CONTEXT, diffGames, type DiffReport, diffVariant, type EventLog, sumUp } from '#core/tools/diff';
import { gameAtRevision } from '../games/load-game.js';
import { openFile, openGameFile } from '../games/open-records.js';
import { watchable } from '../loader/watch.js';
import { isFolder, recordsIn } from '../storage/find-records.js';
import { EXIT } from '../terminal/exit.js';
import { flagsAsTyped, newCommand, repeated, TURNLOG, wholeNumber } from '../terminal/flags.js';
import { formatDiff, type Named } from '../terminal/format-diff.js';
import { columns, print, printJson, shellWord, warn, write } from '../terminal/output.js';
import { eachRecord } from '../workers/each-record.js';
import { type DiffFlags, variantOfDiff } from '../workers/record-jobs.js';

interface Flags extends DiffFlags {
  readonly since?: string;
}

type AgainstRecord = Pick<DiffReport['ends']['a'], 'divergesAt' | 'stateChangedAt'>;

function warnIfDiverged(file: string, { divergesAt, stateChangedAt }: AgainstRecord): void {
  if (divergesAt !== undefined)
    warn(`${file}: from step ${divergesAt} on it does not play as it was recorded. It is compared as it plays today.`);
  if (stateChangedAt !== undefined)
    warn(
      `${file}: its state after step ${stateChangedAt} is not as it was recorded. It is compared as it plays today.`,
    );
}

async function show(report: DiffReport, a: Named, b: Named, flags: DiffFlags): Promise<void> {
  if (!report.same) process.exitCode = EXIT.found;
  if (report.neverIgnored.length > 0)
    warn(`--ignore ${report.neverIgnored.join(', ')} matched nothing in the steps that were compared.`);
  warnIfDiverged(a.name, report.ends.a);
  warnIfDiverged(b.name, report.ends.b);
  await (flags.json ? printJson(report) : write(formatDiff(report, a, b)));
}

async function diffTwo(fileA: string, fileB: string, flags: DiffFlags): Promise<void> {
  const [a, b] = [unwrap(await openGameFile(fileA, flags)), unwrap(await openGameFile(fileB, flags))];
  const named = (name: string, ...games: readonly (OpenRecord | EventLog)[]): Named => ({
    name,
    seats: games.find((game) => 'start' in game)?.start.seats ?? [],
  });
  await show(diffGames(a, b, flags), named(fileA, a, b), named(fileB, b, a), flags);
}

async function diffOne(file: string, flags: DiffFlags): Promise<void> {
  const { options, game } = await variantOfDiff(flags);
  const opened = unwrap(await openFile(file, game));
  const { seats } = opened.start;
  await show(diffVariant(opened, options), { name: file, seats }, { name: 'the variant', seats }, flags);
}

async function diffFolder(folder: string, flags: DiffFlags, typed: Flags): Promise<void> {
  // A module that does not load is one error, not one for each record.
  await variantOfDiff(flags);
  const impacts = [];
  for await (const impact of eachRecord('diffFile', recordsIn(folder), flags)) impacts.push(impact);
  const report = sumUp(impacts);
  const notCompared = impacts.filter(({ status }) => !(status in report.counts));
  for (const { message } of notCompared.slice(0, 5)) warn(message!);
  if (notCompared.length > 5) warn(`…and ${count(notCompared.length - 5, 'more record')} could not be compared.`);
  for (const impact of impacts) warnIfDiverged(impact.file, impact);
  process.exitCode =
    notCompared.length > 0 ? EXIT.badInput : report.counts.identical < impacts.length ? EXIT.found : EXIT.ok;
  if (flags.json) return printJson(report);
  if (notCompared.length === impacts.length) return;

  const { identical, sameOutcome, otherOutcome, stuck } = report.counts;
  const unfinished = impacts.filter((impact) => impact.unfinished).length;
  const counts = {
    identical,
    'differ, with the same outcome': sameOutcome - unfinished,
    ...(unfinished > 0 && { 'differ, and have no outcome yet': unfinished }),
    'differ, with another outcome': otherOutcome,
    'are stuck': stuck,
  };
  await print(
    columns(
      Object.entries(counts).map(([what, games]) => [figure(games), what]),
      [1],
    ),
  );
  const stuckAlike = impacts.find(({ status, step }) => status === 'stuck' && step === undefined);
  if (stuckAlike)
    await print(`\n${stuckAlike.file} differs in no step, but cannot be followed past ${stuckAlike.message}`);
  if (!report.groups[0]) return;
  const groups = report.groups.map(({ games, event, field, example }) => [
    figure(games),
    event === null ? '(not in an event)' : [event, field].filter(Boolean).join('.'),
    `${example.file}, step ${example.step}`,
  ]);
  const { bot, ignore, game, withGame, since } = typed;
  const again = flagsAsTyped({ game, since, auto: flags.auto, bot, ignore, with: flags.with, 'with-game': withGame });
  await print(`\n${columns([['Games', 'First difference', 'Example'], ...groups], [1, 2])}`);
  await print(`\nSee one with: ${TURNLOG} diff ${shellWord(report.groups[0].example.file)}${again}`);
}

/** `--since` makes the module at a revision the records' rules, and today's the variant. */
async function withRevision(flags: Flags): Promise<DiffFlags> {
  const { since, game } = flags;
  if (since === undefined) return flags;
  if (game === undefined) refuseInput('--since needs the rules that git should look up: --game MODULE.');
  return { ...flags, game: await gameAtRevision(game, since), withGame: game };
}

async function diff(a: string, b: string | undefined, typed: Flags): Promise<void> {
  const hasVariant = (typed.with ?? typed.withGame ?? typed.since) !== undefined;
  if (hasVariant === (b !== undefined))
    refuseInput('diff takes two files, or one record or folder with --with, --with-game or --since.');
  if (b !== undefined) return diffTwo(a, b, typed);
  const flags = await withRevision(typed);
  return isFolder(a) ? diffFolder(a, flags, typed) : diffOne(a, flags);
}

const EXAMPLES = [
  'a.jsonl b.jsonl',
  'game.jsonl theirs.jsonl --ignore turnEnded',
  'game.jsonl --with tiles.1.tax=3000 --auto',
  'logs/pig --game ./pig.ts --with-game ./pig-2.ts',
  'logs/pig --game ./pig.ts --since main',
];

/** `turnlog diff`. */
export const command: Command = newCommand(
  'diff',
  ['game', 'with', 'withGame', 'bot', 'recordWorkers', 'recordMaxSteps', 'json', 'watch'],
  EXAMPLES,
)
  .description('compare two games, or show what a change does to recorded ones')
  .argument('<a>', 'a record or an event log; with a variant, a record or a folder')
  .argument('[b]', 'the record or event log to compare it with')
  .addOption(
    new Option('--since <revision>', 'compare --game as git has it at this revision with what it is now').conflicts(
      'withGame',
    ),
  )
  .option('--context <n>', 'the equal steps to show around each difference', wholeNumber(0, 10_000), DEFAULT_CONTEXT)
  .option('--ignore <type[.field]>', 'leave out these events, or this field of them; may be repeated', repeated)
  .option('--auto', 'under a variant, let bots go on where the decisions stop fitting')
  .action(watchable(diff));
