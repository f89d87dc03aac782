/** One game played by bots on the fast runner, with no record. */
import { randomBot } from '../../bots/bots.js';
import { type Imagine, imaginer, noSearches, type Searches } from '../../bots/imagine.js';
import { hasPassed, optionalQuestion, seatsOutOfTurn } from '../../bots/out-of-turn.js';
import type { Draw } from '../../contract/chance.js';
import type { Choice } from '../../contract/choice.js';
import type { Bot } from '../../contract/game.js';
import { type BotDice, botDiceOf, drawnChoice, outOfTurnDraw } from '../../engine/bot-dice.js';
import { findDecision, isSeat } from '../../engine/choices.js';
import { diceOf, seeded } from '../../engine/dice.js';
import { type Decider, FastRunner } from '../../engine/fast-runner.js';
import { badNext } from '../../engine/match.js';
import type { RuleCaller } from '../../engine/rule-caller.js';
import { openSetup } from '../../engine/secrets.js';
import { isNoneAllowed, sampleAllowed, type Veto, vetoOf } from '../../engine/why-not.js';
import { freeze, frozenCopy, sameJson } from '../../json/json.js';
import { metricsOf } from '../../laws/metrics-law.js';
import { refuseInput, unlessProblem } from '../../problem/problem-error.js';
import { countEvents } from './event-counts.js';
import { byPlayer, type GameResult, type Offered, offeredAfter, resultOf } from './game-result.js';
import type { Lineup, SimulationPlan } from './lineup.js';
import { playPurely } from './play-purely.js';
import { QuickDice } from './quick-dice.js';
import { withSharedCaller } from './shared-caller.js';

/** A bot's options are frozen, as in a match, so a bot that changes one fails here too. */
function frozen<Value>(value: Value): Value {
  return typeof value !== 'object' || Object.isFrozen(value) ? value : frozenCopy<Value>(value);
}

function accepted(returned: unknown, choice: Choice, veto: Veto | undefined): unknown {
  const decision = findDecision(choice, returned);
  if (decision !== undefined && veto?.(decision) === undefined) return decision;
  Promise.resolve(returned).catch(() => {});
  throw new Error('the bot is at fault');
}

/** Plays the game of a seed. It gives nothing if anything goes wrong: `playPurely` then says what, if anything, is. */
export type FastPlayer = (seed: string) => GameResult | undefined;

/** The fast player of one lineup. With `inPlace` false it plays on copies, whatever the game says. */
export function fastPlayer(lineup: Lineup, plan: SimulationPlan, heartbeat: Int32Array, inPlace?: false): FastPlayer {
  const { maxSteps, counted = [] } = plan;
  const { game, setup, seats, bots } = lineup;
  const setupAndSeats = { setup, seats };
  const quickDice = new QuickDice();

  let runner: FastRunner;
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

  function play(seed: string, caller: RuleCaller): GameResult | undefined {
    runner = new FastRunner(game, caller, inPlace);
    const chance = seeded(seed);
    botDice = botDiceOf(chance);
    offered = 'nobody';
    searches = noSearches();
    needsMatch = false;
    const counter = counted.length > 0 ? countEvents(counted) : undefined;
    try {
      const dice = chance.generator === 'tychei' ? quickDice.start(chance.seedHash) : diceOf(chance);
      runner.start(game.initial(setup), setupAndSeats, dice);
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
  }

  return (seed) => withSharedCaller(game, plan, (caller) => play(seed, caller));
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
  const onCopies = fastPlayer(lineup, plan, heartbeat, false)(seed);
  if (onCopies && sameJson(summary(onCopies), summary(fast))) return;
  const failure = playPurely(lineup, seed, plan, heartbeat).failure?.();
  refuseInput(
    `this game says "inPlace", but with copies the game of the seed ${seed} ${failure ? `fails: ${failure.message}` : 'goes otherwise.'}\nRun check, or leave out "inPlace".`,
  );
}
