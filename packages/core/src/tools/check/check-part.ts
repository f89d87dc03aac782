/** One part of a check. What it finds depends only on the game, the options and the part, so any thread can do it. */
import type fc from 'fast-check';
import { botMoves } from '../../bots/bot-move.js';
import { botsFor } from '../../bots/bots.js';
import type { Game } from '../../contract/game.js';
import { type Match, startMatch } from '../../engine/match.js';
import { storableSetup } from '../../engine/parse-setup.js';
import { inputOf, type StepInput } from '../../engine/step.js';
import { sameJson } from '../../json/json.js';
import { atLevel, brokenAtStart, lastMatchOf, type Law, type LawContext, type PlayedGame } from '../../laws/law.js';
import { BUILT_IN_LAWS, lawsOf } from '../../laws/laws.js';
import { sameAsBefore } from '../../laws/same-as-before.js';
import { lawOf } from '../../problem/law-names.js';
import { unlessProblem } from '../../problem/problem-error.js';
import { type FailedGame, failureOf } from '../failure.js';
import { type CheckedGame, playUnderLaws, type Subject } from '../play-under-laws.js';
import { blamed } from './blame.js';
import type { FullCheckOptions } from './check-options.js';
import { emptyPartReport, type Known, type PartReport } from './check-report.js';
import { GuidedSearch, scriptOfTrail } from './guided-search.js';
import { hiddenPathsNoter, nameOfPath } from './hidden-paths.js';
import { run, type RunPlan } from './one-run.js';
import { randomPlayer, type RunPlayer, scriptedPlayer } from './players.js';
import { sampleSetup, setupsOf } from './random-setups.js';
import { lawsInTurn, RunPlanner } from './run-planner.js';
import { Shrinker, STEPS_A_PROOF } from './shrinker.js';
import { notingSometimes, shortestReaching } from './sometimes.js';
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

/** How many of a search's games are played again under every law. It may begin with some steps of the game that was `followed`. */
const SAMPLES = 2;

/** Whether a run that was cut off has been in its last state before. Only then is it worth a search for an end. */
function goesRound(played: PlayedGame): boolean {
  const { state } = lastMatchOf(played);
  return played.transitions.slice(-99).some(({ before }) => sameJson(before.state, state));
}

class PartChecker {
  readonly #game: Game;
  readonly #options: FullCheckOptions;
  readonly #report: PartReport;
  readonly #laws: readonly Law[];
  /** The names of the `sometimes` that have been true since it was last emptied. */
  readonly #hits = new Set<string>();
  readonly #setups: fc.Arbitrary<unknown> | undefined;
  readonly #broken: Set<string>;
  readonly #reached: Set<string>;
  readonly #aimer = new TwinAimer();
  #proofs = 0;

  constructor(game: Game, options: FullCheckOptions, known: Known, report: PartReport) {
    this.#game = game;
    this.#options = options;
    this.#report = report;
    this.#laws = [...lawsOf(game), ...notingSometimes(game, this.#hits)];
    this.#setups = options.setup === undefined ? setupsOf(game) : undefined;
    this.#broken = new Set(known.laws);
    this.#reached = new Set(known.reached);
  }

  get #isDone(): boolean {
    const { bail, isTimeUp } = this.#options;
    return (bail === true && this.#report.failures.length > 0) || (isTimeUp?.() ?? false);
  }

