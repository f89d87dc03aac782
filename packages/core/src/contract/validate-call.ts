/** What a public function is given, for programs that no compiler has checked. A misspelt `seat` would tell every secret. */
import { quote } from '../problem/format-problem.js';
import { refuse } from '../problem/problem-error.js';
import { badInput, type Problem } from '../problem/problem.js';
import { whyNotPlain } from './validate-game.js';

/** Every key of an options type. The compiler refuses a list that has one too few or too many. */
export type KeysOf<Options> = Readonly<Record<keyof Options, true>>;

/** The problem with an object that has a key other than the known ones. */
export function unknownKey(given: unknown, known: Readonly<Record<string, true>>, what: string): Problem | undefined {
  if (typeof given !== 'object' || given === null || Array.isArray(given))
    return badInput(`expected an object with ${Object.keys(known).join(', ')}, and not ${quote(given)}.`);
  const name = Object.keys(given).find((key) => !Object.hasOwn(known, key));
  return name === undefined ? undefined : { kind: 'unknownName', what, name, known: Object.keys(known) };
}

/** The problem with a game that is no plain object. */
export function wrongGame(game: unknown): Problem | undefined {
  const fault = whyNotPlain(game);
  return fault ? badInput(`this is not a game: ${fault}`) : undefined;
}

/** What is wrong with the game or the options of a call, if anything. */
export function wrongCall(game: unknown, options: unknown, known: Readonly<Record<string, true>>): Problem | undefined {
  return wrongGame(game) ?? unknownKey(options, known, 'option');
}

/** `wrongCall`, for the functions that throw. */
export function assertCall(game: unknown, options: unknown, known: Readonly<Record<string, true>>): void {
  const problem = wrongCall(game, options, known);
  if (problem) refuse(problem);
}
