import type { AnyGame, Game } from '../contract/game.js';
import { scripted, seeded } from '../engine/dice.js';
import { gameOf, type Match, type NewVersion, RULES, startMatch } from '../engine/match.js';
import { withVersions } from '../engine/new-versions.js';
import { parseSetup } from '../engine/parse-setup.js';
import { LAWS } from '../problem/law-names.js';
import { atPlace, refuse, refuseInput } from '../problem/problem-error.js';
import type { Header } from '../record/line-kinds.js';
import { type OnLine, type ParsedRecord, parseRecord } from '../record/parse-record.js';

/** A record together with its match at step 0, which has the rules that it was played under. */
export interface OpenRecord {
  /** The newest version of those rules. */
  readonly newest: Game;
  readonly record: ParsedRecord;
  readonly start: Match;
}

/** For the record of a rule that never returned: the last step that can be taken without running into it. */
export function lastSafeStep({ failed }: ParsedRecord): number | undefined {
  return failed?.law === LAWS.returns ? Math.max(0, failed.step - 1) : undefined;
}

/** The versions that a record is played under, in their order. */
export function versionsIn({ start }: OpenRecord): NewVersion[] {
  return [{ game: gameOf(start), setup: start.setup, after: 0 }, ...start[RULES].coming];
}

/** The last version that a record names. */
export const lastVersionOf = (opened: OpenRecord): NewVersion => versionsIn(opened).at(-1)!;

/** The game and every version before it, however their `previous` lists are nested. */
export function versionsOf(game: Game): Game[] {
  return [game, ...((game.previous ?? []) as Game[]).flatMap(versionsOf)];
}

/** The rules of this name and version. It throws if they are neither the game nor among its `previous`. */
export function rulesOf(newest: Game, { game, version }: Pick<Header, 'game' | 'version'>): Game {
  const named = versionsOf(newest).filter(({ name }) => name === game);
  const found = named.find((rules) => rules.version === version);
  return found ?? refuse({ kind: 'unknownVersion', game, version, known: named.map((rules) => rules.version) });
}

/** The rules that a line of a record names, with its setup as they parse it. */
function versionNamed(newest: Game, header: OnLine<Omit<Header, 'turnlog'>>): Omit<NewVersion, 'after'> {
  return atPlace({ line: header.line }, () => {
    const game = rulesOf(newest, header);
    return { game, setup: parseSetup(game, header.setup) };
  });
}

/** Finds the rules that the record names, in the first of these games that has its name in any version, and starts its game. */
export function openRecord(
  games: readonly Game[],
  record: ParsedRecord,
  alsoKnown: readonly string[] = [],
): OpenRecord {
  const { header, draws } = record;
  const newest = games.find((one) => versionsOf(one).some((rules) => rules.name === header.game));
  if (!newest) {
    const known = [...new Set([...games.map((one) => one.name), ...alsoKnown])];
    refuse({ kind: 'unknownName', what: 'game', name: header.game, known, line: header.line });
  }
  const first = versionNamed(newest, header);
  let named = header;
  const coming = record.newVersions.map(
    ({ newVersion: version, after, game = named.game, setup = named.setup, line }) => {
      named = { ...named, game, version, setup, line };
      return { ...versionNamed(newest, named), after };
    },
  );
  const chance = header.seed === undefined ? scripted(draws) : seeded(header.seed, header.chance ?? 'tychei');
  return { newest, record, start: withVersions(startMatch(first.game, first.setup, chance), coming) };
}

/** Reads a record's text, and opens it. */
export function openText(game: Game, text: string): OpenRecord {
  return openRecord([game], parseRecord(text));
}

/** Refuses to compare two different games. */
export function assertSameGame(a: AnyGame | undefined, b: AnyGame | undefined): void {
  if (a && b && a.name !== b.name) refuseInput(`these are records of two different games, ${a.name} and ${b.name}.`);
}
