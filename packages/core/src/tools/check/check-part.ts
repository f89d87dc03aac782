/** One part of a check. What it finds depends only on the game, the options and the part, so any thread can do it. */
import type fc from 'fast-check';
import type { Game } from '../../contract/game.js';
import { identityOf } from '../../engine/match.js';
import { storableSetup } from '../../engine/parse-setup.js';
import { inputOf, type Step, type StepInput } from '../../engine/step.js';
import { sameJson } from '../../json/json.js';
import { atLevel, lastMatchOf, type Law, type LawContext, type PlayedGame } from '../../laws/law.js';
import { lawsOf } from '../../laws/laws.js';
import { sameAsBefore } from '../../laws/same-as-before.js';
import { lawOf, LAWS } from '../../problem/law-names.js';
import { unlessProblem } from '../../problem/problem-error.js';
import { type FailedGame, failureOf, scriptOfFailure } from '../failure.js';
import type { CheckedGame, Subject } from '../play-under-laws.js';
import { blamed } from './blame.js';
import type { FullCheckOptions } from './check-options.js';
import { emptyPartReport, type FoundBefore, type PartReport } from './check-report.js';
import { GuidedSearch, type SearchHooks } from './guided-search.js';
import type { Frontier } from './frontier.js';
import { hiddenPathsNoter, nameOfPath } from './hidden-paths.js';
import { LawTurns } from './law-turns.js';
import { run, type RunPlan } from './one-run.js';
import { resetJumpingClock } from './outside-chance.js';
import { randomPlayer, scriptedPlayer } from './players.js';
import { type SeededSubject, type Position, positionAfter, wayTo } from './position.js';
import { sampleSetup, setupsOf } from './random-setups.js';
import { type PlannedRun, RunPlanner } from './run-planner.js';
import { type ShrinkPlan, Shrinker, STEPS_A_PROOF } from './shrinker.js';
import { SometimesWatch } from './sometimes.js';
import { Supplies } from './supplies.js';
import { TwinAimer } from './twins.js';

/** A game to play on from. */
export interface GameSoFar {
  readonly setup: unknown;
  readonly script: readonly StepInput[];
}

/** The random runs with these numbers, or a guided search of so many steps. */
export type CheckPart =
  | { readonly kind: 'runs'; readonly first: number; readonly runs: number }
  | { readonly kind: 'search'; readonly index: number; readonly steps: number; readonly from?: GameSoFar };

/** For how many runs of a part it is tried to prove that they cannot end. */
const PROOFS = 3;

/** How many of a search's positions are played to again under every law, and for how many steps more. */
const SAMPLES = { count: 2, steps: 30 };

/** So many steps of the first run are held to every law, which shows a small game from its start to its end. */
const UNDER_EVERY_LAW = 150;

/** So many of each kind of step in a search are held to every law of a step. */
const FIRST_OF_A_KIND = 3;

/** Whether a run that was cut off has been in its last state before. Only then is it worth a search for an end. */
function goesRound(played: PlayedGame): boolean {
  const last = identityOf(lastMatchOf(played));
  return played.transitions.slice(-99).some(({ before }) => sameJson(identityOf(before), last));
}

class PartChecker {
  readonly #game: Game;
  readonly #options: FullCheckOptions;
  readonly #report: PartReport;
  readonly #laws: readonly Law[];
  readonly #sometimes: SometimesWatch;
  readonly #setups: fc.Arbitrary<unknown> | undefined;
  readonly #broken: Set<string>;
  readonly #aimer = new TwinAimer();
  readonly #supplies = new Supplies();
  #proofs = 0;

  constructor(game: Game, options: FullCheckOptions, known: FoundBefore, report: PartReport) {
    this.#game = game;
    this.#options = options;
    this.#report = report;
    this.#sometimes = new SometimesWatch(game);
    this.#laws = [...lawsOf(game), ...this.#sometimes.laws];
    this.#setups = options.setup === undefined ? setupsOf(game) : undefined;
    this.#broken = new Set(known.laws);
  }

  get #isDone(): boolean {
    const { bail, isTimeUp } = this.#options;
    return (bail === true && this.#report.failures.length > 0) || (isTimeUp?.() ?? false);
  }

  check(part: CheckPart): void {
    if (part.kind === 'runs') this.#runs(part.first, part.runs);
    else this.#search(part.index, part.steps, part.from);
    this.#report.reached.push(...this.#sometimes.reached());
  }

