/**
 * The search beside the random runs: it keeps each position that shows something new, and plays on from those that it
 * has seldom used. It plays in place, so what it finds is only a suspect until it has been played in pure steps.
 */
import { isLeft, right } from 'fp-ts/lib/Either.js';
import type { Draw, Drawn } from '../../contract/chance.js';
import type { Next } from '../../contract/choice.js';
import type { Game, GameEvent } from '../../contract/game.js';
import { quickDraw } from '../../engine/bot-dice.js';
import type { Move } from '../../engine/choices.js';
import type { Dice } from '../../engine/dice.js';
import { FastRunner } from '../../engine/fast-runner.js';
import { nearestMove } from '../../engine/list-moves.js';
import type { Match } from '../../engine/match.js';
import type { Position, StepInput } from '../../engine/runner.js';
import { copy, freeze } from '../../json/json.js';
import { badNext, brokenInvariant, brokenProperty } from '../../laws/laws.js';
import { goesOtherwise, rulesBefore } from '../../laws/same-as-before.js';
import { noteStepUnderWay, type StepUnderWay } from '../../laws/step-under-way.js';
import type { Problem } from '../../problem/problem.js';
import { type MoveSource, playLoop } from '../../session/play-loop.js';
import { type Feature, type News, Novelty } from './novelty.js';
import { pick, type Player, randomPlayer, scriptedPlayer } from './players.js';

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
  readonly state: unknown;
  readonly step: number;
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

/** The search ends when it has seen nothing new for so many steps, and for half of all its steps. */
const PATIENCE = 10_000;

/** The steps of a trail, from the start. */
export function scriptOfTrail(trail: Trail | undefined): StepInput[] {
  const script = [];
  for (let at = trail; at; at = at.before) script.push({ move: at.move, draws: at.draws });
  return script.reverse();
}

/** A search of one setup. */
export class GuidedSearch {
  steps = 0;
  readonly #game: Game;
  readonly #start: Match;
  readonly #seed: string;
  readonly #draw: Draw;
  readonly #runner: FastRunner;
  readonly #novelty = new Novelty();
  readonly #kept: Record<NonNullable<News>, Kept[]>;
  #lastNews = 0;
  /** Where a number last rose higher than ever. A long climb would be lost among all else that is new on the way. */
  #summit: Kept | undefined;

  constructor(game: Game, start: Match, seed: string) {
    [this.#game, this.#start, this.#seed] = [game, start, seed];
    this.#draw = quickDraw(seed);
    this.#runner = new FastRunner(game);
    this.#kept = {
      feature: [{ state: start.state, step: 0, trail: undefined, features: [{ step: 0, times: 0 }], uses: 0 }],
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
    const player = scriptedPlayer(script, randomPlayer(this.#game, this.#seed), false);
    return this.#playOn(this.#kept.feature[0]!, player, script.length, script.length, true);
  }

  /** Searches for so many steps, or until nothing is new. No game gets longer than `maxSteps`. */
  *search(budget: number, maxSteps: number): Generator<SearchStep> {
    const spent = (): number => this.steps + this.#novelty.work / VALUES_A_STEP;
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
    const few = Array.from({ length: 8 }, () =>
      among.at(-Math.floor((among.length + 1) ** (this.#draw(0, 9999) / 10_000)))!,
    );
    const climbs = this.#summit && this.#summit.uses < TRIES_AT_A_SUMMIT && this.#draw(0, 1) === 1;
    const least = climbs ? this.#summit! : few.reduce((one, other) => (wearOf(other) < wearOf(one) ? other : one));
    least.uses++;
    return least;
  }

  *#playOn(from: Kept, player: Player, length: number, maxSteps: number, keepsAll: boolean): Generator<SearchStep> {
    const [game, runner] = [this.#game, this.#runner];
    const hasProperties = Object.keys(game.properties ?? {}).length > 0;
    let { trail } = from;
    let features: Feature[] = [];
    let [drawn, until, before]: [Drawn[], number, unknown] = [[], from.step + length, from.state];
    let [move, news]: [Move | undefined, News] = [undefined, undefined];
    const draw: Dice['draw'] = (min, max, stream) =>
      drawn[drawn.push({ min, max, stream, value: player.draw(min, max) }) - 1]!.value;
    let wasNew = true;
    const moves: MoveSource<Position> = (position) => {
      // What has just led to something new may do so again.
      const again =
        wasNew && !keepsAll && trail?.move && this.#draw(0, 1) === 1 && nearestMove(position.next, trail.move);
      move = again || player.decide(position, undefined);
      return move && right(move);
    };
    /** How many steps the trail has once the step under way is in it. */
    let underWay = from.step + 1;
    const stepUnderWay = (): StepUnderWay => {
      const script = [...scriptOfTrail(trail), { move, draws: drawn.map(({ value }) => value) }].slice(0, underWay);
      return { setup: this.#start.setup, step: underWay, script };
    };
    noteStepUnderWay(stepUnderWay);
    runner.start(from.state, this.#start, { draw });
    runner.step = from.step;
    this.#novelty.jump();
    // Where the rules stand that the game is compared with, if it is.
    let old: Match | undefined = rulesBefore(game) && {
      ...this.#start,
      state: freeze(copy(from.state)),
      step: from.step,
      next: copy<Next>(runner.next),
    };
    for (const taken of playLoop(
      runner,
      moves,
      ({ step }) => step >= maxSteps || (step >= until && !runner.isInRule),
    )) {
      this.steps++;
      const last = trail?.move?.decision;
      trail = { before: trail, move, draws: drawn.map(({ value }) => value) };
      if (isLeft(taken)) return yield { trail, events: [], problem: taken.left, ended: false };
      const [step, match] = [taken.right, runner.position];
      const problem =
        badNext(match) ??
        brokenInvariant(game, match) ??
        brokenProperty(game, { state: before }, { match, step }, drawn) ??
        (old && goesOtherwise(game, old, { match, step }, drawn, (after) => (old = after)));
      yield { trail, events: step.events, problem, ended: step.outcome !== undefined };
      if (problem || step.outcome) return;

      underWay++;
      // Whoever took the last step may have played a game of their own.
      noteStepUnderWay(stepUnderWay);
      [move, drawn, before] = [undefined, [], hasProperties ? copy(match.state) : undefined];
      const seen = this.#novelty.see(step, match.state, last);
      features.push(...this.#novelty.fresh.slice(0, 8), ...(keepsAll ? [{ step: match.step, times: 0 }] : []));
      wasNew = seen === 'feature';
      if (news !== 'feature') news = keepsAll ? 'feature' : (seen ?? news);
      // A rule that waits cannot be copied, so its news count when it has ended.
      if (!news || runner.isInRule) continue;
      if (match.step < maxSteps || keepsAll)
        this.#keep(news, { state: before ?? copy(match.state), step: match.step, trail, features, uses: 0 });
      if (news === 'feature') until = match.step + length;
      [news, features] = [undefined, []];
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
