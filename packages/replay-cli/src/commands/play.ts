import { Command } from 'commander';
import { isLeft } from 'fp-ts/lib/Either.js';
import { refuse, Session, startRecording } from '#core';
import { gameArgument, loadGame } from '../games/load-game.js';
import { type SetupFlags, setupFromFlags, withSetupOptions } from '../games/setup-flags.js';
import { isModulePath } from '../loader/import-module.js';
import { drawsFromFlags, type PlayFlags, playInTerminal, withPlayOptions } from '../play/play-in-terminal.js';
import { RecordFile } from '../storage/record-file.js';
import { newCommand, seedOf } from '../terminal/flags.js';
import { print } from '../terminal/output.js';

type Flags = PlayFlags & SetupFlags;

async function play(name: string, flags: Flags): Promise<void> {
  const game = await loadGame(name);
  const setup = await setupFromFlags(game, flags);
  const draws = drawsFromFlags(flags);
  const chance = draws ? { draws: draws.values } : { seed: seedOf(flags) };
  const now = new Date().toISOString().slice(0, 19).replace('T', '-').replaceAll(':', '');
  const createFile = (): Promise<RecordFile> =>
    flags.out === undefined ? RecordFile.createIn('logs', `${game.name}-${now}`) : RecordFile.create(flags.out, flags);

  const started = startRecording(game, { setup, ...chance });
  if (!isLeft(started))
    return playInTerminal(
      new Session(started.right),
      createFile,
      { ...flags, game: isModulePath(name) ? name : undefined },
      draws,
    );
  if (started.left.record) {
    const file = await createFile();
    file.append(started.left.record, { sync: true });
    await print(`Saved the failed game in ${file.file}`);
  }
  refuse(started.left);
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
