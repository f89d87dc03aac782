/** The files that list a simulation's games: `--csv` and `--keep`. */
import { appendFileSync, existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { badInput, refuse, type SimulatedGame } from '#core';
import { fileProblem } from './read-file.js';

/** Takes the games of one batch after another. */
export type Listing = (games: readonly SimulatedGame[]) => void;

function writing(file: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    refuse(fileProblem('write it', file, error));
  }
}

/** Refuses to let a report overwrite a file of a kind that turnlog reads. */
export function refuseInput(file: string): void {
  if (/\.(jsonl?|m?[jt]s|config|map|draws|decisions)$/i.test(file) && existsSync(file))
    refuse(
      badInput("this looks like a record or one of a game's files, so it is not overwritten. Name another.", { file }),
    );
}

/** A row for each game; with a variant, each row has both games of its seed. A name never becomes a formula. */
export function csvListing(file: string, names: readonly (readonly string[])[]): Listing {
  const toCsv = (rows: unknown[][]): string => stringify(rows, { escape_formulas: true });
  const headings = names.flatMap((players, scenario) =>
    ['steps', 'status', 'winners', ...players.map((name) => `score of ${name}`)].map((heading) =>
      scenario > 0 ? `variant ${heading}` : heading,
    ),
  );
  const cellsOf = ({ variant, steps, status, winners, scores }: SimulatedGame): unknown[] => {
    const players = names[Number(variant)]!;
    return [
      steps,
      status,
      winners.map((player) => players[player]).join(' & '),
      ...players.map((_, player) => scores?.[player]),
    ];
  };
  refuseInput(file);
  writing(file, () => {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, toCsv([['game', 'seed', 'rotation', ...headings]]));
  });
  return (games) => {
    const rows: unknown[][] = [];
    for (const listed of games) {
      if (!listed.variant) rows.push([listed.game, listed.seed, listed.rotation]);
      rows.at(-1)!.push(...cellsOf(listed));
    }
    writing(file, () => appendFileSync(file, toCsv(rows)));
  };
}

/** A record for each game, named by its number. A variant's go into a subfolder. */
export function recordListing(folder: string, total: number, force: boolean): Listing {
  writing(folder, () => mkdirSync(folder, { recursive: true }));
  if (!force && readdirSync(folder).some((name) => /^(\d+\.jsonl|variant)$/.test(name))) {
    refuse(
      badInput('this folder holds the records of a simulation. Name another, or overwrite them with --force.', {
        file: folder,
      }),
    );
  }
  return (games) => {
    if (games.some(({ variant }) => variant))
      writing(folder, () => mkdirSync(join(folder, 'variant'), { recursive: true }));
    for (const { game, variant, record } of games) {
      const file = join(
        folder,
        variant ? 'variant' : '',
        `${String(game).padStart(String(total - 1).length, '0')}.jsonl`,
      );
      writing(file, () => writeFileSync(file, record!));
    }
  };
}
