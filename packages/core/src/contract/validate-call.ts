/** What a public function is given, for programs that no compiler has checked. A misspelt `seat` would tell every secret. */
import { quote } from '../problem/format-problem.js';
import { refuse, refuseInput } from '../problem/problem-error.js';
import { whyNotPlain } from './validate-game.js';

/** Every key of an options type. The compiler refuses a list that has one too few or too many. */
export type KeysOf<Options> = Readonly<Record<keyof Options, true>>;

/** Refuses an object that has a key other than the known ones. */
export function assertKeys(given: unknown, known: Readonly<Record<string, true>>, what: string = 'option'): void {
  if (typeof given !== 'object' || given === null || Array.isArray(given))
    refuseInput(`expected an object with ${Object.keys(known).join(', ')}, and not ${quote(given)}.`);
  for (const name in given)
    if (!Object.hasOwn(known, name)) refuse({ kind: 'unknownName', what, name, known: Object.keys(known) });
}

/** Refuses a game that is no plain object. */
export function assertPlainGame(game: unknown): void {
  const fault = whyNotPlain(game);
  if (fault) refuseInput(`this is not a game: ${fault}`);
}

/** Refuses a call whose game is no plain object, or that has an unknown option. */
export function assertCall(game: unknown, options: unknown, known: Readonly<Record<string, true>>): void {
  assertPlainGame(game);
  assertKeys(options, known);
}
