/** One game played by bots: as fast as it can be, or in pure steps with its record. */
import { isLeft } from 'fp-ts/lib/Either.js';
import { botMoves } from '../../bots/bot-move.js';
import { randomBot, type SeatBots } from '../../bots/bots.js';
import { type Imagine, imaginer, noSearches, type Searches } from '../../bots/imagine.js';
import { hasPassed, optionalQuestion, seatsOutOfTurn } from '../../bots/out-of-turn.js';
import type { Draw } from '../../contract/chance.js';
import type { Choice, Next, Outcome } from '../../contract/choice.js';
import type { Bot } from '../../contract/game.js';
import { type BotDice, botDiceOf, drawnChoice, outOfTurnDraw } from '../../engine/bot-dice.js';
import { findDecision, isSeat, optionalIn, outcomeOf } from '../../engine/choices.js';
import { diceOf, seeded } from '../../engine/dice.js';
import { type Decider, FastRunner } from '../../engine/fast-runner.js';
import { badNext, type Match } from '../../engine/match.js';
import type { MoveSource } from '../../engine/play-loop.js';
import { openSetup } from '../../engine/secrets.js';
import { isNoneAllowed, sampleAllowed, type Veto, vetoOf } from '../../engine/why-not.js';
import { freeze, frozenCopy, sameJson } from '../../json/json.js';
import { atLevel } from '../../laws/law.js';
import { BUILT_IN_LAWS } from '../../laws/laws.js';
import { type Metrics, metricsOf } from '../../laws/metrics-law.js';
import { catchProblem, refuseInput, unlessProblem } from '../../problem/problem-error.js';
import { CHECKPOINT_EVERY, formatRecord } from '../../record/write-record.js';
import { failedAt, type Failure, failureOf } from '../failure.js';
import { playUnderLaws } from '../play-under-laws.js';
import { countEvents, type GameCount } from './event-counts.js';
import { HEARTBEAT } from './heartbeat.js';
import type { Lineup, SimulationPlan } from './lineup.js';

/** What was measured in one game. The lists of `metrics` go by player. */
interface Measured {
  readonly metrics: Metrics;
  readonly counts: readonly GameCount[];
}

/** How one game went. */
export interface GameResult {
  /** Its number of steps. */
  readonly steps: number;
  /** `unfinished`: it stopped at `maxSteps`, or where no allowed move was found. `failed`: a law was broken. */
  readonly status: 'finished' | 'unfinished' | 'failed';
  readonly outcome: Outcome | undefined;
  /** Set where there is anything to measure, unless the game has failed. */
  readonly measured: Measured | undefined;
  /** Whether optional moves were on offer, but only to bots that make none. */
  readonly optionalSkipped: boolean;
  readonly searches: Searches;
}

/** Who has been offered an optional move in a game so far. */
type Offered = 'nobody' | 'unable' | 'able';

function offeredAfter(offered: Offered, next: Next, bots: SeatBots): Offered {
  const choices = optionalIn(next);
  if (offered === 'able' || choices.length === 0) return offered;
  return choices.some(({ seat }) => bots[seat]?.outOfTurn) ? 'able' : 'unable';
}

/** The same metrics, with each list by player in place of by seat. */
function byPlayer(metrics: Metrics, { seatOf }: Lineup): Metrics {
  return Object.fromEntries(
    Object.entries(metrics).map(([name, value]) => [
      name,
      typeof value === 'number' ? value : seatOf.map((seat) => value[seat]!),
    ]),
  );
}

const resultOf = (
  steps: number,
  outcome: Outcome | undefined,
  measured: Measured | undefined,
  offered: Offered,
  searches: Searches,
): GameResult => ({
  searches,
  steps,
  status: outcome ? 'finished' : 'unfinished',
  outcome,
  measured,
  optionalSkipped: offered === 'unable',
});

/** A bot's options are frozen, as in a match, so a bot that changes one fails here too. */
function frozen<Value>(value: Value): Value {
  return Object.isFrozen(value) ? value : frozenCopy<Value>(value);
}

