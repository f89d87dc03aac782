import { flatMap, isLeft, left, right } from 'fp-ts/lib/Either.js';
import type { AnyGame, Game } from '../contract/game.js';
import { type Chance, scripted, seeded } from '../engine/dice.js';
import { type Match, startParsed } from '../engine/match.js';
import { parseSetup } from '../engine/parse-setup.js';
import { badInput, type OrProblem, placed, type Problem } from '../problem/problem.js';
import { type ParsedRecord, parseRecord } from '../record/parse-record.js';

/** A record together with the rules that it was played under, and its match at step 0. */
export interface OpenRecord {
  readonly game: Game;
  /** The newest version of those rules. */
  readonly newest: Game;
  readonly record: ParsedRecord;
  readonly start: Match;
}

/** The game and every version before it, however their `previous` lists are nested. */
export function versionsOf(game: Game): Game[] {
  return [game, ...((game.previous ?? []) as Game[]).flatMap(versionsOf)];
}

/** The chance that a record starts with. */
export function chanceOfRecord({ header, draws }: ParsedRecord): Chance {
  return header.seed === undefined ? scripted(draws) : seeded(header.seed);
}

/** Finds the rules that the record names, in the first of these games that has its name in any version, and starts its game. */
export function openRecord(
  games: readonly Game[],
  record: ParsedRecord,
  alsoKnown: readonly string[] = [],
): OrProblem<OpenRecord> {
  const { game: name, version, line } = record.header;
  const newest = games.find((one) => versionsOf(one).some((rules) => rules.name === name));
  const known = [...new Set([...games.map((one) => one.name), ...alsoKnown])];
  if (!newest) return left({ kind: 'unknownName', what: 'game', name, known, line });
  const versions = versionsOf(newest).filter((rules) => rules.name === name);
  const game = versions.find((rules) => rules.version === version);
  if (!game)
    return left({ kind: 'unknownVersion', game: name, version, known: versions.map((rules) => rules.version), line });
  const setup = parseSetup(game, record.header.setup);
  if (isLeft(setup)) return left(placed(setup.left, { line }));
  const start = startParsed(game, setup.right, chanceOfRecord(record));
  return isLeft(start) ? start : right({ game, newest, record, start: start.right });
}

/** Reads a record's text, and opens it. */
export function openText(game: Game, text: string): OrProblem<OpenRecord> {
  return flatMap(parseRecord(text), (record) => openRecord([game], record));
}

/** The problem with comparing these two, if they are different games. */
export function differentGames(a: AnyGame | undefined, b: AnyGame | undefined): Problem | undefined {
  return a && b && a.name !== b.name
    ? badInput(`these are records of two different games, ${a.name} and ${b.name}.`)
    : undefined;
}
