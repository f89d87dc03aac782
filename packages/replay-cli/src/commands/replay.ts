import { Command, Option } from 'commander';
import { isLeft } from 'fp-ts/lib/Either.js';
import {
  describeEvent,
  describeNewVersion,
  formatEvent,
  type OpenRecord,
  placed,
  type Problem,
  quote,
  refuse,
  refuseInput,
  replayOpened,
  Timeline,
  type ToldStep,
  unknownSeat,
  unwrap,
  unwrapAt,
  valueHistory,
  viewOf,
} from '#core';
import { usersGame } from '../games/load-game.js';
import { openFile } from '../games/open-records.js';
import { noLongerFails, report } from '../terminal/exit.js';
import { newCommand, repeated, type SharedFlags, wholeNumber } from '../terminal/flags.js';
import { formatMatch, formatStep } from '../terminal/format-story.js';
import { plainLine, printJson, warn, write, writeAll } from '../terminal/output.js';
import { isInteractive } from '../terminal/screen.js';
import { stepThrough } from '../terminal/step-through.js';

interface Flags extends SharedFlags {
  readonly to?: number;
  readonly seat?: number;
  readonly state?: boolean;
  readonly only?: readonly string[];
  readonly step?: boolean;
  readonly why?: string;
}

/** Cuts steps down to the events that `--only` names, and drops those that have none. */
function filterOf({ game, coming }: OpenRecord, { only, seat }: Flags): (step: ToldStep) => ToldStep | undefined {
  if (!only) return (step) => step;
  const types = only.flatMap((flag) => flag.split(','));
  const known = [{ game }, ...coming].flatMap((version) => Object.keys(version.game.evolve));
  const name = types.find((type) => !known.includes(type));
  // What a seat is told may have types of its own, which no list names.
  if (name !== undefined && !(game.redact && seat !== undefined))
    refuse({ kind: 'unknownName', what: 'event type', name, known });
  return (step) => {
    const events = step.events.filter(({ type }) => types.includes(type));
    return events.length > 0 ? { ...step, events } : undefined;
  };
}

/** Each change to one part of the state, one a line. */
function* reasons(file: string, opened: OpenRecord, path: string, flags: Flags): Generator<string> {
  let changes = 0;
  const onDiverged = (problem: Problem): void => {
    process.exitCode = report(placed(problem, { file }));
    if (problem.kind === 'diverged') warn('From there on, the game is followed as it plays today.');
  };
  for (const item of valueHistory(opened, path, flags, onDiverged)) {
    const { change: reason, within } = unwrapAt(item, { file });
    const { step, event, before, after, newVersion } = reason;
    const told = event
      ? `${formatEvent(event)}${within.game.describe ? `  ${describeEvent(within.game, within.match, event)}` : ''}`
      : newVersion === undefined
        ? '(not told)'
        : describeNewVersion(newVersion);
    yield `${plainLine(flags.json ? JSON.stringify(reason) : `${String(step).padStart(5)}  ${quote(before)} → ${quote(after)}  ${told}`.trimEnd())}\n`;
    changes++;
  }
  if (changes === 0) warn(`${path} never changed.`);
}

async function walk(file: string, opened: OpenRecord, { to = 0, seat, maxSteps }: Flags): Promise<void> {
  if (!isInteractive()) refuseInput('--step needs a terminal. Without one, use --to N.');
  const noSeat = unknownSeat(seat, opened.start.seats.length);
  if (noSeat) refuse(noSeat);
  const timeline = new Timeline(opened, { maxSteps });
  await stepThrough(timeline, to, seat);
  if (timeline.problem) refuse(timeline.problem, { file });
}

async function replay(file: string, flags: Flags): Promise<void> {
  const opened = unwrap(await openFile(file, await usersGame(flags), flags));
  if (flags.step) return walk(file, opened, flags);
  return flags.why === undefined ? tellAll(file, opened, flags) : writeAll(reasons(file, opened, flags.why, flags));
}

async function tellAll(file: string, opened: OpenRecord, flags: Flags): Promise<void> {
  const filter = filterOf(opened, flags);
  let { game, start: match } = opened;
  let problem: Problem | undefined;

  function* lines(): Generator<string> {
    for (const replayed of replayOpened(opened, flags)) {
      if (isLeft(replayed)) {
        problem = replayed.left;
        return;
      }
      const { before } = replayed.right;
      ({ game, match } = replayed.right);
      const step = !flags.state && filter(replayed.right.told);
      if (step) yield flags.json ? `${plainLine(JSON.stringify(step))}\n` : formatStep(before, step);
    }
  }

  await writeAll(lines());
  const isAllTold = problem?.kind === 'stateChanged' || (problem?.kind === 'diverged' && match.step === flags.to);
  if (problem && !isAllTold) refuse(problem, { file });
  if (flags.state) await printJson(flags.seat === undefined ? match.state : viewOf(game, match, flags.seat));
  else if (!flags.json && !flags.only) await write(formatMatch(game, match, flags.seat));
  if (problem) refuse(problem, { file });
  if (opened.record.failed && flags.to === undefined) warn(noLongerFails(opened.record.failed.law));
}

const EXAMPLES = [
  'game.jsonl',
  'game.jsonl --to 31 --state',
  'game.jsonl --why players.2.money',
  'game.jsonl --only bought --only paidRent',
  'game.jsonl --json > events.jsonl',
];

/** `turnlog replay`. */
export const command: Command = newCommand('replay', ['game', 'recordMaxSteps'], EXAMPLES)
  .description('tell a recorded game, checking it as it goes')
  .argument('<record>', 'the record to tell')
  .option('--to <step>', 'stop at this step; step 0 is the start', wholeNumber(0))
  .addOption(new Option('--state', 'print only the state there, as JSON').conflicts('only'))
  .option('--seat <n>', 'show only what this seat knew; seats count from 0', wholeNumber(0))
  .option('--only <type>', 'show only events of this type; may be repeated', repeated)
  .addOption(
    new Option(
      '--why <path>',
      'list each event that changed this part of the state, such as players.2.money',
    ).conflicts(['state', 'only']),
  )
  .addOption(new Option('--step', 'walk forwards and backwards by key').conflicts(['state', 'only', 'why', 'json']))
  .option('--json', 'print the event log, one line a step')
  .action(replay);
