/** What `play` and `resume` share: their flags, and all that happens from those flags to the last word. */
import { type Command, Option } from 'commander';
import { REFEREE, scriptOf } from '#core/engine';
import { count } from '#core/games';
import { audienceOf, changeDraws, type Recording, save, seatPlayers } from '#core/live';
import { type Problem, ProblemError, unwrap } from '#core/problem';
import { playersFromFlags, seatBots } from '../games/bot-flags.js';
import { type Draws, parseDraws } from '../storage/draws-file.js';
import type { OutputFile } from '../storage/output-file.js';
import { readWith } from '../storage/read-file.js';
import { report } from '../terminal/exit.js';
import { flagsAsTyped, maxStepsOption, type SharedFlags, TURNLOG } from '../terminal/flags.js';
import { formatMatch, formatOutcome } from '../terminal/format-story.js';
import { print, shellWord, warn, write } from '../terminal/output.js';
import { isInteractive } from '../terminal/screen.js';
import { sayNotSearched } from '../terminal/simulation-tables.js';
import { AwaitedBots } from './awaited-bots.js';
import { CtrlC } from './ctrl-c.js';
import { inputFromFile, inputFromPipe } from './decision-input.js';
import { inputFromKeys } from './keyboard-input.js';
import { type PlayersAndLimits, playToFile, type StopReason } from './play-to-file.js';
import { inputFromPrompt } from './prompt-input.js';
import { drain, type Session } from './table.js';

/** The flags of `play` and `resume`. */
export interface PlayFlags extends SharedFlags {
  readonly draws?: string;
  readonly decisions?: string;
  readonly out?: string;

  readonly quiet?: boolean;
}

/** Adds those flags, apart from `--out`, which each command words in its own way. */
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

    .addOption(maxStepsOption('stop the game at this step'))
    .option('--quiet', 'print only how it ends');
}

/** The numbers of `--draws`, if the flag is given. */
export async function drawsFromFlags({ draws }: PlayFlags): Promise<Draws | undefined> {
  return draws === undefined ? undefined : unwrap(await readWith(draws, parseDraws));
}

async function playersOf(session: Session, flags: PlayFlags, ctrlC: CtrlC): Promise<PlayersAndLimits> {
  const { game, match } = session.recording;
  const { decisions, maxSteps, quiet = false } = flags;
  const seated = decisions === undefined ? await seatBots(session.recording, flags) : [];
  const seats = [...match.seats.keys()];
  const common = { bots: new AwaitedBots(seated), quiet, maxSteps, ctrlC };
  if (decisions === undefined) {
    const input = !isInteractive()
      ? inputFromPipe(quiet, ctrlC.signal)
      : game.keys
        ? inputFromKeys(game.keys)
        : inputFromPrompt();
    return { ...common, people: seats.filter((seat) => !seated[seat]), input, audience: audienceOf(seated) };
  }
  if (flags.auto || flags.bot) warn('--decisions decides for every seat, so no bot plays.');
  return { ...common, people: seats, input: await inputFromFile(session, decisions), audience: REFEREE };
}

/** The same players under a new version, which has bots and keys of its own. A file or a pipe is read on. */
async function seatAgain(old: PlayersAndLimits, session: Session, flags: PlayFlags): Promise<PlayersAndLimits> {
  if (flags.decisions !== undefined) return old;
  const players = await playersOf(session, flags, old.ctrlC);
  players.bots.havePromised = old.bots.havePromised;
  players.bots.searches = old.bots.searches;
  if (!isInteractive()) return { ...players, input: old.input };
  old.input.close?.();
  return players;
}

/** Takes a draw that is out of range off the list, with all after it, so that the game can be resumed. */
function withoutBadDraw(session: Session, problem: Problem & { index: number }, file?: string, draws?: Draws): Problem {
  const listed = scriptOf(session.recording.match)?.script.length ?? 0;
  const line = draws?.lines[problem.index - (listed - draws.lines.length)];
  session.recording = changeDraws(session.recording, [], problem.index);
  return line === undefined ? problem : { ...problem, file, line };
}

