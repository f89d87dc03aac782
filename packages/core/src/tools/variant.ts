/** What if the setup, or the rules, were otherwise? */
import type { AnyGame, Game } from '../contract/game.js';
import { assertPlainGame } from '../contract/validate-call.js';
import { storableSetup } from '../engine/parse-setup.js';
import { copy, type JsonObject } from '../json/json.js';
import { parseJson } from '../json/limits.js';
import { parsePath, valueAt } from '../json/paths.js';
import { quote } from '../problem/format-problem.js';
import { refuse, refuseInput, unlessProblem } from '../problem/problem-error.js';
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

/** Makes one change in `setup`. A schema, if there is one, judges the value later. */
function applyChange(setup: unknown, change: string, hasSchema: boolean): void {
  const [, path = '', text] = /^([^=]+)=(.*)$/s.exec(change) ?? [];
  const keys = parsePath(path.trim());
  if (text === undefined || keys.length === 0)
    refuseInput(`${quote(change)} must be PATH=VALUE, such as tiles.1.tax=3000.`);
  if (keys.includes('__proto__')) refuseInput('"__proto__" is never part of a setup.');
  const old = valueAt(setup, keys);
  if (old === undefined) refuse(unknownPath('setup', setup, keys));
  const value = parseValue(text, old);
  if (!hasSchema && old !== null && typeOf(value) !== typeOf(old)) {
    refuse({ kind: 'badSetup', path: keys, cause: `must be ${typeOf(old)}, not ${quote(value)}.` });
  }
  (valueAt(setup, keys.slice(0, -1)) as JsonObject)[keys.at(-1)!] = value;
}

/** The rules and the validated setup of a variant. Its rules parse what was `given`, and so fill in their own defaults. */
export function applyVariant(game: Game, given: unknown, variant: Variant): { game: Game; setup: unknown } {
  if (typeof variant.with === 'string') refuseInput(`"with" must be a list, as in ['goal=50'].`);
  const rules = (variant.withGame ?? game) as Game;
  assertPlainGame(rules);
  if (rules.name !== game.name)
    refuseInput(`the other rules are those of ${quote(rules.name)}, and this game is ${quote(game.name)}.`);
  // A setup that the other rules refuse may be one that the changes mend.
  const changed = copy(unlessProblem(() => storableSetup(rules, given)) ?? given ?? storableSetup(rules, given));
  for (const change of variant.with ?? []) applyChange(changed, change, rules.setup !== undefined);
  return { game: rules, setup: storableSetup(rules, changed) };
}
