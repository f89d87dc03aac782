/** The files that list a simulation's games: `--csv` and `--keep`. A write that fails does not stop the games. */
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { onExit } from 'signal-exit';
import type { Game } from '#core/contract';
import { count } from '#core/games';
import { refuseInput } from '#core/problem';
import type { Scenario, SimulatedGame, SimulationPlan } from '#core/tools/simulate';
import { reportAndGoOn } from '../terminal/exit.js';
import { plainLine, warn } from '../terminal/output.js';
import { prepareFolder, writeWhole } from './output-file.js';
import { tryTo } from './read-file.js';

/** Plays all the games, and hands those of one batch after another to `list`. */
export type PlayAll = (list: (games: readonly SimulatedGame[]) => void | Promise<void>) => Promise<void>;

interface Column {
  readonly heading: string;
  readonly cell: (game: SimulatedGame) => unknown;
}

/** A column for each count, and for each metric. One that is a list in the first games has a column for each player. */
function measureColumns(
  game: Game,
  { counted = [] }: SimulationPlan,
  players: readonly string[],
  first: readonly SimulatedGame[],
): Column[] {
  const metrics = Object.keys(game.metrics ?? {}).flatMap((name): Column[] => {
    if (!first.some((listed) => Array.isArray(listed.metrics?.[name])))
      return [{ heading: name, cell: (listed) => listed.metrics?.[name] }];
    const valueOf = (value: number | readonly number[] | undefined, at: number): unknown =>
      typeof value === 'object' ? value[at] : value;
    return players.map((player, at) => ({
      heading: `${name} of ${player}`,
      cell: (listed) => valueOf(listed.metrics?.[name], at),
    }));
  });
  const counts = counted.map(({ name, field }): Column => ({
    heading: name,
    cell: ({ counts: all }) => all && (field ? JSON.stringify(all[name]) : (all[name]!.null ?? 0)),
  }));
  return [...metrics, ...counts];
}

/** The run, with a row for each game; with a variant, each row has both games of its seed. A name never becomes a formula. */
export function withCsv(run: PlayAll, file: string, scenarios: readonly Scenario[], plan: SimulationPlan): PlayAll {
  const names = scenarios.map(({ game, setup }) => game.seats(setup).map(({ name }) => name));
  const toCsv = (rows: unknown[][]): string => stringify(rows, { escape_formulas: true, cast: { string: plainLine } });
  const headings = names.flatMap((players, index) =>
    ['steps', 'status', 'winners', ...players.map((name) => `score of ${name}`)].map((heading) =>
      index > 0 ? `variant ${heading}` : heading,
    ),
  );
  const cellsOf = ({ variant, steps, status, winners, scores }: SimulatedGame): unknown[] => {
    const players = names[Number(variant)]!;
    const won = winners.map((player) => players[player]).join(' & ');
    return [steps, status, won, ...players.map((_, player) => scores?.[player])];
  };
  // These columns come last, so that the others keep their places.
  let measures: Column[][] | undefined;
  const rowsOf = (games: readonly SimulatedGame[]): unknown[][] => {
    const rows: unknown[][] = [];
    if (!measures) {
      measures = scenarios.map(({ game }, at) =>
        measureColumns(
          game,
          plan,
          names[at]!,
          games.filter(({ variant }) => Number(variant) === at),
        ),
      );
      const more = measures.flatMap((columns, at) =>
        columns.map(({ heading }) => (at > 0 ? `variant ${heading}` : heading)),
      );
      rows.push(['game', 'seed', 'rotation', ...headings, ...more]);
    }
    for (let at = 0; at < games.length; at += scenarios.length) {
      const pair = games.slice(at, at + scenarios.length);
      const { game, seed, rotation } = pair[0]!;
      const measured = pair.flatMap((listed, index) => measures![index]!.map(({ cell }) => cell(listed)));
      rows.push([game, seed, rotation, ...pair.flatMap(cellsOf), ...measured]);
    }
    return rows;
  };
  return async (list) => {
    let played = false;
    const content = async (add: (text: string) => void): Promise<void> => {
      let failure: Error | undefined;
      await run((games) => {
        try {
          if (!failure) add(toCsv(rowsOf(games)));
        } catch (error) {
          failure = error as Error;
        }
        return list(games);
      });
      played = true;
      if (failure) throw failure;
    };
    await writeWhole(file, content, { force: true }).catch((error: unknown) => {
      if (!played) throw error;
      reportAndGoOn(error);
    });
  };
}

const MOST_NAMED = 10;

function keptIn(folder: string): string[] {
  const names = existsSync(folder) ? tryTo('read this folder', folder, () => readdirSync(folder)) : [];
  return names.filter((name) => /^\d+\.jsonl$/.test(name)).map((name) => join(folder, name));
}

/** The run, with a record for each game, named by its number. A variant's go into a subfolder. */
export function withRecords(run: PlayAll, folder: string, total: number, force: boolean | undefined): PlayAll {
  prepareFolder(folder);
  const older = new Set([...keptIn(folder), ...keptIn(join(folder, 'variant'))]);
  if (!force && older.size > 0) {
    refuseInput('this folder holds the records of a simulation. Name another, or overwrite them with --force.', {
      file: folder,
    });
  }
  let unsaved = 0;
  async function keep({ game, variant, record }: SimulatedGame): Promise<void> {
    const name = `${String(game).padStart(String(total - 1).length, '0')}.jsonl`;
    const file = join(folder, variant ? 'variant' : '', name);
    try {
      await writeWhole(file, record!, { force, bulk: true });
      older.delete(file);
    } catch (error) {
      if (unsaved++ === 0) reportAndGoOn(error);
    }
  }
  return async (list) => {
    // Without this, signal-exit sets up its handlers anew for each draft, which takes longer than the writing.
    const release = onExit(() => {});
    try {
      await run(async (games) => {
        for (const game of games) await keep(game);
        await list(games);
      });
    } finally {
      release();
      if (unsaved > 1) warn(`…and ${count(unsaved - 1, 'more record')} could not be saved.`);
      const named = [...older].slice(0, MOST_NAMED).join(', ') + (older.size > MOST_NAMED ? ', …' : '');
      if (older.size > 0) warn(`${folder} still holds ${count(older.size, 'older record')}, not of this run: ${named}`);
    }
  };
}
