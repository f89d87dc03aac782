/** One part of a check. What it finds depends only on the game, the options and the part, so any thread can do it. */
import { isLeft } from 'fp-ts/lib/Either.js';
import type { Game } from '../../contract/game.js';
import { seeded } from '../../engine/dice.js';
import { type Match, startParsed } from '../../engine/match.js';
import { storableSetup } from '../../engine/parse-setup.js';
import type { StepInput } from '../../engine/runner.js';
import { everyTime } from '../../laws/law-checker.js';
import { badNext, brokenInvariant, brokenLaw, COMPARING_LAWS, lawOf, LAWS } from '../../laws/laws.js';
import { comparedWith } from '../../laws/same-as-before.js';
import type { PlayedGame } from '../../laws/secrets-law.js';
import { catchProblem, unwrap } from '../../problem/problem-error.js';
import { botMoves, botsFor } from '../../session/bots.js';
import { type FailedGame, failureOf } from '../failure.js';
import { type CheckedGame, playChecked } from '../play-under-laws.js';
import type { FullCheckOptions } from './check-options.js';
import { emptyPartReport, type Known, type PartReport } from './check-report.js';
import { GuidedSearch, scriptOfTrail, type SearchStep } from './guided-search.js';
import { inputOf, planToRepeat, run, type RunPlan } from './one-run.js';
import { type Player, randomPlayer, scriptedPlayer } from './players.js';
import { sampleSetup, setupsOf } from './random-setups.js';
import { RunPlanner } from './run-planner.js';
import { Shrinker } from './shrinker.js';
import { notingSometimes, shortestReaching } from './sometimes.js';
import { findLeak, findNoEnd, goesRound, randomChanges, STEPS_A_PROOF } from './whole-game-laws.js';
import type fc from 'fast-check';
import { noteHiddenPaths } from './hidden-paths.js';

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

/** How many of a search's games are played again in pure steps, under every law; and how often a suspect of one law is. */
const [SAMPLES, SUSPECTS] = [2, 3];

/** A failure that does not show again is chance from outside the game, whatever law it first broke. */
function blamed(game: Game, found: FailedGame, plan: RunPlan): FailedGame {
  const comparative = [...COMPARING_LAWS, LAWS.saving].filter((law) => law !== LAWS.deterministic);
  const shrinker = new Shrinker(game, found, plan);
  if (!comparative.includes(lawOf(found.problem)) || everyTime(() => shrinker.repeats())) return found;
  return {
    ...found,
    problem: brokenLaw(LAWS.deterministic, found.problem.step!, 'the same game, played again, went otherwise.'),
  };
}

class PartChecker {
  readonly report: PartReport;
  readonly #rules: Game;
  /** The rules, noting in `#hits` each `sometimes` that is true. */
  readonly #game: Game;
  readonly #hits = new Set<string>();
  readonly #options: FullCheckOptions;
  readonly #setups: fc.Arbitrary<unknown> | undefined;
  readonly #broken: Set<string>;
  readonly #reached: Set<string>;
  #proofs = 0;