function accepted(returned: unknown, choice: Choice, veto: Veto | undefined): unknown {
  const decision = findDecision(choice, returned);
  if (decision !== undefined && veto?.(decision) === undefined) return decision;
  Promise.resolve(returned).catch(() => {});
  throw new Error('the bot is at fault');
}

/** Plays the game of a seed. It gives nothing if anything goes wrong: `playPurely` then says what, if anything, is. */
export type FastPlayer = (seed: string) => GameResult | undefined;

/** The fast player of one lineup. */
export function fastPlayer(
  lineup: Lineup,
  { maxSteps, counted = [] }: SimulationPlan,
  heartbeat: Int32Array,
): FastPlayer {
  const { game, setup, seats, bots } = lineup;
  const runner = new FastRunner(game);
  const table = { setup, seats };
  let botDice: BotDice;

  let offered: Offered;
  let searches: Searches;
  /** Set when a bot imagines inside a rule, since only a match knows where its rule began. The bot may catch what is thrown. */
  let needsMatch = false;

  function imaginerOf(seat: number, draw: Draw, into: Searches | undefined): Imagine {
    needsMatch ||= runner.isInRule;
    if (needsMatch) throw new Error('this game is played again in pure steps');
    return imaginer({ game, setup, seat, next: runner.next, draw, state: runner.state }, into);
  }

  const vetoFor = (choice: Choice, step: number): Veto | undefined =>
    game.whyNot && vetoOf(game, { state: runner.state, setup, step: step - 1 }, choice);

  function call(bot: Bot, choice: Choice, draw: Draw, veto: Veto | undefined, into?: Searches): unknown {
    const { seat, legal, forms, prompt, topic } = choice;
    const view = game.view ? game.view(runner.state, seat, setup) : runner.state;
    const sample = (): unknown => frozen(sampleAllowed(choice, draw, veto));
    let made: Imagine | undefined;
    const imagine: Imagine = (luck) => (made ??= imaginerOf(seat, draw, into))(luck);
    const context = {
      seat,
      setup: openSetup(game, setup),
      draw,
      forms: frozen(forms),
      prompt,
      topic: frozen(topic),
      sample,
      imagine,
    };
    return bot(view, legal.map(frozen), context);
  }

  const decider: Decider = {
    first: (choices, step) => (runner.isInRule ? choices[0]! : drawnChoice(choices, botDice, step)),
    decide(choice, step) {
      const { seat } = choice;
      if (!isSeat(seat, seats.length)) throw new Error('there is no such seat');
      const bot = bots[seat]!;
      const draw = botDice(seat, step);
      const veto = vetoFor(choice, step);
      if (bot === randomBot) return sampleAllowed(choice, draw, veto);
      return accepted(call(bot, choice, draw, veto, searches), choice, veto);
    },
    outOfTurn(next, made, step) {
      offered = offeredAfter(offered, next, bots);
      if (offered !== 'able') return undefined;
      for (const seat of seatsOutOfTurn(next, made, bots, botDice, step)) {
        const question = optionalQuestion(next, seat, (choice) => vetoFor(choice, step));
        const { choice, veto } = question;
        try {
          const returned = call(bots[seat]!.outOfTurn!, choice, outOfTurnDraw(botDice, seat, step), veto);
          if (!hasPassed(question, returned)) return { seat, decision: accepted(returned, choice, veto) };
        } catch (error) {
          if (!isNoneAllowed(error)) throw error;
        }
      }
      return undefined;
    },
  };

  return (seed) => {
    const chance = seeded(seed);
    botDice = botDiceOf(chance);
    offered = 'nobody';
    searches = noSearches();
    needsMatch = false;
    const counter = counted.length > 0 ? countEvents(counted) : undefined;
    try {
      runner.start(game.initial(setup), table, diceOf(chance));
      if (counter) runner.listen(counter.add);
      runner.playOut(decider, maxSteps, heartbeat);
    } catch {
      return undefined;
    }
    const { next, step } = runner;
    if (needsMatch || badNext({ next, seats, step })) return undefined;
    const outcome = next.kind === 'over' ? next : undefined;
    if (!counter && !game.metrics) return resultOf(step, outcome, undefined, offered, searches);
    // Frozen, as in a match: a metric that sorts a list must not change the next one's, or the outcome.
    const state = game.metrics && freeze(runner.state);
    const metrics = unlessProblem(() => metricsOf(game, { state, setup, seats, step }));
    return (
      metrics &&
      resultOf(step, outcome, { metrics: byPlayer(metrics, lineup), counts: counter?.counts ?? [] }, offered, searches)
    );
  };
}

