import { Command } from 'commander';
import { isLeft } from 'fp-ts/lib/Either.js';
import { startRecording } from '#core/live';
import { catchProblem, refuse } from '#core/problem';
import { gameArgument, loadGame } from '../games/load-game.js';
import { type SetupFlags, setupFromFlags, withSetupOptions } from '../games/setup-flags.js';
import { drawsFromFlags, type PlayFlags, playInTerminal, withPlayOptions } from '../play/play-in-terminal.js';
import { OutputFile, timeAsName } from '../storage/output-file.js';
import { reportAndGoOn } from '../terminal/exit.js';
import { isModulePath, newCommand } from '../terminal/flags.js';
import { print } from '../terminal/output.js';
import { secretSeed } from '../terminal/seeds.js';

type Flags = PlayFlags & SetupFlags;

async function play(name: string, flags: Flags): Promise<void> {
  const game = await loadGame(name);
  const setup = await setupFromFlags(game, flags);
  const draws = await drawsFromFlags(flags);
  const chance = draws ? { draws: draws.values } : { seed: flags.seed ?? secretSeed() };
  let output: OutputFile | undefined;
  async function store(text: string): Promise<OutputFile> {
    output = await (flags.out === undefined
      ? OutputFile.createIn('logs', `${game.name}-${timeAsName()}`)
      : OutputFile.create(flags.out, flags));
    await output.replace(text);
    return output;
  }

  const started = catchProblem(() => startRecording(game, { setup, ...chance }));
  try {
    if (isLeft(started)) {
      if (started.left.record)
        await store(started.left.record).then(({ file }) => print(`Saved the failed game in ${file}`), reportAndGoOn);
      refuse(started.left);
    }
    await playInTerminal(
      { newest: game, recording: started.right, store, draws },
      { ...flags, game: isModulePath(name) ? name : undefined },
    );
  } finally {
    output?.close();
  }
}

const EXAMPLES = [
  'monopoly',
  'knights --map tooth-and-brick',
  'monopoly --auto --seed 42 --out game.jsonl',
  'monopoly --draws dice.txt --decisions choices.txt',
  './pig.ts --bot 0=random --bot 1=./my-bot.ts',
];

/** `turnlog play`. */
export const command: Command = newCommand('play', ['bot', 'seed'], EXAMPLES)
  .description('play a game, and record it as it goes')
  .addArgument(gameArgument())
  .option('--out <file>', 'where to record it (default: a new file in logs/)')
  .action(play);

withSetupOptions(withPlayOptions(command));
