import { Command } from 'commander';
import { badInput } from '#core/engine/problem';
import { loadOpened } from '#core/play/load';
import { changeDraws, drain } from '#core/play/recording';
import { RecordFile } from '../files/record-file.js';
import { openFile } from '../files/records.js';
import { examples, gameOption } from '../flags.js';
import { usersGame } from '../games/module.js';
import { orStop, stop } from '../stop.js';
import { drawsFromFlags, sit, type SittingFlags, withSittingOptions } from '../table/sitting.js';

async function resume(file: string, flags: SittingFlags): Promise<void> {
  const { out } = flags;
  const game = await usersGame(flags);
  const draws = drawsFromFlags(flags);
  // The lock comes before the reading, so that nobody adds to the record in between.
  const original = out === undefined ? await RecordFile.reopen(file) : undefined;
  const opened = orStop(await openFile(file, game));
  const loaded = orStop(loadOpened(opened, opened.text, { maxSteps: flags.maxSteps }), { file });
  if (opened.record.checkpoints.at(-1)?.outcome)
    stop(badInput('this game is over, so there is nothing to resume.', { file }));

  const unwritten = original ? drain(loaded)[1] : loaded;
  const recording = draws ? orStop(changeDraws(unwritten, draws.values), { file }) : unwritten;
  const open = async (): Promise<RecordFile> => {
    original?.mendEnd(opened.record.torn !== undefined);
    return original ?? RecordFile.create(out!, flags);
  };
  await sit(recording, open, flags, draws);
}

/** `turnlog resume`. */
export const command: Command = new Command('resume')
  .description('go on with an unfinished game')
  .argument('<record>', 'the record to add to')
  .addOption(gameOption())
  .option('--out <file>', 'go on in a new record, and leave this one as it is')
  .addHelpText(
    'after',
    examples('resume game.jsonl', 'resume game.jsonl --auto', 'resume pig.jsonl --game ./pig.ts --draws more-dice.txt'),
  )
  .action(resume);

withSittingOptions(command);
