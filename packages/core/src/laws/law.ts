/** What a law is, and the only code that asks one. */
import type { Match } from '../engine/match.js';
import type { Step, Transition } from '../engine/step.js';
import { brokenLaw } from '../problem/law-names.js';
import { problemAt } from '../problem/problem-error.js';
import type { Problem, TwinChange } from '../problem/problem.js';

/**
 * How much a tool asks. Each level takes in those before it.
 * - `play`: what no game can go on without.
 * - `search`: what is worth asking at every step of a long search.
 * - `explore`: all that needs only the step itself.
 * - `check`: also what takes a step again, shows it, or looks at a whole game.
 */
const LAW_LEVELS = ['play', 'search', 'explore', 'check'] as const;

export type LawLevel = (typeof LAW_LEVELS)[number];

/** What is wrong, as a sentence or as a whole problem. Nothing, if the law holds. A law that throws counts as a rule that does. */
export type Fault = string | Problem | undefined;

/** A game that has been played, step by step. */
export interface PlayedGame {
  readonly start: Match;
  readonly transitions: readonly Transition[];
}

/** The change that makes a twin, and the last step to which it is played. Default: the game's last. */
export type TwinPlan = TwinChange & { readonly to?: number };

/** How a twin went. */
export interface TwinResult {
  /** Its steps, from the one that was changed. */
  readonly steps: readonly Step[];
  /** The last step at which it counted: for some seat it differed in something hidden, and in nothing else. 0, if it never did. */
  readonly countedTo: number;
  /** The paths of `secrets.hidden` at which it differed while it counted. */
  readonly tested: ReadonlySet<string>;
  readonly problem: Problem | undefined;
}

/** What the tool gives to the laws of a whole game, which search beyond it. */
export interface LawContext {
  /** The changes that make the game's twins. */
  readonly twins?: (played: PlayedGame) => Iterable<TwinPlan>;
  readonly onTwin?: (twin: TwinResult) => void;
  /** How many steps may go into proving that this game cannot end. Default: none. */
  readonly stepsForProof?: (played: PlayedGame) => number;
  readonly onProof?: (steps: number) => void;
  /** Whether another game from this start is known to end. Default: yes. */
  readonly othersEnd?: (start: Match) => boolean;
  /** Whether a game that was cut off is measured too, as `simulate` does. */
  readonly measuresUnfinished?: boolean;
}

/** Something that must hold. */
export type Law = {
  readonly name: string;
  readonly level: LawLevel;
  /** Set for a law that is too slow for every step. Of each kind of step, `check` asks it of the first few, and then of one in so many. */
  readonly oneStepIn?: number;
} & (
  | /** Of the match at step 0. */ { readonly scope: 'start'; readonly ask: (match: Match) => Fault }
  | /** Of every match. */ { readonly scope: 'state'; readonly ask: (match: Match) => Fault }
  | { readonly scope: 'step'; readonly ask: (transition: Transition) => Fault }
  | /** Of a run, when it is over. */ {
      readonly scope: 'game';
      readonly ask: (played: PlayedGame, context: LawContext) => Fault;
    }
);

/** The laws that a tool of this level asks. */
export function atLevel(laws: readonly Law[], level: LawLevel): Law[] {
  return laws.filter((law) => LAW_LEVELS.indexOf(law.level) <= LAW_LEVELS.indexOf(level));
}

/** The match in which a game has stopped. */
export const lastMatchOf = ({ start, transitions }: PlayedGame): Match => transitions.at(-1)?.after ?? start;

function firstBroken(laws: readonly Law[], step: number, ask: (law: Law) => Fault): Problem | undefined {
  try {
    for (const law of laws) {
      const fault = ask(law);
      if (fault !== undefined) return typeof fault === 'string' ? brokenLaw(law.name, step, fault) : fault;
    }
    return undefined;
  } catch (error) {
    return problemAt(step, error);
  }
}

/** The first law that the match at step 0 breaks. */
export function brokenAtStart(laws: readonly Law[], start: Match): Problem | undefined {
  return firstBroken(laws, start.step, (law) =>
    law.scope === 'start' || law.scope === 'state' ? law.ask(start) : undefined,
  );
}

/** The first law that a step breaks, or the match after it. */
export function brokenByStep(laws: readonly Law[], transition: Transition): Problem | undefined {
  return firstBroken(laws, transition.after.step, (law) => {
    if (law.scope === 'step') return law.ask(transition);
    return law.scope === 'state' ? law.ask(transition.after) : undefined;
  });
}

/** The first law that a whole game breaks. */
export function brokenByGame(laws: readonly Law[], played: PlayedGame, context: LawContext): Problem | undefined {
  return firstBroken(laws, lastMatchOf(played).step, (law) =>
    law.scope === 'game' ? law.ask(played, context) : undefined,
  );
}
