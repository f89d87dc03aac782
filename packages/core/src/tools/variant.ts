/** What if the setup, or the rules, were otherwise? */
import { isLeft, left, map } from 'fp-ts/lib/Either.js';
import type { AnyGame, Game } from '../contract/game.js';
import { wrongGame } from '../contract/validate-call.js';
import { storableSetup } from '../engine/parse-setup.js';
import { copy, type JsonObject } from '../json/json.js';
import { parseJson } from '../json/limits.js';
import { parsePath, valueAt } from '../json/paths.js';
import { quote } from '../problem/format-problem.js';
import { badInput, type OrProblem, type Problem } from '../problem/problem.js';
import { unknownPath } from '../problem/unknown-path.js';

/** A change to a game. */
export interface Variant {
  /** Changes to the setup, each as `PATH=VALUE`: `tiles.1.tax=3000`. The value is JSON, or else text. */
  readonly with?: readonly string[] | undefined;
  /** Other rules for the same game. */
  readonly withGame?: AnyGame | undefined;
}

function typeOf(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  return typeof value === 'object' ? 'an object' : `a ${typeof value}`;
}

/** Where the setup has text, `name=7` means the text "7". */
function parseValue(text: string, old: unknown): unknown {
  const value = parseJson(text);
  return value === undefined || (typeof old === 'string' && typeof value !== 'string' && value !== null) ? text : value;
}

/** Makes one change in `setup`, or says why it cannot be made. A schema, if there is one, judges the value later. */
function applyChange(setup: unknown, change: string, hasSchema: boolean): Problem | undefined {
  const [, path = '', text] = /^([^=]+)=(.*)$/s.exec(change) ?? [];
  const keys = parsePath(path.trim());
  if (text === undefined || keys.length === 0)
    return badInput(`${quote(change)} must be PATH=VALUE, such as tiles.1.tax=3000.`);
  if (keys.includes('__proto__')) return badInput('"__proto__" is never part of a setup.');
  const old = valueAt(setup, keys);
  if (old === undefined) return unknownPath('setup', setup, keys);
  const value = parseValue(text, old);
  if (!hasSchema && old !== null && typeOf(value) !== typeOf(old)) {
    return { kind: 'badSetup', path: keys, cause: `must be ${typeOf(old)}, not ${quote(value)}.` };
  }
  (valueAt(setup, keys.slice(0, -1)) as JsonObject)[keys.at(-1)!] = value;
  return undefined;
}

/** The rules and the validated setup of a variant. Its rules parse what was `given`, and so fill in their own defaults. */
export function applyVariant(game: Game, given: unknown, variant: Variant): OrProblem<{ game: Game; setup: unknown }> {
  if (typeof variant.with === 'string') return left(badInput(`"with" must be a list, as in ['goal=50'].`));
  const rules = (variant.withGame ?? game) as Game;
  const wrong = wrongGame(rules);
  if (wrong) return left(wrong);
  if (rules.name !== game.name)
    return left(badInput(`the other rules are those of ${quote(rules.name)}, and this game is ${quote(game.name)}.`));
  const parsed = storableSetup(rules, given);
  // A setup that the other rules refuse may be one that the changes mend.
  if (isLeft(parsed) && given === undefined) return parsed;
  const changed = copy(isLeft(parsed) ? given : parsed.right);
  for (const change of variant.with ?? []) {
    const problem = applyChange(changed, change, rules.setup !== undefined);
    if (problem) return left(problem);
  }
  return map((valid: unknown) => ({ game: rules, setup: valid }))(storableSetup(rules, changed));
}
