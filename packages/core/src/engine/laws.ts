import type { GameTypes } from './game.js';
import type { Match } from './match.js';
import type { Problem } from './problem.js';

/** The laws that every game must keep, by the names that records and reports use. */
export const LAWS = {
  noThrow: 'No rule throws',
  noDeadEnd: 'No dead end',
  legalBots: 'Bots play legally',
} as const;

/** The law that a problem breaks, if it is the game's fault rather than its input's. */
export function lawOf(problem: Problem): string | undefined {
  if (problem.kind === 'threw') return LAWS.noThrow;
  return problem.kind === 'brokeLaw' ? problem.law : undefined;
}

/** The problem with a choice that nobody could make. */
export function deadEnd<T extends GameTypes>({
  next,
  seats,
  step,
}: Pick<Match<T>, 'next' | 'seats' | 'step'>): Problem | undefined {
  if (next.kind !== 'choice' || (seats[next.seat] && next.legal.length > 0)) return undefined;
  const why = seats[next.seat] ? 'has no legal decision' : 'does not exist';
  return { kind: 'brokeLaw', law: LAWS.noDeadEnd, step, cause: `seat ${next.seat} is asked, but ${why}.` };
}
