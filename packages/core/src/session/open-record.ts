import { type Either, flatMap, isLeft, left, right } from 'fp-ts/lib/Either.js';
import type { AnyGame, Game, GameTypes } from '../contract/game.js';
import { type Chance, scripted, seeded } from '../engine/dice.js';
import { type Match, startParsed } from '../engine/match.js';
import { parseSetup } from '../engine/parse-setup.js';
import { badInput, placed, type Problem } from '../problem/problem.js';
import { type ParsedRecord, parseRecord } from '../record/parse-record.js';

/** A record together with the rules that it was played under, and its match at step 0. */
export interface OpenRecord<T extends GameTypes = GameTypes> {
  readonly game: Game<T>;
  readonly record: ParsedRecord;
  readonly start: Match<T>;
}

/** The game and every version before it, however their `previous` lists are nested. */
export function versionsOf<T extends GameTypes>(game: Game<T>): Game<T>[] {
  return [game, ...((game.previous ?? []) as Game<T>[]).flatMap(versionsOf)];
}

/** The chance that a record starts with. */
export function chanceOfRecord({ header, draws }: ParsedRecord): Chance {
  return header.seed === undefined ? scripted(draws) : seeded(header.seed);
}

/** The first of these games that has the record's name, in any of its versions. */
export function rulesFor(
  { header }: ParsedRecord,
  games: readonly Game[],
  alsoKnown: readonly string[] = [],
): Either<Problem, Game> {
  const game = games.find((newest) => versionsOf(newest).some(({ name }) => name === header.game));
  const known = [...new Set([...games.map(({ name }) => name), ...alsoKnown])];
  return game ? right(game) : left({ kind: 'unknownName', what: 'game', name: header.game, known, line: header.line });
}

/** Finds the version of the rules that the record names, and starts its game. */
export function openRecord<T extends GameTypes>(newest: Game<T>, record: ParsedRecord): Either<Problem, OpenRecord<T>> {
  const { game: name, version, line } = record.header;
  const versions = versionsOf(newest).filter((rules) => rules.name === name);
  if (versions.length === 0) return left({ kind: 'unknownName', what: 'game', name, known: [newest.name], line });
  const game = versions.find((rules) => rules.version === version);
  if (!game)
    return left({ kind: 'unknownVersion', game: name, version, known: versions.map((rules) => rules.version), line });
  const setup = parseSetup(game, record.header.setup);
  if (isLeft(setup)) return left(placed(setup.left, { line }));
  const start = startParsed(game, setup.right, chanceOfRecord(record));
  return isLeft(start) ? start : right({ game, record, start: start.right });
}

/** Reads a record's text, and opens it. */
export function openText<T extends GameTypes>(game: Game<T>, text: string): Either<Problem, OpenRecord<T>> {
  return flatMap(parseRecord(text), (record) => openRecord(game, record));
}

/** The problem with comparing these two, if they are different games. */
export function differentGames(a: AnyGame | undefined, b: AnyGame | undefined): Problem | undefined {
  return a && b && a.name !== b.name
    ? badInput(`these are records of two different games, ${a.name} and ${b.name}.`)
    : undefined;
}
