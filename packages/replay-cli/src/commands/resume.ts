import { existsSync } from 'node:fs';
import { Command } from 'commander';
import { changeDraws, loadOpened, takeText } from '#core/live';
import { atPlace, refuseInput, unwrap } from '#core/problem';
import { recordedOutcome } from '#core/replay';
import { usersGame } from '../games/load-game.js';
import { openFile } from '../games/open-records.js';
import { drawsFromFlags, type PlayFlags, playInTerminal, withPlayOptions } from '../play/play-in-terminal.js';
import { OutputFile } from '../storage/output-file.js';
import { newCommand, wholeNumber } from '../terminal/flags.js';

async function resume(file: string, flags: PlayFlags & { readonly at?: number }): Promise<void> {
  const { out, at } = flags;
  if (at !== undefined && out === undefined) refuseInput('--at branches into a new record, so it needs --out FILE.');
  const game = await usersGame(flags);
  const draws = await drawsFromFlags(flags);
  let output: OutputFile | undefined;
  // The lock comes before the reading, so that nobody adds to the record in between. --out may name the record too.
  if (out === undefined) output = await OutputFile.reopen(file);
  else if (existsSync(out)) output = await OutputFile.create(out, flags);
  try {
    const opened = unwrap(await openFile(file, game));
    const loaded = atPlace({ file }, () => loadOpened(opened, opened.text, { to: at, maxSteps: flags.maxSteps }));
    if (at === undefined ? recordedOutcome(opened.record) : loaded.match.next.kind === 'over')
      refuseInput(
        'this game is over, so there is nothing to resume. Branch from an earlier step with --at N --out FILE.',
        { file },
      );

    const kept = out === undefined ? takeText(loaded).rest : loaded;
    // A branch with draws of its own leaves the rest of the old list behind.
    const recording = draws
      ? atPlace({ file }, () => changeDraws(kept, draws.values, at === undefined ? Infinity : 0))
      : kept;
    const store = async (text: string): Promise<OutputFile> => {
      output ??= await OutputFile.create(out!, flags);
      if (out === undefined) {
        output.mendEnd(opened.record.torn !== undefined);
        output.append(text);
      } else await output.replace(text, { copyOf: [file] });
      return output;
    };
    await playInTerminal({ newest: opened.newest, recording, store, draws }, flags);
  } finally {
    output?.close();
  }
}

const EXAMPLES = [
  'game.jsonl',
  'game.jsonl --auto',
  'game.jsonl --at 15 --out what-if.jsonl',
  'pig.jsonl --game ./pig.ts --draws more-dice.txt',
];

/** `turnlog resume`. */
export const command: Command = newCommand('resume', ['bot', 'game'], EXAMPLES)
  .description('go on with an unfinished game')
  .argument('<record>', 'the record to add to')
  .option('--at <step>', 'branch from this step; needs --out', wholeNumber(0))
  .option('--out <file>', 'go on in a new record, and leave this one as it is')
  .action(resume);

withPlayOptions(command);
