import type fc from 'fast-check';
import type { Draw } from '../../contract/chance.js';
import { quickDraw } from '../../engine/bot-dice.js';
import type { Move } from '../../engine/choices.js';
import { simplerMoves } from '../../engine/list-moves.js';
import { startMatch } from '../../engine/match.js';
import type { StepInput, Transition } from '../../engine/step.js';
import { hash } from '../../json/hash.js';
import { sameJson } from '../../json/json.js';
import type { Law, LawContext } from '../../laws/law.js';
import { lawOf, LAWS, leakOf } from '../../problem/law-names.js';
import { unlessProblem } from '../../problem/problem-error.js';
import { type FailedGame, scriptOfFailure } from '../failure.js';
import type { Subject } from '../play-under-laws.js';
import { searchShortest } from '../shortest-failure.js';
import { GuidedSearch } from './guided-search.js';
import { kindOf } from './kinds.js';
import { Likeness } from './likeness.js';
import { run, type RunPlan } from './one-run.js';
import { pick, randomPlayer, type RunPlayer, scriptedPlayer, type Taste } from './players.js';
import { matchIn } from './position.js';
import { sampleSetup, shrinkSetup } from './random-setups.js';
import { randomChanges } from './twins.js';

/**
 * How many steps each way of shrinking may take without gain, before it is given up. They are steps, not seconds, so
 * a seed gives one result.
 */
const PATIENCE = { cutting: 4000, rerolling: 4000, otherSetups: 8000, simplerSetups: 4000, simplerSteps: 4000 };

/** A game has gained if it is down to this share of its length. */
const GAIN = 0.9;

/** The longest stretch of steps that is cut at every offset. It covers a round of most games. */
const ROUND = 8;

/** A new try stops at one of these shares of the length, so that a much shorter game costs little to find. */
const SHARES = [1, 1 / 2, 1 / 4, 1 / 8];

/** No new try is held to fewer steps than this by its share. */
const SHORT = 24;

/** A breadth-first search gets no deeper than this in any game. */
const DEEPEST_SEARCH = 24;

/** A new search looks at games of at most this length. It gets more steps, the longer the game was before any such search. */
const AFRESH = { longest: 160, stepsForEachStep: 100, mostSteps: 30_000 };

/** How many steps may go into proving that a game cannot end. */
export const STEPS_A_PROOF = 3000;

/** The seed of the failed game's setup, and its bots. */
export type ShrinkPlan = Pick<RunPlan, 'seed' | 'to' | 'botOf'>;

/** The other setups that a shrinker may try. */
export interface OtherSetups {
  readonly setups: fc.Arbitrary<unknown>;
  readonly subjectOf: (given: unknown) => Subject;
}

/** A liking for some of the words in the last decisions of a game. Whoever is to play a card had better buy it too. */
function tasteFor(script: readonly StepInput[], draw: Draw): Taste {
  const last = script.slice(-pick([2, 4, 12], draw)).flatMap(({ move }) => (move ? kindOf(move.decision) : []));
  const liked = [...new Set(last.flatMap((kind) => kind.trim().split(' ')))].filter(() => draw(0, 3) > 0);
  const salt = draw(0, 1_000_000);
  return (kind) => [0.05, 1, 1, 4][hash(kind, salt) % 4]! * 10 ** liked.filter((word) => kind.includes(word)).length;
}

/** Holds the shortest game found so far that breaks one law. It only ever takes one that is no longer. */
export class Shrinker {
  best: FailedGame;
  /** Told of each game that is shorter than the best before it. */
  onShorter: ((best: FailedGame) => void) | undefined;
  /** That of the best game. */
  #subject: Subject;
  /** The steps of the best game, as far as they are known. A try goes on from these, and need not take them again. */
  #way: readonly Transition[] = [];
  readonly #law: string;
  readonly #plan: RunPlan;
  readonly #isNeeded: (law: Law) => boolean;
  readonly #draw: Draw;
  /** The steps taken so far, and the tries. */
  #spent = 0;
  #tries = 0;

