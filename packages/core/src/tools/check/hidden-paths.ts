import { gameOf, type Match } from '../../engine/match.js';
import { fieldOf, parsePath, type Path } from '../../json/paths.js';
import { callAtStep, unlessProblem } from '../../problem/problem-error.js';

/** A misspelt path in `secrets.hidden` would switch a test off in silence. So `check` notes which paths it has found in a state. */

/** Whether each path has been found, by its `nameOfPath`. Of one that has only led into empty lists, that is not known. */
export type HiddenPaths = Map<string, boolean | undefined>;

/** While every path has been found, new ones are looked for in one match of so many. */
const ONE_MATCH_IN = 7;

/** A path with its numbers written as `*`, since one seat's path stands for all. */
export function nameOfPath(path: string): string {
  return parsePath(path)
    .map((key) => key.replace(/^\d+$/, '*'))
    .join('.');
}

/** Adds what is known of a path. To have been found once is enough. */
export function noteHiddenPath(paths: HiddenPaths, name: string, isThere: boolean | undefined): void {
  paths.set(name, paths.get(name) || (isThere ?? paths.get(name)));
}

/** Whether a value has something at this path. Beyond an empty list or a null, that is not known. */
function has(value: unknown, [key, ...rest]: Path): boolean | undefined {
  if (key === undefined) return true;
  if (typeof value !== 'object' || value === null) return value === null ? undefined : false;
  const inside = key === '*' ? Object.values(value) : [fieldOf(value, key)].filter((field) => field !== undefined);
  if (inside.length === 0) return key === '*' || /^\d+$/.test(String(key)) ? rest.length === 0 || undefined : false;
  const found = inside.map((field) => has(field, rest));
  return found.includes(true) || (found.includes(false) ? false : undefined);
}

/** A function that notes the paths which are hidden from anybody in a match. A `hidden` that throws is left to the law of secrets. */
export function hiddenPathsNoter(paths: HiddenPaths): (match: Match) => void {
  const found = new Set<string>();
  function note(match: Match): void {
    const { state, setup, seats } = match;
    for (const path of [null, ...seats.keys()].flatMap((seat) => gameOf(match).secrets!.hidden(state, seat, setup))) {
      if (found.has(path)) continue;
      const name = nameOfPath(path);
      noteHiddenPath(paths, name, paths.get(name) || has(state, parsePath(path)));
      if (paths.get(name)) found.add(path);
    }
  }
  return (match) => {
    const isDue = paths.size === 0 || match.step % ONE_MATCH_IN === 1 || ![...paths.values()].every(Boolean);
    if (isDue) unlessProblem(() => callAtStep(match.step, () => note(match)));
  };
}
