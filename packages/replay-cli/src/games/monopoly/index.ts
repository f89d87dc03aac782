import { existsSync } from 'node:fs';
import { Option } from 'commander';
import { isLeft, left, right } from 'fp-ts/lib/Either.js';
import type { Game } from '#core/contract';
import { type OrProblem, type Problem, several } from '#core/problem';
import { readWith } from '../../storage/read-file.js';
import { wholeNumber } from '../../terminal/flags.js';
import { warn } from '../../terminal/output.js';
import type { BundledGame } from '../bundled-game.js';

/** Monopoly's flags and files. */
export const bundled: BundledGame = {
  load: async () => (await import('turnlog/games/monopoly')).default as unknown as Game,

  example: async () => (await import('turnlog/games/monopoly')).example,

  options: () => [
    new Option('--tiles <file>', 'the board (default: ./tiles.config, else the example)'),
    new Option('--players <file>', 'the players (default: ./players.config, else the example)'),
    new Option('--max-turns <n>', 'end with no winner after this many turns (default: 10000)').argParser(
      wholeNumber(1, 1_000_000),
    ),
  ],

  async setup(flags, base) {
    const { example, parsePlayers, parseTiles } = await import('turnlog/games/monopoly');
    const setup: Record<string, unknown> = { ...(base ?? example) };
    const problems: Problem[] = [];
    const sources: string[] = [];
    const parsers: Record<string, (text: string) => OrProblem<unknown>> = {
      tiles: parseTiles,
      players: parsePlayers,
    };
    for (const [part, parse] of Object.entries(parsers)) {
      const usual = !base && existsSync(`${part}.config`) ? `${part}.config` : undefined;
      const file = (flags[part] as string | undefined) ?? usual;
      sources.push(`the ${part} from ${file ?? (base ? 'the setup file' : 'the built-in example')}`);
      if (file === undefined) continue;
      const parsed = await readWith(file, parse);
      if (isLeft(parsed)) problems.push(parsed.left);
      else setup[part] = parsed.right;
    }
    if (problems.length > 0) return left(several(problems));
    if (flags.maxTurns !== undefined) setup.maxTurns = flags.maxTurns;
    warn(`Using ${sources.join(' and ')}.`);
    return right(setup);
  },
};
