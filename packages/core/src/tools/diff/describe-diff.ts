/** What a diff has found, as sentences. Each says only what is known. */
import type { DiffReport, FirstDifference } from './first-difference.js';

const CAUSES: Record<NonNullable<FirstDifference['cause']>, string> = {
  decision: 'decision: another one was made',
  chance: 'chance: the draws differ',
  setup: 'the setups differ',
  rules: 'the rules differ',
  length: 'length: one game is the start of the other',
};

/** Why two games part. */
export function describeCause({ cause }: FirstDifference): string {
  return cause ? CAUSES[cause] : 'the setup or the rules; an event log cannot tell which';
}

/** What can be said of two games in which no difference was found. */
export function describeNoDifference({ same, ends, notCompared }: DiffReport): string {
  const steps = `${ends.a.steps.toLocaleString('en')} ${ends.a.steps === 1 ? 'step' : 'steps'}`;
  const which = ends.a.message && ends.b.message ? 'neither' : 'only one';
  if (same && notCompared.length > 0)
    return `The games have the same moves, draws and events, in all ${steps}. These parts of the state could not be compared: ${notCompared.join(', ')}.`;
  return same
    ? `The games are the same, in all ${steps}.`
    : `It is not known whether the games are the same: they agree for ${steps}, but ${which} could be followed to its end.`;
}

/** How the outcomes compare. Nothing, if a game is stuck or an event log does not tell. */
export function describeOutcomes({ outcomeChanged, ends: { a, b } }: DiffReport): string | undefined {
  if (outcomeChanged === null || a.message || b.message) return undefined;
  if (!a.outcome || !b.outcome)
    return `${a.outcome || b.outcome ? 'Only one game has' : 'Neither game has'} an outcome.`;
  return `The outcome ${outcomeChanged ? 'changed' : 'is the same'}.`;
}
