/** What `play` and `resume` share: their flags, and all that happens from those flags to the last word. */
import { type Command, Option } from 'commander';
import { noSearches } from '#core/bots';
import type { Game } from '#core/contract';
import { type Audience, scriptOf } from '#core/engine';
import { count } from '#core/games';
import { audienceOf, changeDraws, type Recording, save, seatPlayers, takeText } from '#core/live';
import { type Problem, unwrap } from '#core/problem';
import { botsFromFlags, playersFromFlags, seatBots } from '../games/bot-flags.js';
import { type Draws, parseDraws } from '../storage/draws-file.js';
import type { OutputFile } from '../storage/output-file.js';
import { readWith } from '../storage/read-file.js';
import { report } from '../terminal/exit.js';
import { flagsAsTyped, maxStepsOption, type SharedFlags, TURNLOG } from '../terminal/flags.js';
import { formatMatch, formatOutcome } from '../terminal/format-story.js';
import { print, shellWord, warn, write } from '../terminal/output.js';
import { isInteractive } from '../terminal/screen.js';
import { sayNotSearched } from '../terminal/simulation-tables.js';
import { CtrlC } from './ctrl-c.js';
import { type PlayersAndLimits, PlayToFile, type StopReason } from './play-to-file.js';
import { inputFromFile, inputFromPipe } from './screens/decision-input.js';
import { inputFromKeys } from './screens/keyboard-input.js';
import { inputFromPrompt } from './screens/prompt-input.js';

/** A game to play on in. Its recording has only the text that the file lacks. */
interface GameToPlay {
  readonly newest: Game;
  readonly recording: Recording;
  /** Puts that text in a file, which it leaves open. It is called once the flags are found good. */
  readonly store: (text: string) => Promise<OutputFile>;
  /** What `--draws` has added. */
  readonly draws: Draws | undefined;
}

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

async function playersOf(flags: PlayFlags, ctrlC: CtrlC): Promise<Pick<PlayersAndLimits, 'bots' | 'inputFor'>> {
  if (flags.decisions !== undefined) {
    if (flags.auto || flags.bot) warn('--decisions decides for every seat, so no bot plays.');
    const file = await inputFromFile(flags.decisions);
    return { bots: undefined, inputFor: () => file };
  }
  const named = await botsFromFlags(flags);
  const pipe = isInteractive() ? undefined : inputFromPipe(flags.quiet ?? false, ctrlC.signal);
  return {
    bots: (recording) => seatBots(recording, named, flags),
    inputFor: ({ keys }) => pipe ?? (keys ? inputFromKeys(keys) : inputFromPrompt()),
  };
}

/** The problem of a draw that is out of range, with its place in the file of `--draws` if it is from there. */
function placeBadDraw(
  { match }: Recording,
  problem: Problem & { index: number },
  file?: string,
  draws?: Draws,
): Problem {
  const listed = scriptOf(match)?.script.length ?? 0;
  const line = draws?.lines[problem.index - (listed - draws.lines.length)];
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
  audience: Audience,
  whenDry: string | undefined,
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
  else if (ending === 'noMove' && whenDry) warn(whenDry);
  if (match.next.kind === 'over') return print(`Saved ${steps} in ${file}`);
  return print(
    `\nSaved ${steps} of an unfinished game in ${file}\nGo on with: ${resumeCommand(recording, file, flags)}`,
  );
}

async function playAndSave(
  { newest, store, draws, ...given }: GameToPlay,
  flags: PlayFlags,
  ctrlC: CtrlC,
): Promise<void> {
  const { maxSteps, quiet = false } = flags;
  const { game, match } = given.recording;
  const start = seatPlayers(given.recording, await playersFromFlags(game, match.seats.length, flags));
  const { bots, inputFor } = await playersOf(flags, ctrlC);
  let audience = audienceOf(bots?.(start) ?? []);
  const searches = noSearches();
  await ctrlC.listen();
  const file = await store(takeText(start).text);
  const playing = new PlayToFile(start, file, { game: newest, bots, inputFor, searches, quiet, maxSteps, ctrlC });
  let ending: StopReason | undefined;
  let recording: Recording | undefined;
  try {
    ending = await playing.play();
    recording = playing.host.recording;
    if (ending === 'over') audience = audienceOf(bots?.(recording) ?? []);
    if (typeof ending === 'object' && ending.kind === 'drawOutOfRange') {
      // That draw and all after it go off the list, so that the game can be resumed.
      recording = changeDraws(recording, [], ending.index);
      ending = placeBadDraw(playing.host.recording, ending, flags.draws, draws);
    }
  } finally {
    const problem = typeof ending === 'object' ? ending : undefined;
    // A record ends with its failure, or else with a checkpoint.
    if (!file.appendFailed) file.append(problem?.record ?? save(recording ?? playing.host.recording), { sync: true });
    file.close();
    playing.input?.close?.(problem);
  }
  if (searches.skipped > 0) warn(sayNotSearched(`${searches.skipped} of`));
  await sayHowItEnded(ending, recording, file.file, flags, audience, playing.input?.whenDry);
  // A bot's timer or connection would keep the process alive. Ctrl-C may have come before its first promise.
  if (playing.host.hasAwaitedBot || ending === 'interrupted') process.exit();
}

/** Plays a game on, as the flags say. */
export async function playInTerminal(game: GameToPlay, flags: PlayFlags): Promise<void> {
  const ctrlC = new CtrlC();
  try {
    await playAndSave(game, flags, ctrlC);
  } finally {
    await ctrlC.close();
  }
}
