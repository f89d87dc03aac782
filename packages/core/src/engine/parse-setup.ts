import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { Game } from '../contract/game.js';
import { frozenCopy, sameJson } from '../json/json.js';
import { findNonJson, MAX_DEPTH, nestedTooDeep } from '../json/limits.js';
import type { Path } from '../json/paths.js';
import { MAX_LINE } from '../json/text-lines.js';
import { callAtStep, refuse, unlessProblem } from '../problem/problem-error.js';
import { type Problem, several } from '../problem/problem.js';

function badSetup(path: Path, cause: string): Problem {
  return { kind: 'badSetup', path, cause };
}

function problemOfIssue({ path = [], message }: StandardSchemaV1.Issue): Problem {
  const keys = path.map((part) => (typeof part === 'object' ? part.key : part));
  return badSetup(
    keys.map((key) => (typeof key === 'number' ? key : String(key))),
    message,
  );
}

/** A frozen copy of the setup, as the game's schema parses it. */
export function parseSetup(game: Game, input: unknown = {}): unknown {
  // One level is kept for the header that holds the setup.
  if (nestedTooDeep(input, MAX_DEPTH - 1)) refuse(badSetup([], `is nested deeper than ${MAX_DEPTH}.`));
  const result = callAtStep(0, () => game.setup?.['~standard'].validate(input) ?? { value: input });
  if (result instanceof Promise) {
    // zod also answers with a promise when a refinement throws, and then rejects it.
    result.catch(() => {});
    refuse(badSetup([], "the game's schema threw an error on this setup, or is asynchronous. It must do neither."));
  }
  if ('issues' in result && result.issues) refuse(several(result.issues.map(problemOfIssue)));
  return callAtStep(0, () => frozenCopy(result.value));
}

/** The path of the first key that `input` has and `parsed` lacks. */
function droppedKey(input: unknown, parsed: unknown): Path | undefined {
  if (typeof input !== 'object' || typeof parsed !== 'object' || !input || !parsed) return undefined;
  for (const [key, field] of Object.entries(input)) {
    if (field === undefined) continue;
    const path = Object.hasOwn(parsed, key) ? droppedKey(field, Reflect.get(parsed, key)) : [];
    if (path) return [Array.isArray(input) ? Number(key) : key, ...path];
  }
  return undefined;
}

/** Like `parseSetup`, and makes sure that a record would bring this very setup back. */
export function storableSetup(game: Game, input: unknown): unknown {
  const parsed = parseSetup(game, input);
  const nonJson = findNonJson(parsed, { skipUndefined: true });
  if (nonJson) refuse(badSetup(nonJson, 'is not plain JSON, so no record could store it.'));
  const dropped = droppedKey(input, parsed);
  if (dropped) refuse(badSetup(dropped, "the game's schema does not know this key. Is it misspelt?"));
  const text = JSON.stringify(parsed);
  if (text.length > MAX_LINE) refuse(badSetup([], `is too long for a record: the limit is ${MAX_LINE} characters.`));
  const again = unlessProblem(() => parseSetup(game, JSON.parse(text)));
  if (!sameJson(again, parsed))
    refuse(badSetup([], "the game's schema must give the same setup when it parses its own result."));
  return again;
}