/** The game as `play` plays it, with the means to get its record or its failure. */
export function playPurely(
  lineup: Lineup,
  seed: string,
  { maxSteps, counted = [] }: SimulationPlan,
  heartbeat: Int32Array,
): GameResult & { readonly record: () => string; readonly failure?: () => Failure } {
  const { game, setup, bots } = lineup;
  const states: unknown[] = [];
  const onMatch = ({ step, state }: Match): void => {
    heartbeat[HEARTBEAT.beat] = step + 1;
    // Only the states that a checkpoint will need are kept.
    if ((step - 1) % CHECKPOINT_EVERY !== 0) states[step - 1] = undefined;
    states[step] = state;
  };
  const subject = { game, setup, laws: atLevel(BUILT_IN_LAWS, 'play') };
  const searches = noSearches();
  const moveOfBots = botMoves(bots, searches);
  let offered: Offered = 'nobody';
  const moves: MoveSource = (match) => {
    offered = offeredAfter(offered, match.next, bots);
    return moveOfBots(match);
  };
  const played = playUnderLaws(subject, { seed, moves, to: maxSteps, onMatch });
  const { steps } = played;
  if (played.problem) {
    const failure = (): Failure => failureOf(game, played, seed);
    const record = (): string => failure().record;
    return {
      ...resultOf(played.problem.step!, undefined, undefined, offered, searches),
      status: 'failed',
      record,
      failure,
    };
  }
  const { counts, add } = countEvents(counted);
  if (counted.length > 0) for (const { events } of steps) events.forEach(add);
  const metrics = catchProblem(() => metricsOf(game, played.match));
  const measured = { metrics: isLeft(metrics) ? {} : byPlayer(metrics.right, lineup), counts };
  return {
    ...resultOf(steps.length, outcomeOf(played.match.next), measured, offered, searches),
    record: () => formatRecord(game, setup, seeded(seed), steps, states),
    // The game itself went well, so it counts.
    ...(isLeft(metrics) && { failure: () => failureOf(game, failedAt({ setup, steps }, metrics.left), seed) }),
  };
}

/**
 * Refuses a game whose `fast` result in place is not what `play` gives. A state that is changed in place cannot be frozen, so
 * nothing else would stop a function that changes what it may only read.
 */
export function confirmInPlace(
  lineup: Lineup,
  seed: string,
  plan: SimulationPlan,
  heartbeat: Int32Array,
  fast: GameResult,
): void {
  const summary = ({ steps, outcome }: GameResult): unknown => [steps, outcome?.winners, outcome?.scores];
  // Not in pure steps: once V8 has seen immer's drafts in these rules, all later games take half as long again.
  const onCopies = fastPlayer({ ...lineup, game: { ...lineup.game, inPlace: false } }, plan, heartbeat)(seed);
  if (onCopies && sameJson(summary(onCopies), summary(fast))) return;
  const failure = playPurely(lineup, seed, plan, heartbeat).failure?.();
  refuseInput(
    `this game says "inPlace", but with copies the game of the seed ${seed} ${failure ? `fails: ${failure.message}` : 'goes otherwise.'}\nRun check, or leave out "inPlace".`,
  );
}
