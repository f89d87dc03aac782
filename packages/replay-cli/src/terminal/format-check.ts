import type { Game } from '#core/contract';
import { count } from '#core/games';
import { LAWS } from '#core/problem';
import type { CheckReport } from '#core/tools/check';
import { flagsAsTyped } from './flags.js';

/** The end of what `check` prints. Each failure has been printed already, when it was found. */

/** What the report leaves untested or unproved, as sentences. */
function gapsIn(game: Game, report: CheckReport, maxSteps: number): string[] {
  const { ok, neverEmitted, neverReached, neverHidden, finished, twins } = report;
  return [
    neverEmitted.length > 0 && `No run emitted: ${neverEmitted.join(', ')}.`,
    neverReached.length > 0 && `Never reached: ${neverReached.join('; ')}.`,
    neverHidden.length > 0 &&
      `These paths of "secrets.hidden" matched nothing, and may be misspelt: ${neverHidden.join(', ')}.`,
    ok &&
      finished === 0 &&
      `Warning: no run came to the end of the game. Either it cannot end, or it takes more than --max-steps ${maxSteps}.`,
    ok &&
      game.secrets &&
      twins === 0 &&
      'The secrets went untested: no other draw or decision changed only what is hidden.',
  ].filter((line) => typeof line === 'string');
}

/** The verdict and the gaps, one a line. A check that has bailed out, or was ended by a rule that hangs, has gaps that mean nothing. */
export function formatVerdict(
  game: Game,
  report: CheckReport,
  {
    interrupted,
    bail,
    maxSteps,
  }: { readonly interrupted: boolean; readonly bail?: boolean; readonly maxSteps: number },
): string[] {
  const { ok, failures, runs, steps, seed } = report;
  const verdict = ok ? 'every law holds' : `${count(failures.length, 'law')} broken`;
  const repeat = flagsAsTyped({ seed }).trim();
  // The steps and events of the run that hung were never counted.
  if (failures.some(({ law }) => law === LAWS.returns))
    return [
      `${game.name}: ${verdict}. The check ended at the call that did not return, so more may be broken (${repeat}).`,
    ];
  return [
    `${game.name}: ${interrupted ? 'stopped early; so far, ' : ''}${verdict} in ${count(runs, 'run')} of ${count(steps, 'step')} in all (${repeat}).`,
    ...(bail && !ok ? [] : gapsIn(game, report, maxSteps)),
  ];
}
