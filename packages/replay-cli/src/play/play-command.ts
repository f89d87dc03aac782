/** What `play` and `resume` share: their flags, and one sitting at a game from those flags to the last word. */
import { type Command, Option } from 'commander';
import { audienceOf, CHANCE, changeDraws, type Problem, ProblemError, type Recording, unwrap } from '#core';
import { botOption, seatBots, type SeatingFlags } from '../games/bot-flags.js';
import { type Draws, parseDraws } from '../storage/draws-file.js';
import { readWith } from '../storage/read-file.js';
import type { RecordFile } from '../storage/record-file.js';
import { report } from '../terminal/exit.js';
import { gameFlag, maxStepsOption } from '../terminal/flags.js';
import { formatMatch } from '../terminal/format-story.js';
import { count, print, shellWord, warn, write } from '../terminal/output.js';
import { isInteractive } from '../terminal/screen.js';
import { answersFromFile, answersFromPipe, answersFromPrompt } from './decision-input.js';
import { answersFromKeys } from './keyboard-input.js';
import { type Company, type Ending, Table } from './play-to-file.js';

/** The flags of a sitting. */
export interface PlayFlags extends SeatingFlags {
  readonly draws?: string;
  readonly decisions?: string;
  readonly out?: string;
  readonly force?: boolean;
  readonly quiet?: boolean;
  readonly maxSteps: number;
  /** The module of the rules, if they are not bundled. */
  readonly game?: string | undefined;
}

/** Adds the flags of a sitting, apart from `--out`, which each command words in its own way. */
export function withPlayOptions(command: Command): Command {
  return command
    .option('--force', 'let --out overwrite a file')
    .addOption(
      new Option('--draws <file>', 'script the chance: whole numbers between spaces, commas or line ends').conflicts(
        'seed',
      ),
    )
    .option('--decisions <file>', "take every seat's decisions from a file, one label a line")
    .option('--auto', "let a bot take people's seats")
    .addOption(botOption())
    .addOption(maxStepsOption('stop the game at this step'))
    .option('--quiet', 'print only how it ends');
}

/** The numbers of `--draws`, if the flag is given. */
export function drawsFromFlags({ draws }: PlayFlags): Draws | undefined {
  return draws === undefined ? undefined : unwrap(readWith(draws, parseDraws));
}

async function gather({ game, match }: Recording, flags: PlayFlags, interrupted: AbortSignal): Promise<Company> {
  const { decisions, maxSteps, quiet = false } = flags;
  const bots = await seatBots(game, match.seats, flags);
  if (decisions === undefined) {
    const atTerminal = game.keys ? answersFromKeys(game.keys) : answersFromPrompt();
    const answers = isInteractive() ? atTerminal : answersFromPipe(quiet, interrupted);
    return { bots, answers, audience: audienceOf(bots), quiet, maxSteps, interrupted };
  }
  if (flags.auto || flags.bot) warn('--decisions decides for every seat, so no bot plays.');
  return { bots: [], answers: answersFromFile(decisions), audience: undefined, quiet, maxSteps, interrupted };
}

/** Takes a draw that is out of range off the list, with all after it, so that the game can be resumed. */
function withoutBadDraw(table: Table, problem: Problem & { index: number }, file?: string, draws?: Draws): Problem {
  const chance = table.recording.match[CHANCE];
  const listed = 'script' in chance ? chance.script.length : 0;
  const line = draws?.lines[problem.index - (listed - draws.lines.length)];
  table.recording = unwrap(changeDraws(table.recording, [], problem.index));
  return line === undefined ? problem : { ...problem, file, line };
}

function resumeCommand({ match }: Recording, file: string, flags: PlayFlags): string {
  const chance = match[CHANCE];
  return [
    `turnlog resume ${shellWord(file)}${gameFlag(flags.game)}`,
    ...(flags.auto ? ['--auto'] : []),
    ...(flags.bot ?? []).map((bot) => `--bot ${shellWord(bot)}`),
    ...(match.step >= flags.maxSteps ? ['--max-steps N'] : []),
    ...('script' in chance ? ['[--draws MORE]'] : []),
  ].join(' ');
}

async function sayHowItEnded(
  ending: Ending,
  recording: Recording,
  file: string,
  flags: PlayFlags,
  company: Company,
): Promise<void> {
  const { game, match } = recording;
  const steps = count(match.step, 'step');
  if (ending === 'over') {
    const chance = match[CHANCE];
    const unused = 'script' in chance ? chance.script.length - chance.used : 0;
    if (unused > 0) warn(`${count(unused, 'draw')} went unused.`);
    try {
      const picture = formatMatch(flags.quiet ? { ...game, render: undefined } : game, match, company.audience);
      await write(flags.quiet ? picture.slice(1) : picture);
    } finally {
      await print(`Saved ${steps} in ${file}`);
    }
    return;
  }
  if (typeof ending === 'object') {
    const status = report(ending);
    if (ending.kind !== 'outOfDraws') process.exitCode = status;
    if (ending.record)
      return print(
        `Saved the failed game in ${file}\nSee it with: turnlog replay ${shellWord(file)}${gameFlag(flags.game)}`,
      );
    if (ending.kind === 'drawOutOfRange')
      warn('That draw and those after it are left out of the record: go on from it with --draws.');
  } else if (ending === 'maxSteps') warn(`Stopped by --max-steps ${flags.maxSteps}.`);
  else if (ending === 'noAnswer' && company.answers.whenDry) warn(company.answers.whenDry);
  if (match.next.kind === 'over') return print(`Saved ${steps} in ${file}`);
  return print(
    `\nSaved ${steps} of an unfinished game in ${file}\nGo on with: ${resumeCommand(recording, file, flags)}`,
  );
}

/** Plays on from `recording`, whose text is what the file lacks. The file is opened only once the flags are found good. */
export async function sit(
  recording: Recording,
  fileToWrite: () => Promise<RecordFile>,
  flags: PlayFlags,
  draws?: Draws,
): Promise<void> {
  const interruption = new AbortController();
  const company = await gather(recording, flags, interruption.signal);
  process.on('SIGINT', () => interruption.abort());
  const file = await fileToWrite();
  const table = new Table(recording, file, company);
  let ending: Ending;
  try {
    ending = await table.play();
    if (typeof ending === 'object' && ending.kind === 'drawOutOfRange')
      ending = withoutBadDraw(table, ending, flags.draws, draws);
  } catch (error) {
    if (!(error instanceof ProblemError) || error.cause.step === undefined) throw error;
    ending = error.cause;
  } finally {
    table.finish();
    file.close();
    company.answers.close();
  }
  await sayHowItEnded(ending, table.recording, file.file, flags, company);
}
