import type fc from 'fast-check';
import { quickDraw } from '../../engine/bot-dice.js';
import type { Move } from '../../engine/choices.js';
import { simplerMoves } from '../../engine/list-moves.js';
import { type Match, startMatch } from '../../engine/match.js';
import { repeatStep, type StepInput } from '../../engine/step.js';
import { sameJson } from '../../json/json.js';
import type { Law, LawContext } from '../../laws/law.js';
import { lawOf, LAWS, leakOf } from '../../problem/law-names.js';
import { unlessProblem } from '../../problem/problem-error.js';
import { type FailedGame, scriptOfFailure } from '../failure.js';
import type { Subject } from '../play-under-laws.js';
import { searchShortest } from '../shortest-failure.js';
import { run, type RunPlan } from './one-run.js';
import { randomPlayer, type RunPlayer, scriptedPlayer } from './players.js';
import { sampleSetup, shrinkSetup } from './random-setups.js';
import { randomChanges } from './twins.js';

/** The steps that each kind of attempt may use up. Budgets are in steps, not seconds, so a seed gives one result. */
const BUDGET = { cutting: 15_000, rerolling: 4000, simplerSetups: 6000, simplerAnswers: 20_000 };
/** Other setups get more, the more steps there are to save. */
const budgetForOtherSetups = (length: number): number => 4000 * Math.min(length - 1, 10);

/** The longest stretch of steps that is cut at every offset. It covers a round of most games. */
const ROUND = 8;

/** How many steps may go into proving that a game cannot end. */
export const STEPS_A_PROOF = 3000;

/** The other setups that a shrinker may try. */
export interface OtherSetups {
  readonly setups: fc.Arbitrary<unknown>;
  readonly subjectOf: (given: unknown) => Subject;
}

/** Holds the shortest game found so far that breaks one law. It only ever takes one that is no longer. */
export class Shrinker {
  best: FailedGame;
  /** Told of each game that is shorter than the best before it. */
  onShorter: ((best: FailedGame) => void) | undefined;
  /** That of the best game. */
  #subject: Subject;
  readonly #law: string;
  readonly #plan: RunPlan;
  readonly #isNeeded: (law: Law) => boolean;
  /** The steps taken so far, and the tries. */
  #spent = 0;
  #tries = 0;

  constructor(subject: Subject, found: FailedGame, { seed, to, botOf }: RunPlan) {
    const law = lawOf(found.problem)!;
    this.best = found;
    this.#law = law;
    // A step that could not be taken has thrown by itself, and needs no showing to do so again.
    const ownLaw = law === LAWS.noThrow && found.last && !found.last.step ? undefined : law;
    this.#isNeeded = ({ name, level }) => name === ownLaw || level !== 'check';
    this.#subject = this.#narrowed(subject);
    this.#plan = { seed, to, botOf: law === LAWS.legalBots ? botOf : undefined, context: this.#lawContext() };
  }

  /** The subject with no more laws than this failure needs. */
  #narrowed(subject: Subject): Subject {
    return { ...subject, laws: subject.laws.filter(this.#isNeeded) };
  }

  /** How a try is asked a law of the whole game. Its steps count as spent too. */
  #lawContext(): LawContext {
    return {
      twins: (played) => {
        // The change that worked last is still in its place, or has moved up by the steps that were cut.
        const { change } = leakOf(this.best.problem)!;
        const moved = { ...change, step: change.step - this.#length + played.transitions.length };
        return [change, ...(moved.step === change.step ? [] : [moved]), ...randomChanges(played, `${this.#tries}`)];
      },
      onTwin: () => (this.#spent += 3),
      stepsForProof: () => STEPS_A_PROOF,
      onProof: (steps) => (this.#spent += steps / 10),
    };
  }

  get #length(): number {
    return this.best.problem.step!;
  }

  get #script(): StepInput[] {
    return scriptOfFailure(this.best);
  }

  /** Makes the game as short, and then as simple, as the budgets allow. */
  shrink(others: OtherSetups | undefined): void {
    const { setup } = this.best;
    this.#shorten();
    // That other games of the setup end is known only of this one.
    if (others && this.#law !== LAWS.canEnd) this.#changeSetup(others);
    if (this.best.setup !== setup) this.#shorten();
    this.#simplify();
    this.#simplifyAnswers();
  }

  /** Makes what was filled into each form as small as it goes. */
  #simplifyAnswers(): void {
    const until = this.#spent + BUDGET.simplerAnswers;
    let match = unlessProblem(() => startMatch(this.#subject.game, this.best.setup));
    for (let index = 0; match && index < this.#script.length && this.#spent < until;) {
      const input = this.#script[index]!;
      const tryMove = (move: Move): boolean =>
        this.#spent < until && this.#try(this.#following(this.#script.with(index, { ...input, move })), this.#length);
      const before = this.#script[index]!.move;
      // A try may hold with the answer pulled back to what it was, and that is no step forward.
      if (before && [...simplerMoves(match.next, before)].some(tryMove) && !sameJson(this.#script[index]?.move, before))
        continue;
      const [from, step]: [Match, StepInput | undefined] = [match, this.#script[index++]];
      match = step && unlessProblem(() => repeatStep(from, step).after);
    }
  }

  /** Looks for a shorter game on other setups, and then for a simpler setup with a game that is no longer. */
  #changeSetup({ setups, subjectOf }: OtherSetups): void {
    let { seed } = this.#plan;
    for (let since = this.#spent; this.#spent - since < budgetForOtherSetups(this.#length);) {
      const other = `${this.#plan.seed}/setup/${this.#tries}`;
      const subject = this.#narrowed(subjectOf(sampleSetup(this.#subject.game, setups, other)));
      if (![1, 2, 3].some(() => this.#try(this.#random(), this.#length - 1, subject))) continue;
      seed = other;
      this.#cut();
      since = this.#spent;
    }
    const until = this.#spent + BUDGET.simplerSetups;
    shrinkSetup(setups, seed, (offered) => {
      const subject = this.#spent < until && unlessProblem(() => this.#narrowed(subjectOf(offered)));
      if (!subject) return false;
      const players = [this.#following(this.#script), ...Array.from({ length: 6 }, (_, more) => this.#random(more))];
      return players.some((player) => this.#try(player, this.#length, subject));
    });
  }

  /** Makes the game shorter on the setup that it has. */
  #shorten(): void {
    this.#cut();
    this.#reroll();
    if (this.#subject.laws.some(({ scope }) => scope === 'game')) return;
    const script = searchShortest(this.#subject, this.#law, this.#length);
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

  #random(ahead: number = 0): RunPlayer {
    return randomPlayer(this.#subject.game, `${this.#plan.seed}/try/${this.#tries + ahead}`);
  }

  #following(script: readonly StepInput[]): RunPlayer {
    return scriptedPlayer(script, this.#random(), false);
  }

  #try(player: RunPlayer, to: number, subject: Subject = this.#subject): boolean {
    const tried = run(subject, player, { ...this.#plan, to });
    this.#tries++;
    this.#spent += tried.steps.length + 2;
    if (!tried.problem || lawOf(tried.problem) !== this.#law || tried.problem.step! > to) return false;
    if (tried.problem.step! < this.#length) this.onShorter?.(tried);
    this.best = tried;
    this.#subject = subject;
    return true;
  }
}