  #runs(first: number, runs: number): void {
    const { seed, maxSteps, bots, onProgress } = this.#options;
    const report = this.#report;
    const planner = new RunPlanner(this.#game, `${seed}/${first}`, maxSteps, bots);
    const { frontier } = planner;
    const turns = new LawTurns();
    for (let index = first; index < first + runs && !this.#isDone; index++) {
      onProgress?.(index);
      const runSeed = `${seed}/${index}`;
      let position: Position | undefined;
      const planned = planner.plan(runSeed, index, () => position);
      const origin = planned.from?.origin ?? { subject: this.#randomSubject(runSeed), seed: runSeed };
      position = planned.from;
      const played = this.#play(origin, planned, runSeed, {
        lawsFor: (laws, { step }) =>
          (index === 0 && step.step <= UNDER_EVERY_LAW) || step.outcome ? laws : turns.lawsFor(laws, step),
        onStep: (transition) => {
          report.steps++;
          position = positionAfter(origin, position, transition);
          frontier.see(position);
          this.#see(position, frontier);
        },
      });
      if (planned.isKept) frontier.keepGame(position);
      const { setup } = origin.subject;
      const seats = played.problem?.step === 0 ? [] : this.#game.seats(setup);
      const problem = planner.noteSeats(seats);
      if (problem) this.#note({ setup, steps: [], problem });
      report.runs++;
      report.finished += Number(!played.problem && played.match.next.kind === 'over');
      report.noneAllowed += Number(!played.problem && played.lacksMove);
      report.mostSeats = Math.max(report.mostSeats, seats.length);
      if (played.problem) this.#shrink(origin.subject, played, { ...planned, seed: origin.seed });
      else if (planned.isKept) this.#confirmEach(origin, this.#searchOf(origin, frontier).overtime(maxSteps, position));
    }
    this.#trySupplies(maxSteps);
  }

  #search(index: number, budget: number, from?: GameSoFar): void {
    const seed = `${this.#options.seed}/search/${index}`;
    const subject = from ? this.#subjectOf(from.setup) : this.#subjectToSearch(index, seed);
    const origin = { subject, seed };
    const search = this.#searchOf(origin);
    const maxSteps = (from?.script.length ?? 0) + this.#options.maxSteps;
    const first = from ? search.follow(from.script) : search.followBots(maxSteps);
    this.#confirm(origin, first);
    if (first.problem?.step === 0) return;
    this.#confirmEach(origin, search.overtime(maxSteps));
    this.#confirmEach(origin, from ? search.search(budget, maxSteps) : search.searchAfterMoreGames(budget, maxSteps));
    this.#trySupplies(maxSteps);
    if (this.#isDone) return;
    if (from) this.#repeat(origin, from.script, from.script.length);
    for (let sample = 0; sample < SAMPLES.count && !this.#isDone; sample++) {
      const script = wayTo(search.frontier.pick()?.position).map(({ step }) => inputOf(step));
      this.#repeat(origin, script, script.length, Math.min(SAMPLES.steps, maxSteps - script.length));
    }
  }

  #trySupplies(maxSteps: number): void {
    if (this.#isDone) return;
    for (const { origin, played, reached } of this.#supplies.tries(maxSteps)) {
      if (reached) {
        this.#report.searchSteps++;
        this.#noteEvents(reached.transition.step);
        this.#sometimes.see(reached);
      }
      this.#confirm(origin, played);
      if (this.#isDone) return;
    }
  }

  #searchOf(origin: SeededSubject, frontier?: Frontier): GuidedSearch {
    const quickLaws = atLevel(origin.subject.laws, 'search');
    const turns = new LawTurns();
    const hooks: SearchHooks = {
      lawsFor: (laws, { step }) => (turns.count(step) < FIRST_OF_A_KIND ? laws : quickLaws),
      onPosition: (position) => {
        this.#report.searchSteps++;
        this.#see(position, search.frontier);
      },
    };
    const search: GuidedSearch = new GuidedSearch(origin, hooks, frontier);
    return search;
  }

  #confirmEach(origin: SeededSubject, tries: Iterable<CheckedGame>): void {
    if (this.#isDone) return;
    for (const tried of tries) {
      this.#confirm(origin, tried);
      if (this.#isDone) return;
    }
  }

  /** The search skips laws, so what it finds is put down to its law by a run under all. Bots are left to the runs. */
  #confirm(origin: SeededSubject, tried: CheckedGame): void {
    if (!tried.problem) return;
    this.#noteEvents(tried.last?.step);
    const law = lawOf(tried.problem)!;
    if (law !== LAWS.legalBots && !this.#broken.has(law))
      this.#repeat(origin, scriptOfFailure(tried), tried.steps.length);
  }

  /** The game on a setup as the user or `setups` gave it. It throws if that is not valid. */
  #subjectOf(given: unknown): Subject {
    const { against } = this.#options;
    const laws = against ? [...this.#laws, ...sameAsBefore(against as Game, given)] : this.#laws;
    return { game: this.#game, setup: storableSetup(this.#game, given), laws };
  }

  #randomSubject(seed: string): Subject {
    return this.#subjectOf(this.#setups ? sampleSetup(this.#game, this.#setups, seed) : this.#options.setup);
  }

  /** The setup that is given. Else every other search has the default one, if there is one, since that is what people play. */
  #subjectToSearch(index: number, seed: string): Subject {
    const triesUsual = this.#setups && index % 2 === 0 && this.#game.setup;
    return (triesUsual && unlessProblem(() => this.#subjectOf(undefined))) || this.#randomSubject(seed);
  }

  /** Plays a game of the search under every law, and then so many steps `more`. Its first `taken` steps went well. */
  #repeat(origin: SeededSubject, script: readonly StepInput[], taken: number, more: number = 0): void {
    const { subject, seed } = origin;
    const to = script.length + more;
    const turns = new LawTurns();
    const player = scriptedPlayer(script, randomPlayer(this.#game, `${seed}/${to}`), more > 0, taken);
    const played = this.#play(origin, { to, player }, seed, {
      lawsFor: (laws, { step }) => (step.step >= script.length ? laws : turns.lawsFor(laws, step)),
    });
    if (played.problem) this.#shrink(subject, played, { seed, to });
  }

  #play(
    { subject, seed }: SeededSubject,
    { from, to, botOf, player }: PlannedRun,
    runSeed: string,
    hooks: Pick<RunPlan, 'lawsFor' | 'onStep'>,
  ): CheckedGame {
    const onMatch = subject.game.secrets && hiddenPathsNoter(this.#report.hidden);
    const context = this.#lawContext(runSeed);
    const played = run(subject, player, { ...hooks, seed, from: wayTo(from), to, botOf, onMatch, context });
    if (played.problem) this.#noteEvents(played.last?.step);
    return played;
  }

  #see(position: Position, { novelty }: Frontier): void {
    this.#noteEvents(position.transition.step);
    this.#supplies.see(position);
    for (const name of this.#sometimes.see(position)) novelty.seeNamed(name, position);
  }

  #noteEvents(step: Step | undefined): void {
    for (const { type } of step?.events ?? []) this.#report.emitted.add(type);
  }

  #lawContext(seed: string): LawContext {
    return {
      twins: (played) => this.#aimer.twinsOf(played, seed),
      onTwin: (twin) => {
        this.#aimer.note(twin);
        this.#report.twins += Number(twin.countedTo > 0);
        for (const path of twin.tested) this.#report.tested.add(nameOfPath(path));
      },
      stepsForProof: (played) => (this.#proofs < PROOFS && goesRound(played) ? STEPS_A_PROOF : 0),
      onProof: () => this.#proofs++,
      othersEnd: ({ setup }) => {
        const subject = { game: this.#game, setup, laws: atLevel(lawsOf(this.#game), 'search') };
        for (const tried of new GuidedSearch({ subject, seed }).search(STEPS_A_PROOF, this.#options.maxSteps))
          if (!tried.problem && tried.match.next.kind === 'over') return true;
        return false;
      },
    };
  }

  #shrink(subject: Subject, played: FailedGame, plan: ShrinkPlan): void {
    if (this.#broken.has(lawOf(played.problem)!)) return;
    const found = blamed(subject, played, plan);
    // It is noted first as it was found, since shrinking may run into a rule that does not return.
    if (!this.#note(found)) return;
    const { onFailure } = this.#options;
    onFailure?.(this.#report.failures.at(-1)!, true);
    const shrinker = new Shrinker(subject, found, plan);
    shrinker.onShorter = (best) => onFailure?.({ ...failureOf(this.#game, best), foundAt: found.problem.step! }, true);
    shrinker.shrink(this.#setups && { setups: this.#setups, subjectOf: (given) => this.#subjectOf(given) });
    this.#report.failures.pop();
    this.#report.failures.push({ ...failureOf(this.#game, shrinker.best), foundAt: found.problem.step! });
    onFailure?.(this.#report.failures.at(-1)!, false);
  }

  /** Reports a failure, if its law has none yet. */
  #note(failed: FailedGame): boolean {
    const law = lawOf(failed.problem)!;
    if (this.#broken.has(law)) return false;
    this.#broken.add(law);
    this.#report.failures.push({ ...failureOf(this.#game, failed), foundAt: failed.problem.step! });
    return true;
  }
}

/** Does one part of a check. `report` is filled in as it goes, so a caller who stops it keeps what was found until then. */
export function checkPart(
  game: Game,
  options: FullCheckOptions,
  part: CheckPart,
  known: FoundBefore,
  report: PartReport = emptyPartReport(),
): PartReport {
  resetJumpingClock();
  const checker = new PartChecker(game, options, known, report);
  checker.check(part);
  return report;
}