function resumeCommand({ match }: Recording, file: string, flags: PlayFlags): string {
  const { game, auto, bot } = flags;
  const more = `${match.step >= flags.maxSteps ? ' --max-steps N' : ''}${scriptOf(match) ? ' [--draws MORE]' : ''}`;
  return `${TURNLOG} resume ${shellWord(file.replace(/^-/, './-'))}${flagsAsTyped({ game, auto, bot })}${more}`;
}

async function sayHowItEnded(
  ending: StopReason,
  recording: Recording,
  file: string,
  flags: PlayFlags,
  { audience, input }: PlayersAndLimits,
): Promise<void> {
  const { match } = recording;
  const steps = count(match.step, 'step');
  if (ending === 'over') {
    const { script = [], used = 0 } = scriptOf(match) ?? {};
    if (script.length > used) warn(`${count(script.length - used, 'draw')} went unused.`);
    try {
      await write(flags.quiet ? `${formatOutcome(match)}\n` : formatMatch(match, audience));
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
        `Saved the failed game in ${file}\nSee it with: ${TURNLOG} replay ${shellWord(file)}${flagsAsTyped({ game: flags.game })}`,
      );
    if (ending.kind === 'drawOutOfRange')
      warn('That draw and those after it are left out of the record: go on from it with --draws.');
  } else if (ending === 'maxSteps') warn(`Stopped by --max-steps ${flags.maxSteps}.`);
  else if (ending === 'noMove' && input.whenDry) warn(input.whenDry);
  if (match.next.kind === 'over') return print(`Saved ${steps} in ${file}`);
  return print(
    `\nSaved ${steps} of an unfinished game in ${file}\nGo on with: ${resumeCommand(recording, file, flags)}`,
  );
}

async function playAndSave(
  session: Session,
  store: (text: string) => Promise<OutputFile>,
  flags: PlayFlags,
  ctrlC: CtrlC,
  draws?: Draws,
): Promise<void> {
  const { game, match } = session.recording;
  session.recording = seatPlayers(session.recording, await playersFromFlags(game, match.seats.length, flags));
  let players = await playersOf(session, flags, ctrlC);
  await ctrlC.listen();
  const file = await store(drain(session));
  let ending: StopReason | undefined;
  try {
    while ((ending = await playToFile(session, file, players)) === 'newVersion')
      players = await seatAgain(players, session, flags);
    if (typeof ending === 'object' && ending.kind === 'drawOutOfRange')
      ending = withoutBadDraw(session, ending, flags.draws, draws);
  } catch (error) {
    if (!(error instanceof ProblemError) || error.cause.step === undefined) throw error;
    ending = error.cause;
  } finally {
    // A record ends with its failure, or else with a checkpoint.
    if (!file.appendFailed)
      file.append(typeof ending === 'object' && ending.record ? '' : save(session.recording), { sync: true });
    file.close();
    players.input.close?.();
  }
  const { skipped } = players.bots.searches;
  if (skipped > 0) warn(sayNotSearched(`${skipped} of`));
  await sayHowItEnded(ending, session.recording, file.file, flags, players);
  // A bot's timer or connection would keep the process alive. Ctrl-C may have come before its first promise.
  if (players.bots.havePromised || ending === 'interrupted') process.exit();
}

/** Plays on in `session`. Once the flags are found good, `store` puts the session's text in a file, which it leaves open. */
export async function playInTerminal(
  session: Session,
  store: (text: string) => Promise<OutputFile>,
  flags: PlayFlags,
  draws?: Draws,
): Promise<void> {
  const ctrlC = new CtrlC();
  try {
    await playAndSave(session, store, flags, ctrlC, draws);
  } finally {
    await ctrlC.close();
  }
}
