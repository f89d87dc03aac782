/** The files that list a simulation's games: `--csv` and `--keep`. */
import { appendFileSync, existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { refuseInput, type SimulatedGame } from '#core';
import { tryTo } from './read-file.js';

/** Takes the games of one batch after another. */
export type Listing = (games: readonly SimulatedGame[]) => void;

/** Refuses to let a report overwrite a file of a kind that turnlog reads. */
export function refuseToOverwrite(file: string): void {
  if (/\.(jsonl?|m?[jt]s|config|map|draws|decisions)$/i.test(file) && existsSync(file))
    refuseInput("this looks like a record or one of a game's files, so it is not overwritten. Name another.", { file });
}

/** A row for each game; with a variant, each row has both games of its seed. A name never becomes a formula. */
export function csvListing(file: string, names: readonly (readonly string[])[]): Listing {
  const toCsv = (rows: unknown[][]): string => stringify(rows, { escape_formulas: true });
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
  refuseToOverwrite(file);
  tryTo('write it', file, () => {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, toCsv([['game', 'seed', 'rotation', ...headings]]));
  });
  return (games) => {
    const rows: unknown[][] = [];
    for (const listed of games) {
      if (!listed.variant) rows.push([listed.game, listed.seed, listed.rotation]);
      rows.at(-1)!.push(...cellsOf(listed));
    }
    tryTo('write it', file, () => appendFileSync(file, toCsv(rows)));
  };
}

/** A record for each game, named by its number. A variant's go into a subfolder. */
export function recordListing(folder: string, total: number, force: boolean): Listing {
  tryTo('write it', folder, () => mkdirSync(folder, { recursive: true }));
  if (!force && readdirSync(folder).some((name) => /^(\d+\.jsonl|variant)$/.test(name))) {
    refuseInput('this folder holds the records of a simulation. Name another, or overwrite them with --force.', {
      file: folder,
    });
  }
  return (games) => {
    if (games.some(({ variant }) => variant))
      tryTo('write it', folder, () => mkdirSync(join(folder, 'variant'), { recursive: true }));
    for (const { game, variant, record } of games) {
      const name = `${String(game).padStart(String(total - 1).length, '0')}.jsonl`;
      const file = join(folder, variant ? 'variant' : '', name);
      tryTo('write it', file, () => writeFileSync(file, record!));
    }
  };
}
