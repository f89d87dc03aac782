/** The contract once more, for games that no compiler has checked. A part that went unnoticed would switch a test off. */
import leven from 'leven';
import { quote } from '../problem/format-problem.js';
import { refuseInput } from '../problem/problem-error.js';
import type { Game } from './game.js';

const REQUIRED = 'name version seats initial next decide evolve'.split(' ');

/** Each part's `typeof`. A schema may be an object or a function. */
const PARTS: Readonly<Record<Exclude<keyof Game, 'types'>, string | undefined>> = {
  name: 'string',
  version: 'number',
  setup: undefined,
  seats: 'function',
  initial: 'function',
  next: 'function',
  whyNot: 'function',
  decide: 'function',
  advance: 'function',
  evolve: 'object',
  bots: 'object',
  rotate: 'function',
  view: 'function',
  redact: 'function',
  imagine: 'function',
  evaluate: 'function',
  inPlace: 'boolean',
  secretSetup: 'boolean',
  undoable: 'object',
  label: 'function',
  describe: 'function',
  render: 'function',
  picture: 'function',
  invariants: 'object',
  properties: 'object',
  sometimes: 'object',
  secrets: 'object',
  metrics: 'object',
  setups: 'function',
  keys: 'object',
  previous: 'object',
  upgrade: 'function',
  rewrite: 'function',
  mend: 'function',
};

/** A misspelling of one letter after the first, or of three in a long word: "property" for "properties". */
const isMisspelling = (key: string, part: string): boolean =>
  key[0]?.toLowerCase() === part[0] && leven(key.toLowerCase(), part.toLowerCase()) <= (part.length >= 10 ? 3 : 1);

const NOT_AN_OBJECT = 'it is not an object made by defineGame.';

/** A game is copied with a spread, which leaves behind whatever it inherits. A test runner may have another `Object`. */
export function whyNotPlain(value: unknown): string | undefined {
  if (typeof value !== 'object' || value === null) return NOT_AN_OBJECT;
  const prototype: unknown = Object.getPrototypeOf(value);
  if (prototype !== null && Object.getPrototypeOf(prototype) !== null)
    return 'it is an instance of a class, or inherits its parts. Write it as a plain object: defineGame({ name, version, … }).';
  const { previous } = value as Game;
  const older = Array.isArray(previous) ? previous.map(whyNotPlain).find(Boolean) : undefined;
  return older && `in "previous", ${older}`;
}

/** What keeps a value from being a bot, if anything. */
export function whyNoBot(value: unknown): string | undefined {
  if (typeof value === 'function') return undefined;
  const { decide, outOfTurn } = (value ?? {}) as Record<string, unknown>;
  if (typeof decide !== 'function') return 'a bot is a function, or { decide, outOfTurn }.';
  const misspelling = Object.keys(value as object).find(
    (key) => key !== 'outOfTurn' && isMisspelling(key, 'outOfTurn'),
  );
  if (misspelling) return `"${misspelling}" is not a part of a bot. Did you mean "outOfTurn"?`;
  return outOfTurn === undefined || typeof outOfTurn === 'function' ? undefined : '"outOfTurn" must be a function.';
}

/** What keeps a value from being a game, if anything. */
export function faultOfGame(value: unknown): string | undefined {
  if (typeof value !== 'object' || value === null) return NOT_AN_OBJECT;
  const notPlain = whyNotPlain(value);
  if (notPlain) return notPlain;
  const unknown = Object.keys(value).filter((key) => !Object.hasOwn(PARTS, key));
  for (const [part, type] of Object.entries(PARTS)) {
    const given: unknown = Reflect.get(value, part);
    const misspelling =
      (given === undefined || !REQUIRED.includes(part)) && unknown.find((key) => isMisspelling(key, part));
    if (misspelling) return `"${misspelling}" is not a part of a game. Did you mean "${part}"?`;
    if (given === undefined && REQUIRED.includes(part)) return `it needs "${part}" (${type}).`;
    if (given !== undefined && type && typeof given !== type) return `"${part}" must be of type ${type}.`;
  }
  const { name, version, view, redact, previous = [] } = value as Game;
  if (!Number.isSafeInteger(version) || version < 0) return '"version" must be a whole number.';
  if (!view !== !redact) return '"view" and "redact" come as a pair, and it has only one.';
  const { undoable = [], evolve } = value as Game;
  if (!Array.isArray(undoable)) return '"undoable" must be a list of event types.';
  const stray: unknown = undoable.find((type: string) => !Object.hasOwn(evolve, type));
  if (stray !== undefined) return `"undoable" has ${quote(stray)}, which is no event of "evolve".`;
  if (!Array.isArray(previous)) return '"previous" must be a list of games.';
  const older = previous.map(faultOfGame).find(Boolean);
  if (older) return `in "previous", ${older}`;
  const twin = (previous as Game[]).some((game) => game.name === name && game.version === version);
  return twin ? `a game in "previous" has version ${version} too. Raise "version".` : undefined;
}

/** Throws unless this is a game. */
export function assertGame(value: unknown): void {
  const fault = faultOfGame(value);
  if (fault) refuseInput(`this is not a game: ${fault}`);
}
