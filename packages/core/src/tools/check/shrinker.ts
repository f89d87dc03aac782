import type fc from 'fast-check';
import { isLeft } from 'fp-ts/lib/Either.js';
import type { Game } from '../../contract/game.js';
import { quickDraw } from '../../engine/bot-dice.js';
import type { Move } from '../../engine/choices.js';
import { seeded } from '../../engine/dice.js';
import { simplerMoves } from '../../engine/list-moves.js';
import { startParsed } from '../../engine/match.js';
import { storableSetup } from '../../engine/parse-setup.js';
import type { StepInput } from '../../engine/runner.js';
import { sameJson } from '../../json/json.js';
import { COMPARING_LAWS, lawOf, LAWS, leakOf } from '../../laws/laws.js';
import { repeatSteps } from '../../session/play-loop.js';
import type { FailedGame } from '../failure.js';
import { inputsOf, run, type RunPlan } from './one-run.js';
import { type Player, randomPlayer, scriptedPlayer } from './players.js';
import { sampleSetup, shrinkSetup } from './random-setups.js';
import { searchShortest } from './shortest-failure.js';
import { findLeak, findNoEnd, randomChanges } from './whole-game-laws.js';

/** The steps that each kind of attempt may use up. Budgets are in steps, not seconds, so a seed gives one result. */
const BUDGET = { cutting: 15_000, rerolling: 4000, searching: 6000, simplerSetups: 6000, simplerAnswers: 20_000 };
/** Other setups get more, the more steps there are to save. */
const budgetForOtherSetups = (length: number): number => 4000 * Math.min(length - 1, 10);

/** The longest stretch of steps that is cut at every offset. It covers a round of most games. */
const ROUND = 8;

/** Holds the shortest game found so far that breaks one law. It only ever takes one that is no longer. */
export class Shrinker {
  best: FailedGame;
  readonly #game: Game;
  readonly #law: string;
  readonly #plan: RunPlan;
  /** The steps taken so far, and the tries. */
  #spent = 0;
  #tries = 0;