  runs(first: number, runs: number): void {
    const { seed, maxSteps, bots, onProgress } = this.#options;
    const report = this.#report;
    const planner = new RunPlanner(this.#game, maxSteps, bots);
    for (let index = first; index < first + runs && !this.#isDone; index++) {
      onProgress?.(index);
      const plan = planner.plan(`${seed}/${index}`, index);
      const subject = this.#randomSubject(plan.seed);
      const played = this.#play(subject, randomPlayer(this.#game, plan.seed), plan);
      const seats = played.problem?.step === 0 ? [] : this.#game.seats(subject.setup);
      const problem = planner.noteSeats(seats);
      if (problem) this.#note({ setup: subject.setup, steps: [], problem });
      report.runs++;
      report.steps += played.problem?.step ?? played.steps.length;
      report.finished += Number(!played.problem && played.match.next.kind === 'over');
      report.mostSeats = Math.max(report.mostSeats, seats.length);
      if (played.problem) this.#shrink(subject, played, plan);
    }
  }

  search(index: number, budget: number, from?: GameSoFar): void {
    const seed = `${this.#options.seed}/search/${index}`;
    const subject = from ? this.#subjectOf(from.setup) : this.#subjectToSearch(index, seed);
    const laws = atLevel(subject.laws, 'search');
    const start = unlessProblem(() => startMatch(this.#game, subject.setup));
    if (!start || brokenAtStart(laws, start)) return;
    const search = new GuidedSearch(start, laws, seed);
    const script = from?.script ?? (index === 0 && this.#game.sometimes ? this.#gameOfBots(start, seed) : []);
    for (const steps of [search.follow(script), search.search(budget, script.length + this.#options.maxSteps)]) {
      for (const { trail, events, problem } of this.#isDone ? [] : steps) {
        for (const { type } of events) this.#report.emitted.add(type);
        this.#noteHits(subject, () => scriptOfTrail(trail), seed);
        if (problem && !this.#broken.has(lawOf(problem)!)) this.#repeat(subject, scriptOfTrail(trail), seed, script);
        if (this.#isDone) break;
      }
    }
    this.#report.searchSteps = search.steps;
    for (const sample of [script, ...search.sample(SAMPLES)])
      if (sample.length > 0 && !this.#isDone) this.#repeat(subject, sample, seed, script);
  }

  /** The game that the seats' own bots play. It may well reach what should be possible, such as a win. */
  #gameOfBots({ setup, seats }: Match, seed: string): StepInput[] {
    const bots = unlessProblem(() => botsFor(this.#game, seats));
    if (!bots) return [];
    const subject = { game: this.#game, setup, laws: atLevel(BUILT_IN_LAWS, 'play') };
    return playUnderLaws(subject, { seed, moves: botMoves(bots), to: this.#options.maxSteps }).steps.map(inputOf);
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

  /** Plays a game of the search under every law. */
  #repeat(subject: Subject, script: readonly StepInput[], seed: string, followed: readonly StepInput[]): void {
    const parted = script.findIndex(
      (input, at) =>
        !sameJson([input.move ?? null, input.draws], [followed[at]?.move ?? null, followed[at]?.draws ?? null]),
    );
    const plan: RunPlan = {
      seed,
      to: script.length,
      lawsFor: (laws, { step }) => (step.step === script.length ? laws : lawsInTurn(laws, step.step)),
    };
    const played = this.#play(
      subject,
      scriptedPlayer(script, randomPlayer(this.#game, seed), false, parted < 0 ? script.length : parted),
      plan,
    );
    if (played.problem) this.#shrink(subject, played, plan);
  }

  #play(subject: Subject, player: RunPlayer, plan: RunPlan): CheckedGame {
    const { hidden, emitted } = this.#report;
    this.#hits.clear();
    const onMatch = subject.game.secrets && hiddenPathsNoter(hidden);
    const played = run(subject, player, { ...plan, onMatch, context: this.#lawContext(plan.seed) });
    const all = played.problem && played.last?.step ? [...played.steps, played.last.step] : played.steps;
    for (const { events } of all) for (const { type } of events) emitted.add(type);
    this.#noteHits(subject, () => all.map(inputOf), plan.seed);
    return played;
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
      othersEnd: (start) => {
        const search = new GuidedSearch(start, atLevel(lawsOf(this.#game), 'search'), seed);
        for (const { ended } of search.search(STEPS_A_PROOF, this.#options.maxSteps)) if (ended) return true;
        return false;
      },
    };
  }

  #noteHits(subject: Subject, script: () => readonly StepInput[], seed: string): void {
    for (const name of this.#hits) {
      const reached = this.#reached.has(name) ? undefined : shortestReaching(subject, name, script(), seed);
      if (!reached) continue;
      this.#reached.add(name);
      this.#report.reached.push(reached);
    }
    this.#hits.clear();
  }

  #shrink(subject: Subject, played: FailedGame, plan: RunPlan): void {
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
    this.#hits.clear();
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
  known: Known,
  report: PartReport = emptyPartReport(),
): PartReport {
  const checker = new PartChecker(game, options, known, report);
  if (part.kind === 'runs') checker.runs(part.first, part.runs);
  else checker.search(part.index, part.steps, part.from);
  return report;
}
