import type { Leak, Problem } from './problem.js';

/** The laws that code other than their own has to name. Reports list failures in this order. */
export const LAWS = {
  noThrow: 'No rule throws',
  returns: 'Every rule returns',
  noDeadEnd: 'No dead end',
  outcome: 'The outcome fits the seats',
  deterministic: 'Deterministic',
  plainJson: 'Plain JSON',
  stateIsEvents: 'The state is its events',
  runnersAgree: 'The runners agree',
  saving: 'Saving changes nothing',
  legalBots: 'Bots play legally',
  secrets: 'Secrets are kept',
  canEnd: 'The game can end',
  sameAsBefore: 'Same as before',
  metrics: 'Metrics are numbers',
} as const;

/** The problem of a broken law. */
export function brokenLaw(law: string, step: number, cause: string): Problem {
  return { kind: 'brokeLaw', law, step, cause };
}

/** The law that a problem breaks, if it is the game's fault rather than its input's. */
export function lawOf(problem: Problem): string | undefined {
  if (problem.kind === 'threw') return LAWS.noThrow;
  return problem.kind === 'brokeLaw' ? problem.law : undefined;
}

/** Who could tell which twin from the game, if the problem is a secret that was given away. */
export function leakOf(problem: Problem): Leak | undefined {
  return problem.kind === 'brokeLaw' ? problem.leak : undefined;
}