  constructor(game: Game, found: FailedGame, plan: RunPlan) {
    const law = lawOf(found.problem)!;
    this.best = found;
    this.#game = game;
    this.#law = law;
    // Each try asks no more than this law needs.
    this.#plan = {
      ...plan,
      level: COMPARING_LAWS.includes(law) ? 'compare' : 'step',
      // A step that was taken, or a start, can have thrown only in being shown.
      shows: () => law === LAWS.noThrow && (found.last?.step !== undefined || !found.last),
      botOf: law === LAWS.legalBots ? plan.botOf : undefined,
      saveAt: (steps) =>
        law === LAWS.saving
          ? [...new Set([steps, steps - 1, steps >> 1, ...plan.saveAt(steps)])].filter((at) => at >= 0)
          : [],
      atEnd: this.#lawAtEnd(),
    };
  }

  /** How a try is asked a law of the whole game. Its steps count as spent too. */
  #lawAtEnd(): RunPlan['atEnd'] {
    const game = this.#game;
    if (this.#law === LAWS.canEnd) return (played) => findNoEnd(game, played, (steps) => (this.#spent += steps / 10));
    if (this.#law !== LAWS.secrets) return undefined;
    return (played) => {
      // The change that worked last is still in its place, or has moved up by the steps that were cut.
      const { change } = leakOf(this.best.problem)!;
      const moved = { ...change, step: change.step - this.#length + played.steps.length };
      const changes = [
        change,
        ...(moved.step === change.step ? [] : [moved]),
        ...randomChanges(played, `${this.#tries}`),
      ];
      return findLeak(game, played, changes, () => (this.#spent += 3));
    };
  }

  get #length(): number {
    return this.best.problem.step!;
  }

  get #script(): StepInput[] {
    return inputsOf(this.best);
  }

  /** Whether the same decisions and draws break the law again. If not, the game has chance from outside. */
  repeats(): boolean {
    // A long game with such chance differs after loading almost every time. Comparing its steps catches it first.
    const plan = { ...this.#plan, level: 'compare', maxSteps: this.#length } as const;
    const again = run(this.#game, this.best.setup, this.#following(this.#script), plan);
    return again.problem !== undefined && lawOf(again.problem) === this.#law;
  }

  /** Makes the game as short, and then as simple, as the budgets allow. */
  shrink(setups: fc.Arbitrary<unknown> | undefined): void {
    const { setup } = this.best;
    this.#shorten();
    // That other games of the setup end is known only of this one.
    if (setups && this.#law !== LAWS.canEnd) this.#changeSetup(setups);
    if (this.best.setup !== setup) this.#shorten();
    this.#simplify();
    this.#simplifyAnswers();
  }

  /** Makes what was filled into each form as small as it goes. */
  #simplifyAnswers(): void {
    const until = this.#spent + BUDGET.simplerAnswers;
    const start = startParsed(this.#game, this.best.setup, seeded(this.#plan.seed));
    if (isLeft(start)) return;
    let match = start.right;
    for (let index = 0; index < this.#script.length && this.#spent < until;) {
      const input = this.#script[index]!;
      const tryMove = (move: Move): boolean =>
        this.#spent < until && this.#try(this.#following(this.#script.with(index, { ...input, move })), this.#length);
      const before = this.#script[index]!.move;
      // A try may hold with the answer pulled back to what it was, and that is no step forward.
      if (before && [...simplerMoves(match.next, before)].some(tryMove) && !sameJson(this.#script[index]?.move, before))
        continue;
      const [taken] = repeatSteps(this.#game, match, this.#script.slice(index, ++index));
      if (!taken || isLeft(taken)) return;
      match = taken.right.match;
    }
  }

  /** Looks for a shorter game on other setups, and then for a simpler setup with a game that is no longer. */
  #changeSetup(setups: fc.Arbitrary<unknown>): void {
    let { seed } = this.#plan;
    for (let since = this.#spent; this.#spent - since < budgetForOtherSetups(this.#length);) {
      const other = `${this.#plan.seed}/setup/${this.#tries}`;
      const setup = sampleSetup(this.#game, setups, other);
      if (![1, 2, 3].some(() => this.#try(this.#random(), this.#length - 1, setup))) continue;
      seed = other;
      this.#cut();
      since = this.#spent;
    }
    const until = this.#spent + BUDGET.simplerSetups;
    shrinkSetup(setups, seed, (offered) => {
      const setup = this.#spent < until && storableSetup(this.#game, offered);
      if (!setup || isLeft(setup)) return false;
      const players = [this.#following(this.#script), ...Array.from({ length: 6 }, (_, more) => this.#random(more))];
      return players.some((player) => this.#try(player, this.#length, setup.right));
    });
  }

  /** Makes the game shorter on the setup that it has. */
  #shorten(): void {
    this.#cut();
    this.#reroll();
    const start = startParsed(this.#game, this.best.setup, seeded(this.#plan.seed));
    if (isLeft(start) || this.#plan.atEnd) return;
    const script = searchShortest(this.#game, start.right, this.#law, this.#length, BUDGET.searching);
    if (script) this.#try(this.#following(script), script.length);
  }

  /** Lowers each draw as far as it goes, which leaves the ones that matter standing out. */
  #simplify(): void {
    const until = this.#spent + BUDGET.rerolling;
    for (let index = 0; index < this.#script.length && this.#spent < until; index++) {
      for (let draw = 0; draw < (this.#script[index]?.draws.length ?? 0) && this.#spent < until; draw++) {
        const input = this.#script[index]!;
        this.#try(
          this.#following(this.#script.with(index, { ...input, draws: input.draws.with(draw, -Infinity) })),
          this.#length,
        );
      }
    }
  }

  /** Cuts stretches of steps out, long ones first, until none will go. */
  #cut(): void {
    const until = this.#spent + BUDGET.cutting;
    for (let before = Infinity; this.#length < before;) {
      before = this.#length;
      for (let size = this.#length >> 1; size > 0; size = size > ROUND ? Math.max(ROUND, size >> 1) : size - 1) {
        for (let at = this.#length - size; at >= 0 && this.#spent < until; at -= size > ROUND ? size : 1) {
          this.#try(this.#following(this.#script.toSpliced(at, size)), this.#length - 1);
          at = Math.min(at, this.#length);
        }
      }
    }
  }

  /** Keeps the beginning and lets new players look for a quicker end, cutting again whenever one finds it. */
  #reroll(): void {
    const draw = quickDraw(`${this.#plan.seed}/${this.#tries}`);
    for (let until = this.#spent + BUDGET.rerolling; this.#spent < until && this.#length > 1;) {
      const kept = this.#script.slice(0, draw(0, 1) * draw(0, this.#length - 2));
      if (!this.#try(scriptedPlayer(kept, this.#random(), true), this.#length - 1)) continue;
      this.#cut();
      until = this.#spent + BUDGET.rerolling;
    }
  }

  #random(ahead: number = 0): Player {
    return randomPlayer(this.#game, `${this.#plan.seed}/try/${this.#tries + ahead}`);
  }

  #following(script: readonly StepInput[]): Player {
    return scriptedPlayer(script, this.#random(), false);
  }

  #try(player: Player, maxSteps: number, setup: unknown = this.best.setup): boolean {
    const tried = run(this.#game, setup, player, { ...this.#plan, maxSteps });
    this.#tries++;
    this.#spent += (tried.steps.length + 2) * (this.#plan.level === 'compare' ? 3 : 1);
    if (!tried.problem || lawOf(tried.problem) !== this.#law || tried.problem.step! > maxSteps) return false;
    this.best = tried;
    return true;
  }
}
