/**
 * The search beside the random runs: it keeps each position that shows something new, and plays on from those that it
 * has seldom used. It asks only the quick laws, so what it finds is played again under all.
 */
import type { Draw } from '../../contract/chance.js';
import type { Game, GameEvent } from '../../contract/game.js';
import { quickDraw } from '../../engine/bot-dice.js';
import type { Move } from '../../engine/choices.js';
import { nearestMove } from '../../engine/list-moves.js';
import { gameOf, type Match } from '../../engine/match.js';
import { noteStepUnderWay } from '../../engine/step-under-way.js';
import { StepError, type StepInput, takeStep, type Transition } from '../../engine/step.js';
import { brokenByStep, type Law } from '../../laws/law.js';
import { problemIn } from '../../problem/problem-error.js';
import type { Problem } from '../../problem/problem.js';
import { type Feature, type News, Novelty } from './novelty.js';
import { pick, randomPlayer, type RunPlayer, scriptedPlayer } from './players.js';

/** The steps that led somewhere, the last one first. Positions share the trail that they have in common. */
export interface Trail extends StepInput {
  readonly before: Trail | undefined;
}

/** A step of the search. If it failed, it has no events. */
export interface SearchStep {
  readonly trail: Trail;
  readonly events: readonly GameEvent[];
  readonly problem: Problem | undefined;
  readonly ended: boolean;
}

interface Kept {
  readonly match: Match;
  readonly trail: Trail | undefined;
  /** Some of what was new here. */
  readonly features: readonly Feature[];
  uses: number;
}

/** How well known a position is: by its own uses, and by how often the rarest of its features has been shown. */
const wearOf = ({ uses, features }: Kept): number => uses + Math.min(...features.map(({ times }) => times));

/** How many steps are played on from a position, unless they show something new. */
const LENGTHS = [3, 8, 8, 20, 50];

const TRIES_AT_A_SUMMIT = 40;

/** How many values the kept states of each kind may hold together. Beyond that, a new one takes another's place. */
const MOST_VALUES = 3_000_000;

/** Looking at so many values of the state counts as one more step. */
const VALUES_A_STEP = 500;

/** What it costs, in steps, to look in vain for a move that `whyNot` allows. */
const STEPS_WHEN_STUCK = 200;

/** The search ends when it has seen nothing new for so many steps, and for half of all its steps. */
const PATIENCE = 10_000;

/** The steps of a trail, from the start. */
export function scriptOfTrail(trail: Trail | undefined): StepInput[] {
  const script = [];
  for (let at = trail; at; at = at.before) script.push({ move: at.move, draws: at.draws });
  return script.reverse();
}

/** One of the items. The last is as likely as the two before it together, and those as the four before them. */
function pickFavouringRecent<Item>(items: readonly Item[], draw: Draw): Item {
  const share = draw(0, 9999) / 10_000;
  return items.at(-Math.floor((items.length + 1) ** share))!;
}

/** A search of one setup. */
export class GuidedSearch {
  steps = 0;
  readonly #game: Game;
  readonly #laws: readonly Law[];
  readonly #seed: string;
  readonly #draw: Draw;
  readonly #novelty = new Novelty();
  readonly #kept: Record<NonNullable<News>, Kept[]>;
  /** How often no move was found. */
  #stuck = 0;
  #lastNews = 0;
  /** Where a number last rose higher than ever. A long climb would be lost among all else that is new on the way. */
  #summit: Kept | undefined;

