import { Command, Option } from 'commander';
import { assertSeat, type Audience, gameOf, REFEREE, tell, type ToldStep, viewOf } from '#core/engine';
import { describeEvent, describeNewVersion, formatEvent } from '#core/live';
import { atPlace, placed, type Problem, problemIn, quote, refuse, refuseInput, unwrap } from '#core/problem';
import { type OpenRecord, replayChecked, Timeline, valueHistory, versionsIn } from '#core/replay';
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
  readonly seat?: Audience;
  readonly state?: boolean;
  readonly only?: readonly string[];
  readonly step?: boolean;
  readonly why?: string;
}

/** Cuts steps down to the events that `--only` names, and drops those that have none. */
function filterOf(opened: OpenRecord, { only, seat }: Flags): (step: ToldStep) => ToldStep | undefined {
  if (!only) return (step) => step;
  const types = only.flatMap((flag) => flag.split(','));
  const known = versionsIn(opened).flatMap(({ game }) => Object.keys(game.evolve));
  const name = types.find((type) => !known.includes(type));
  // What a seat is told may have types of its own, which no list names.
  if (name !== undefined && !(gameOf(opened.start).redact && seat !== undefined))
    refuse({ kind: 'unknownName', what: 'event type', name, known });
  return (step) => {
    const events = step.events.filter(({ type }) => types.includes(type));
    return events.length > 0 ? { ...step, events } : undefined;
  };
}

/** Each change to one part of the state, one a line. */
function* changesTo(file: string, opened: OpenRecord, path: string, flags: Flags): Generator<string> {
  let changes = 0;
  const onDiverged = (problem: Problem): void => {
    process.exitCode = report(placed(problem, { file }));
    if (problem.kind === 'diverged') warn('From there on, the game is followed as it plays today.');
  };
  const history = valueHistory(opened, path, flags.seat ?? REFEREE, flags, onDiverged);
  for (let item; (item = atPlace({ file }, () => history.next().value));) {
    const { change, within } = item;
    const game = gameOf(within);
    const { step, event, before, after, newVersion } = change;
    const told = event
      ? `${formatEvent(event)}${game.describe ? `  ${describeEvent(game, within, event)}` : ''}`
      : newVersion === undefined
        ? '(not told)'
        : describeNewVersion(newVersion);
    const line = `${String(step).padStart(5)}  ${quote(before)} → ${quote(after)}  ${told}`.trimEnd();
    yield `${plainLine(flags.json ? JSON.stringify(change) : line)}\n`;
    changes++;
  }
  if (changes === 0) warn(`${path} never changed.`);
}

async function walk(file: string, opened: OpenRecord, { to = 0, seat = REFEREE, maxSteps }: Flags): Promise<void> {
  if (!isInteractive()) refuseInput('--step needs a terminal. Without one, use --to N.');
  const timeline = new Timeline(opened, { maxSteps });
  await stepThrough(timeline, to, seat);
  if (timeline.problem) refuse(timeline.problem, { file });
}

async function replay(file: string, flags: Flags): Promise<void> {
  const opened = unwrap(await openFile(file, await usersGame(flags)));
  assertSeat(flags.seat ?? null, opened.start.seats.length);
  if (flags.step) return walk(file, opened, flags);
  return flags.why === undefined ? tellAll(file, opened, flags) : writeAll(changesTo(file, opened, flags.why, flags));
}

async function tellAll(file: string, opened: OpenRecord, flags: Flags): Promise<void> {
  const filter = filterOf(opened, flags);
  const { seat: audience = REFEREE } = flags;
  let match = opened.start;
  let problem: Problem | undefined;

  function* lines(): Generator<string> {
    try {
      for (const transition of replayChecked(opened, flags)) {
        const step = !flags.state && filter(tell(transition, audience));
        match = transition.after;
        if (step) yield flags.json ? `${plainLine(JSON.stringify(step))}\n` : formatStep(transition.before, step);
      }
    } catch (error) {
      problem = problemIn(error);
    }
  }

  await writeAll(lines());
  const isAllTold = problem?.kind === 'stateChanged' || (problem?.kind === 'diverged' && match.step === flags.to);
  if (problem && !isAllTold) refuse(problem, { file });
  if (flags.state) await printJson(viewOf(match, audience));
  else if (!flags.json && !flags.only) await write(formatMatch(match, audience));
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