  constructor(subject: Subject, found: FailedGame, { seed, to, botOf }: ShrinkPlan) {
    const law = lawOf(found.problem)!;
    this.best = found;
    this.#law = law;
    // A step that could not be taken has thrown by itself, and needs no showing to do so again.
    const ownLaw = law === LAWS.noThrow && found.last && !found.last.step ? undefined : law;
    this.#isNeeded = ({ name, level }) => name === ownLaw || level !== 'check';
    this.#subject = this.#narrowed(subject);
    this.#plan = { seed, to, botOf: law === LAWS.legalBots ? botOf : undefined, context: this.#lawContext() };
    this.#draw = quickDraw(`${seed}/shrinking`);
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

  /** Makes the game as short, and then as simple, as its patience allows. */
  shrink(others: OtherSetups | undefined): void {
    this.#try(scriptedPlayer(this.#script, this.#random(), false, this.best.steps.length), { to: this.#length });
    this.#shorten();
    const { setup } = this.best;
    // That other games of the setup end is known only of this one.
    if (others && this.#law !== LAWS.canEnd) this.#changeSetup(others);
    if (this.best.setup !== setup) this.#shorten();
    this.#lowerDraws();
    this.#simplifyAnswers();
  }

  /** A function that says whether to go on: no, once so many steps have been spent since the last gain. */
  #patience(steps: number): () => boolean {
    let length = this.#length;
    let since = this.#spent;
    return () => {
      if (this.#length <= length * GAIN && this.#length < length) {
        length = this.#length;
        since = this.#spent;
      }
      return this.#spent - since < steps;
    };
  }

  /** Makes the game shorter on the setup that it has. */
  #shorten(): void {
    this.#cutEnding();
    this.#cut();
    this.#reroll();
    if (this.#subject.laws.some(({ scope }) => scope === 'game')) return;
    // Each search has one deal, and that may not suit the fault.
    const longest = this.#length;
    while (this.#length > DEEPEST_SEARCH && [1, 2, 3].some(() => this.#searchAfresh(longest))) this.#cut();
    if (this.#length > DEEPEST_SEARCH) return;
    const script = searchShortest(this.#subject, this.#law, this.#length);
    if (script) this.#tryEdit(0, script, script.length);
  }

  /** Cuts what is not needed out of the last steps. Those tries cost little, and what is left shows a search what to look for. */
  #cutEnding(): void {
    for (let kept = 1; kept < Math.min(ROUND, this.#length);) {
      const end = this.#length - kept;
      const cuts = (size: number): boolean =>
        size <= end && this.#tryEdit(end - size, this.#script.toSpliced(end - size, size), this.#length - 1);
      if (![1, 2, 3, 4].some(cuts)) kept++;
    }
  }

  /** Cuts steps out in stretches, long ones first, until none will go. */
  #cut(): void {
    const goesOn = this.#patience(PATIENCE.cutting);
    for (let before = Infinity; this.#length < before && goesOn();) {
      before = this.#length;
      for (let size = this.#length >> 1; size > 0; size = size > ROUND ? Math.max(ROUND, size >> 1) : size - 1) {
        for (let at = this.#length - size; at >= 0 && goesOn(); at -= size > ROUND ? size : 1) {
          this.#tryEdit(at, this.#script.toSpliced(at, size), this.#length - 1);
          at = Math.min(at, this.#length);
        }
      }
    }
  }

  /** Keeps some of the beginning and lets new players look for a quicker end, cutting again whenever one finds it. */
  #reroll(): void {
    const goesOn = this.#patience(PATIENCE.rerolling);
    while (this.#length > 1 && goesOn()) {
      const kept = this.#way.slice(0, this.#draw(0, 1) * this.#draw(0, this.#length - 2));
      if (this.#try(this.#random(), { from: kept, to: this.#newLength(kept.length) })) this.#cut();
    }
  }

  /** A fault that was met late may need only a short game. Searches among games that are far shorter, and gives whether it found one. */
  #searchAfresh(longest: number): boolean {
    const most = Math.min(Math.floor(this.#length * GAIN ** 3), AFRESH.longest);
    const budget = Math.min(longest * AFRESH.stepsForEachStep, AFRESH.mostSteps);
    const script = this.#script;
    const { steps, last } = this.best;
    const likeness = new Likeness(last?.step ? [...steps, last.step] : steps, this.#draw);
    const search = new GuidedSearch(
      { subject: this.#subject, seed: `${this.#plan.seed}/afresh/${this.#tries++}` },
      {
        taste: () => (this.#draw(0, 1) === 1 ? tasteFor(script, this.#draw) : undefined),
        start: () => (this.#draw(0, 2) > 0 ? likeness.pick() : undefined),
        onPosition: (position) => {
          if (matchIn(position).step < most) likeness.see(position);
        },
      },
    );
    for (const tried of search.search(budget, most))
      if (tried.problem && lawOf(tried.problem) === this.#law && this.#tryEdit(0, scriptOfFailure(tried), most))
        return true;
    return false;
  }

  /** Looks for a shorter game on other setups, and then for a simpler setup with a game that is no longer. */
  #changeSetup({ setups, subjectOf }: OtherSetups): void {
    let { seed } = this.#plan;
    const looksOn = this.#patience(Math.min(PATIENCE.otherSetups, 4000 * (this.#length - 1)));
    while (this.#length > 1 && looksOn()) {
      const other = `${this.#plan.seed}/setup/${this.#tries}`;
      const subject = this.#narrowed(subjectOf(sampleSetup(this.#subject.game, setups, other)));
      if (![1, 2].some(() => this.#try(this.#random(), { to: this.#newLength(0) }, subject))) continue;
      seed = other;
      this.#cut();
    }
    const goesOn = this.#patience(PATIENCE.simplerSetups);
    shrinkSetup(setups, seed, (offered) => {
      const subject = goesOn() && unlessProblem(() => this.#narrowed(subjectOf(offered)));
      if (!subject) return false;
      const players = [
        scriptedPlayer(this.#script, this.#random(), false),
        ...[1, 2, 3, 4, 5, 6].map(() => this.#random()),
      ];
      return players.some((player) => this.#try(player, { to: this.#length }, subject));
    });
  }

  /** Lowers each draw as far as it goes, which leaves the ones that matter standing out. The last steps come first. */
  #lowerDraws(): void {
    const goesOn = this.#patience(PATIENCE.simplerSteps);
    for (let index = this.#length - 1; index >= 0 && goesOn(); index--) {
      for (let draw = 0; draw < (this.#script[index]?.draws.length ?? 0) && goesOn(); draw++) {
        const input = this.#script[index]!;
        const lowered = { ...input, draws: input.draws.with(draw, -Infinity) };
        this.#tryEdit(index, this.#script.with(index, lowered), this.#length);
      }
    }
  }

  /** Makes what was filled into each form as small as it goes. The last steps come first. */
  #simplifyAnswers(): void {
    const goesOn = this.#patience(PATIENCE.simplerSteps);
    const start = unlessProblem(() => startMatch(this.#subject.game, this.best.setup));
    for (let index = this.#length - 1; index >= 0 && goesOn();) {
      const match = index === 0 ? start : this.#way[index - 1]?.after;
      const input = this.#script[index];
      const tryMove = (move: Move): boolean =>
        goesOn() && this.#tryEdit(index, this.#script.with(index, { ...input!, move }), this.#length);
      const isTaken = match && input?.move && [...simplerMoves(match.next, input.move)].some(tryMove);
      // A try may hold with the answer pulled back to what it was, and that is no step forward.
      if (!isTaken || sameJson(this.#script[index]?.move, input.move)) index--;
    }
  }

  /** How far a new try may go that keeps so many steps. */
  #newLength(kept: number): number {
    const rest = this.#length - 1 - kept;
    return kept + Math.min(rest, Math.max(SHORT, Math.ceil(rest * pick(SHARES, this.#draw))));
  }

  #random(): RunPlayer {
    const taste = this.#draw(0, 2) > 0 ? tasteFor(this.#script, this.#draw) : undefined;
    return randomPlayer(this.#subject.game, `${this.#plan.seed}/try/${this.#draw(0, 2 ** 30)}`, { taste });
  }

  /** Tries a script that is the best game's for its first `same` steps. */
  #tryEdit(same: number, script: readonly StepInput[], to: number): boolean {
    const from = this.#way.slice(0, same);
    const then = randomPlayer(this.#subject.game, `${this.#plan.seed}/edit/${this.#tries}`);
    return this.#try(scriptedPlayer(script.slice(from.length), then, false), { from, to });
  }

  #try(player: RunPlayer, { from = [], to }: Pick<RunPlan, 'from' | 'to'>, subject: Subject = this.#subject): boolean {
    const way = [...from];
    const tried = run(subject, player, { ...this.#plan, from, to, onStep: (transition) => void way.push(transition) });
    this.#tries++;
    this.#spent += way.length - from.length + 2;
    if (!tried.problem || lawOf(tried.problem) !== this.#law || tried.problem.step! > to) return false;
    if (tried.problem.step! < this.#length) this.onShorter?.(tried);
    this.best = tried;
    this.#subject = subject;
    this.#way = way;
    return true;
  }
}