  constructor(start: Match, laws: readonly Law[], seed: string) {
    this.#game = gameOf(start);
    this.#laws = laws;
    this.#seed = seed;
    this.#draw = quickDraw(seed);
    this.#kept = {
      feature: [{ match: start, trail: undefined, features: [{ step: 0, times: 0 }], uses: 0 }],
      state: [],
    };
  }

  /** The trails to so many of the kept positions, with the newest among them. */
  sample(count: number): StepInput[][] {
    const { feature } = this.#kept;
    return Array.from({ length: count }, (_, at) =>
      scriptOfTrail((at === 0 ? feature.at(-1)! : pick(feature, this.#draw)).trail),
    );
  }

  /** Follows a game from its start, and keeps every position of it. */
  follow(script: readonly StepInput[]): Generator<SearchStep> {
    const player = scriptedPlayer(script, randomPlayer(this.#game, this.#seed), false, script.length);
    return this.#playOn(this.#kept.feature[0]!, player, script.length, script.length, true);
  }

  /** Searches for so many steps, or until nothing is new. No game gets longer than `maxSteps`. */
  *search(budget: number, maxSteps: number): Generator<SearchStep> {
    const spent = (): number => this.steps + this.#novelty.work / VALUES_A_STEP + this.#stuck * STEPS_WHEN_STUCK;
    const until = spent() + budget;
    for (let tries = 0; spent() < until && tries < budget; tries++) {
      if (this.steps - this.#lastNews > Math.max(PATIENCE, this.steps / 2)) return;
      const player = randomPlayer(this.#game, `${this.#seed}/${tries}`);
      yield* this.#playOn(this.#seldomUsed(), player, pick(LENGTHS, this.#draw), maxSteps, false);
    }
  }

  /** The least worn of a few. The newest are likeliest to be among those, since what is still unseen lies beyond them. */
  #seldomUsed(): Kept {
    const { feature, state } = this.#kept;
    const among = state.length > 0 && this.#draw(1, 3) === 1 ? state : feature;
    const few = Array.from({ length: 8 }, () => pickFavouringRecent(among, this.#draw));
    const climbs = this.#summit && this.#summit.uses < TRIES_AT_A_SUMMIT && this.#draw(0, 1) === 1;
    const least = climbs ? this.#summit! : few.reduce((one, other) => (wearOf(other) < wearOf(one) ? other : one));
    least.uses++;
    return least;
  }

  *#playOn(from: Kept, player: RunPlayer, length: number, maxSteps: number, keepsAll: boolean): Generator<SearchStep> {
    let { match, trail } = from;
    let until = match.step + length;
    let wasNew = true;
    this.#novelty.jump();
    while (match.next.kind !== 'over' && match.step < Math.min(maxSteps, until)) {
      const last = trail?.move;
      // What has just led to something new may do so again.
      let move: Move | undefined;
      try {
        move = this.#moveIn(match, player, wasNew && !keepsAll ? last : undefined);
      } catch (error) {
        if (!(error instanceof StepError)) throw error;
        const tried = { before: trail, move: error.input.move, draws: [] };
        return yield { trail: tried, events: [], problem: error.cause, ended: false };
      }
      if (!move && match.next.kind !== 'auto') {
        this.#stuck++;
        return;
      }
      const taken = this.#take(match, trail, move, player);
      const { transition, problem } = taken;
      trail = taken.trail;
      yield { trail, events: transition?.step.events ?? [], problem, ended: transition?.step.outcome !== undefined };
      if (problem || !transition || transition.step.outcome) return;

      match = transition.after;
      const seen = this.#novelty.see(transition.step, match.state, last?.decision);
      const news = keepsAll ? 'feature' : seen;
      const features = [...this.#novelty.fresh.slice(0, 8), ...(keepsAll ? [{ step: match.step, times: 0 }] : [])];
      wasNew = seen === 'feature';
      if (news && (match.step < maxSteps || keepsAll)) this.#keep(news, { match, trail, features, uses: 0 });
      if (news === 'feature') until = match.step + length;
    }
  }

  #moveIn(match: Match, player: RunPlayer, again: Move | undefined): Move | undefined {
    if (match.next.kind === 'auto') return undefined;
    return (again && this.#draw(0, 1) === 1 && nearestMove(match, again)) || player.decide(match, undefined);
  }

  /** Takes one step under the laws. It has no transition if it could not be taken. */
  #take(
    match: Match,
    before: Trail | undefined,
    move: Move | undefined,
    player: RunPlayer,
  ): { trail: Trail; transition?: Transition; problem: Problem | undefined } {
    const trail = { before, move, draws: [] as number[] };
    function draw(min: number, max: number): number {
      const value = player.draw(min, max);
      trail.draws.push(value);
      return value;
    }
    this.steps++;
    noteStepUnderWay(() => ({ setup: match.setup, step: match.step + 1, script: scriptOfTrail(trail) }));
    try {
      const transition = takeStep(match, move, { draw });
      return { trail, transition, problem: brokenByStep(this.#laws, transition) };
    } catch (error) {
      return { trail, problem: problemIn(error) };
    } finally {
      noteStepUnderWay(undefined);
    }
  }

  #keep(news: NonNullable<News>, kept: Kept): void {
    const among = this.#kept[news];
    this.#lastNews = this.steps;
    if (this.#novelty.hasClimbed) this.#summit = kept;
    if (among.length > 2 && (among.length * this.#novelty.work) / this.steps > MOST_VALUES)
      among.splice(this.#draw(1, among.length >> 1), 1);
    among.push(kept);
  }
}
