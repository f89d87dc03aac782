/** One game played by bots: as fast as it can be, or on immer with its record. */
import type { Outcome } from '../../contract/choice.js';
import { findDecision, sample } from '../../engine/choices.js';
import { BotDice, seeded } from '../../engine/dice.js';
import { type Decider, FastRunner } from '../../engine/fast-runner.js';
import type { Match } from '../../engine/match.js';
import { ReusableDice } from '../../engine/reusable-dice.js';
import { openSetup } from '../../engine/secrets.js';
import { copierOf } from '../../json/json.js';
import { badNext } from '../../laws/laws.js';
import { CHECKPOINT_EVERY, formatRecord } from '../../record/write-record.js';
import { botMoves, randomBot } from '../../session/bots.js';
import { isSearchBot } from '../../session/search-bot.js';
import { type Failure, failureOf } from '../failure.js';
import { playChecked } from '../play-under-laws.js';
import { HEARTBEAT } from './heartbeat.js';
import type { Lineup } from './lineup.js';

/** How one game went. */
export interface GameResult {
  readonly steps: number;
  readonly status: 'finished' | 'unfinished' | 'failed';
  readonly outcome: Outcome | undefined;
}

const resultOf = (steps: number, outcome: Outcome | undefined): GameResult => ({
  steps,
  status: outcome ? 'finished' : 'unfinished',
  outcome,
});

/** Plays the game of a seed. It gives nothing if anything goes wrong: `playOnImmer` then says what, if anything, is. */
export type FastPlayer = (runner: FastRunner, seed: string, watchBots: boolean) => GameResult | undefined;

/** With `watchBots`, the state is compared before and after a bot's decision, the less often the larger it is. */
export function fastPlayer({ game, setup, seats, bots }: Lineup, maxSteps: number, heartbeat: Int32Array): FastPlayer {
  const dice = new ReusableDice();
  const botDice = new BotDice();
  const contexts = bots.map((_, seat) => ({ seat, setup: openSetup(game, setup), draw: botDice.draw }));
  const table = { setup, seats };
  let running: FastRunner;
  const { view } = game;
  let initial: (() => unknown) | undefined;
  let chance = seeded('');
  let [watching, watchFrom] = [false, 0];

  const decide: Decider = (choice, step, state) => {
    const { seat, legal, forms, prompt } = choice;
    const bot = bots[seat]!;
    botDice.turnTo(chance, seat, step);
    if (bot === randomBot) return sample(choice, botDice.draw);
    if (running.isInRule && isSearchBot(bot)) throw new Error('only a match knows where its rule began');
    const before = watching && step >= watchFrom && JSON.stringify([state, choice]);
    const context =
      forms === undefined && prompt === undefined ? contexts[seat]! : { ...contexts[seat]!, forms, prompt };
    const returned = bot(view ? view(state, seat, setup) : state, [...legal], context);
    const decision = findDecision(choice, returned);
    if (before) watchFrom = step + (before.length >> 7);
    if (decision !== undefined && (!before || before === JSON.stringify([state, choice]))) return decision;
    Promise.resolve(returned).catch(() => {});
    throw new Error('the bot is at fault');
  };

  return (runner, seed, watchBots) => {
    chance = seeded(seed);
    running = runner;
    watching = watchBots;
    watchFrom = 0;
    dice.start(chance.seedHash);
    try {
      runner.start((initial ??= copierOf(game.initial(setup)))(), table, dice);
      runner.playOut(decide, maxSteps, heartbeat);
    } catch {
      return undefined;
    }
    const { next, step } = runner;
    return badNext({ next, seats, step }) ? undefined : resultOf(step, next.kind === 'over' ? next : undefined);
  };
}

/** The game as `play` plays it, with the means to get its record or its failure. */
export function playOnImmer(
  { game, setup, bots }: Lineup,
  seed: string,
  maxSteps: number,
  heartbeat: Int32Array,
): GameResult & { readonly record: () => string; readonly failure?: () => Failure } {
  const states: unknown[] = [];
  const onMatch = ({ step, state }: Match): void => {
    heartbeat[HEARTBEAT.beat] = step + 1;
    // Only the states that a checkpoint will need are kept.
    if ((step - 1) % CHECKPOINT_EVERY !== 0) states[step - 1] = undefined;
    states[step] = state;
  };
  const played = playChecked(game, setup, {
    level: 'play',
    seed,
    moves: botMoves(game, bots),
    maxSteps,
    onMatch,
  });
  const { steps } = played;
  if (!played.problem)
    return {
      ...resultOf(steps.length, played.outcome),
      record: () => formatRecord(game, setup, { seed }, steps, states),
    };
  const failure = (): Failure => failureOf(game, played, seed);
  return { steps: played.problem.step!, status: 'failed', outcome: undefined, record: () => failure().record, failure };
}
