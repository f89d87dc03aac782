import { flatMap, left } from 'fp-ts/lib/Either.js';
import type { AnyGame, Game } from '../contract/game.js';
import { type Chance, scripted, seeded } from '../engine/dice.js';
import { FastRunner } from '../engine/fast-runner.js';
import { type Match, startParsed } from '../engine/match.js';
import { parseSetup } from '../engine/parse-setup.js';
import type { Runner } from '../engine/runner.js';
import { LAWS } from '../laws/laws.js';
import { catchProblem, refuse, unwrap, unwrapAt } from '../problem/problem-error.js';
import { badInput, type OrProblem, type Problem } from '../problem/problem.js';
import type { Header } from '../record/line-kinds.js';
import { type OnLine, type ParsedRecord, parseRecord } from '../record/parse-record.js';
import { changeVersions, type NewVersion, RecordRunner } from './new-versions.js';

/** A record together with the rules that it was played under, and its match at step 0. */
export interface OpenRecord {
  readonly game: Game;
  /** The newest version of those rules. */
  readonly newest: Game;
  readonly record: ParsedRecord;
  readonly start: Match;
  /** The versions that the game changes to on its way. */
  readonly coming: readonly NewVersion[];
}

/** A runner at a record's start. In place it is quicker, and must be confirmed by the digests. */
export function runnerOf(opened: OpenRecord): RecordRunner;
export function runnerOf(opened: OpenRecord, inPlace: boolean): Runner;
export function runnerOf({ game, start, coming }: OpenRecord, inPlace: boolean = false): Runner {
  return inPlace && coming.length === 0
    ? new FastRunner(game).from(start)
    : new RecordRunner({ game, match: start, coming });
}

/** For the record of a rule that never returned: the last step that can be taken without running into it. */
export function lastSafeStep({ failed }: ParsedRecord): number | undefined {
  return failed?.law === LAWS.returns ? Math.max(0, failed.step - 1) : undefined;
}

/** The last version that a record names. */
export function lastVersionOf({ game, start, coming }: OpenRecord): NewVersion {
  return coming.at(-1) ?? { game, setup: start.setup, after: 0 };
}

/** The game and every version before it, however their `previous` lists are nested. */
export function versionsOf(game: Game): Game[] {
  return [game, ...((game.previous ?? []) as Game[]).flatMap(versionsOf)];
}

/** The chance that a record starts with. */
export function chanceOfRecord({ header, draws }: ParsedRecord): Chance {
  return header.seed === undefined ? scripted(draws) : seeded(header.seed, header.chance ?? 'tychei');
}

/** The rules that a line of a record names, with its setup as they parse it. It throws a `ProblemError`. */
function versionNamed(
  newest: Game,
  { game: name, version, setup, line }: OnLine<Omit<Header, 'turnlog'>>,
): Omit<NewVersion, 'after'> {
  const versions = versionsOf(newest).filter((rules) => rules.name === name);
  const game = versions.find((rules) => rules.version === version);
  if (!game)
    refuse({ kind: 'unknownVersion', game: name, version, known: versions.map((rules) => rules.version), line });
  return { game, setup: unwrapAt(parseSetup(game, setup), { line }) };
}

function startRecord(newest: Game, record: ParsedRecord): OpenRecord {
  let named = record.header;
  const first = versionNamed(newest, named);
  const all = record.newVersions.map(({ newVersion: version, after, game = named.game, setup = named.setup, line }) => {
    named = { ...named, game, version, setup, line };
    return { ...versionNamed(newest, named), after };
  });
  const start = unwrap(startParsed(first.game, first.setup, chanceOfRecord(record)));
  const { game, match, coming } = unwrap(changeVersions({ game: first.game, match: start, coming: all }));
  return { game, newest, record, start: match, coming };
}

/** Finds the rules that the record names, in the first of these games that has its name in any version, and starts its game. */
export function openRecord(
  games: readonly Game[],
  record: ParsedRecord,
  alsoKnown: readonly string[] = [],
): OrProblem<OpenRecord> {
  const { game: name, line } = record.header;
  const newest = games.find((one) => versionsOf(one).some((rules) => rules.name === name));
  const known = [...new Set([...games.map((one) => one.name), ...alsoKnown])];
  if (!newest) return left({ kind: 'unknownName', what: 'game', name, known, line });
  return catchProblem(() => startRecord(newest, record));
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