  constructor(game: Game, options: FullCheckOptions, known: Known, report: PartReport) {
    this.report = report;
    [this.#rules, this.#game, this.#options] = [game, notingSometimes(game, this.#hits), options];
    this.#setups = options.setup === undefined ? setupsOf(game) : undefined;
    [this.#broken, this.#reached] = [new Set(known.laws), new Set(known.reached)];
  }

  get #isDone(): boolean {
    const { bail, isTimeUp } = this.#options;
    return (bail === true && this.report.failures.length > 0) || (isTimeUp?.() ?? false);
  }

  runs(first: number, runs: number): void {
    const { seed, maxSteps, bots, onProgress } = this.#options;
    const { report } = this;
    const planner = new RunPlanner(this.#game, maxSteps, bots);
    for (let index = first; index < first + runs && !this.#isDone; index++) {
      onProgress?.(index);
      const plan = planner.plan(`${seed}/${index}`, index);
      const setup = this.#setups ? sampleSetup(this.#game, this.#setups, plan.seed) : this.#givenSetup();
      const game = this.#game;
      const played = this.#play(game, setup, randomPlayer(game, plan.seed), plan);
      const seats = played.problem?.step === 0 ? [] : this.#game.seats(setup);
      const problem = planner.noteSeats(seats);
      if (problem) this.#note({ setup, steps: [], problem }, 0);
      report.runs++;
      report.steps += played.problem?.step ?? played.steps.length;
      report.finished += Number(!played.problem && played.outcome !== undefined);
      report.mostSeats = Math.max(report.mostSeats, seats.length);
      if (played.problem) this.#shrink(game, played, plan);
    }
  }

  search(index: number, budget: number, from?: GameSoFar): void {
    const seed = `${this.#options.seed}/search/${index}`;
    const setup = from ? from.setup : this.#setupToSearch(index, seed);
    const start = startParsed(this.#game, setup, seeded(seed));
    if (isLeft(start) || badNext(start.right) || brokenInvariant(this.#game, start.right)) return;
    const search = new GuidedSearch(this.#game, start.right, seed);
    const suspects: string[] = [];
    const script = from?.script ?? (index === 0 && this.#rules.sometimes ? this.#gameOfBots(start.right, seed) : []);
    const look = ({ trail, events, problem }: SearchStep): boolean => {
      for (const { type } of events) this.report.emitted.add(type);
      if (this.#hits.size > 0) this.#noteHits(setup, () => scriptOfTrail(trail), seed);
      const law = problem && lawOf(problem);
      if (law && suspects.filter((other) => other === law).length < SUSPECTS) {
        suspects.push(law);
        this.#repeat(setup, scriptOfTrail(trail), seed);
      }
      return this.#isDone;
    };
    for (const steps of [search.follow(script), search.search(budget, script.length + this.#options.maxSteps)])
      for (const step of this.#isDone ? [] : steps) if (look(step)) break;
    this.report.searchSteps = search.steps;
    for (const sample of [script, ...search.sample(SAMPLES)])
      if (sample.length > 0 && !this.#isDone) this.#repeat(setup, sample, seed);
  }

  /** The game that the seats' own bots play. It may well reach what should be possible, such as a win. */
  #gameOfBots({ setup, seats }: Match, seed: string): StepInput[] {
    const bots = catchProblem(() => botsFor(this.#rules, seats));
    if (isLeft(bots)) return [];
    const { maxSteps } = this.#options;
    const moves = botMoves(this.#rules, bots.right);
    const played = playChecked(this.#rules, setup, { level: 'play', seed, moves, maxSteps, onMatch: () => {} });
    return played.steps.map(inputOf);
  }

  #givenSetup(): unknown {
    return unwrap(storableSetup(this.#game, this.#options.setup));
  }

  /** The setup that is given. Else every other search has the default one, if there is one, since that is what people play. */
  #setupToSearch(index: number, seed: string): unknown {
    if (!this.#setups) return this.#givenSetup();
    const usual = index % 2 === 0 && this.#game.setup && storableSetup(this.#game, undefined);
    return usual && !isLeft(usual) ? usual.right : sampleSetup(this.#game, this.#setups, seed);
  }

  /** Plays a game of the search in pure steps, under every law. */
  #repeat(setup: unknown, script: readonly StepInput[], seed: string): void {
    const plan: RunPlan = {
      ...planToRepeat(script, seed, 'compare'),
      shows: ({ step }) => step === script.length,
      saveAt: (steps) => [steps >> 1],
    };
    const played = this.#play(this.#game, setup, scriptedPlayer(script, randomPlayer(this.#game, seed), false), plan);
    if (played.problem) this.#shrink(this.#game, played, plan);
  }

  #play(game: Game, setup: unknown, player: Player, plan: RunPlan): CheckedGame {
    this.#hits.clear();
    const played = run(game, setup, player, {
      ...plan,
      atEnd: (whole) => this.#leakIn(game, whole, plan) ?? this.#noEndIn(whole, plan),
    });
    const all = played.problem && played.last?.step ? [...played.steps, played.last.step] : played.steps;
    for (const { events } of all) for (const { type } of events) this.report.emitted.add(type);
    this.#noteHits(setup, () => all.map(inputOf), plan.seed);
    return played;
  }

  #leakIn(game: Game, played: PlayedGame, { seed }: RunPlan): FailedGame | undefined {
    if (!game.secrets) return undefined;
    const leak = findLeak(
      game,
      played,
      randomChanges(played, seed),
      ({ counted }) => (this.report.twins += Number(counted)),
    );
    if (!leak) noteHiddenPaths(this.report.hidden, game, played.matches);
    return leak;
  }

  #noEndIn(played: PlayedGame, { seed }: RunPlan): FailedGame | undefined {
    if (this.#proofs >= PROOFS || !goesRound(played)) return undefined;
    this.#proofs++;
    const found = findNoEnd(this.#game, played);
    if (!found || lawOf(found.problem) !== LAWS.canEnd) return found;
    for (const { ended } of new GuidedSearch(this.#rules, played.matches[0]!, seed).search(
      STEPS_A_PROOF,
      this.#options.maxSteps,
    ))
      if (ended) return found;
    return undefined;
  }

  #noteHits(setup: unknown, script: () => readonly StepInput[], seed: string): void {
    for (const name of this.#hits) {
      const reached = !this.#reached.has(name) && shortestReaching(this.#rules, name, setup, script(), seed);
      if (reached) this.#reached.add(name);
      if (reached) this.report.reached.push(reached);
    }
    this.#hits.clear();
  }

  #shrink(game: Game, played: FailedGame, plan: RunPlan): void {
    const found = this.#broken.has(lawOf(played.problem)!) ? played : blamed(game, played, plan);
    if (this.#broken.has(lawOf(found.problem)!)) return;
    const shrinker = new Shrinker(game, found, plan);
    // It is noted first as it was found, since shrinking may run into a rule that does not return.
    this.#note(found, found.problem.step!);
    shrinker.shrink(this.#setups);
    this.report.failures.pop();
    this.report.failures.push({ ...failureOf(this.#game, shrinker.best), foundAt: found.problem.step! });
    this.#hits.clear();
  }

  #note(failed: FailedGame, foundAt: number): void {
    const law = lawOf(failed.problem)!;
    if (!this.#broken.has(law)) this.report.failures.push({ ...failureOf(this.#game, failed), foundAt });
    this.#broken.add(law);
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
  const against = options.against as Game | undefined;
  const checker = new PartChecker(against ? comparedWith(game, against) : game, options, known, report);
  if (part.kind === 'runs') checker.runs(part.first, part.runs);
  else checker.search(part.index, part.steps, part.from);
  return report;
}
