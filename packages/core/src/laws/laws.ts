/** The table of laws. A new law is one entry here: every tool of its level then asks it, shrinks its failures and replays them. */
import type { Game } from '../contract/game.js';
import { badNext } from '../engine/match.js';
import { LAWS } from '../problem/law-names.js';
import { findNoEnd } from './can-end.js';
import type { Law } from './law.js';
import { badMetrics } from './metrics-law.js';
import { invariantsOf, propertiesOf } from './own-laws.js';
import { differsAfterSaving, differsFromEvents, differsInPlace, goesTwoWays, startsTwoWays } from './repeating.js';
import { findLeak } from './secrets-law.js';
import { notPlainJson, sharedLabel, showMatch, showStep } from './showing.js';

/** The laws that every game must keep. A step that breaks several is reported under the first. */
export const BUILT_IN_LAWS: readonly Law[] = [
  { name: LAWS.noThrow, scope: 'state', level: 'check', oneStepIn: 101, ask: showMatch },
  { name: LAWS.noThrow, scope: 'step', level: 'check', oneStepIn: 101, ask: showStep },
  { name: LAWS.noDeadEnd, scope: 'state', level: 'play', ask: badNext },
  { name: LAWS.noDeadEnd, scope: 'state', level: 'explore', ask: sharedLabel },
  { name: LAWS.deterministic, scope: 'start', level: 'check', ask: startsTwoWays },
  { name: LAWS.deterministic, scope: 'step', level: 'check', oneStepIn: 19, ask: goesTwoWays },
  { name: LAWS.plainJson, scope: 'start', level: 'explore', ask: (start) => notPlainJson(start, []) },
  {
    name: LAWS.plainJson,
    scope: 'step',
    level: 'explore',
    ask: ({ before, step, after }) => notPlainJson(after, step.events, before),
  },
  { name: LAWS.stateIsEvents, scope: 'step', level: 'check', ask: differsFromEvents },
  { name: LAWS.saving, scope: 'step', level: 'check', oneStepIn: 11, ask: differsAfterSaving },
  { name: LAWS.runnersAgree, scope: 'game', level: 'check', ask: differsInPlace },
  { name: LAWS.secrets, scope: 'game', level: 'check', ask: findLeak },
  { name: LAWS.canEnd, scope: 'game', level: 'check', ask: findNoEnd },
  { name: LAWS.metrics, scope: 'game', level: 'check', ask: badMetrics },
];

/** The built-in laws, and then the game's own. */
export function lawsOf(game: Game): Law[] {
  return [...BUILT_IN_LAWS, ...invariantsOf(game), ...propertiesOf(game)];
}
