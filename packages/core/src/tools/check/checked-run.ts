/** One game under the laws. */
import { isLeft } from 'fp-ts/lib/Either.js';
import type { Bot, Game, GameTypes, SetupOf } from '../../contract/game.js';
import { diceOf, scripted, seeded } from '../../engine/dice.js';
import { CHANCE, type Match, startParsed, takeStep } from '../../engine/match.js';
import { type Move, moveOf, type Step } from '../../engine/rules.js';
import { sameJson } from '../../json/json.js';
import { LawChecker, type LawOptions } from '../../laws/law-checker.js';
import { broke, LAWS } from '../../laws/laws.js';
import { formatRecord } from '../../record/write-record.js';
import { botMove } from '../../session/bots.js';
import { load } from '../../session/load.js';
import type { FailedGame } from '../failure.js';
import { withJumpingClock } from './jumping-clock.js';
import type { Player } from './players.js';

/** All about a run but its setup and its player. */
export interface RunPlan<T extends GameTypes> extends LawOptions {
  /** The seed of the bot's draws. */
  readonly seed: string;
  /** The bot that is asked at every choice. */
  readonly bot: Bot<T> | undefined;
  /** The steps after which a game of this length is saved and loaded. */
  readonly saveAt: (steps: number) => readonly number[];
  readonly maxSteps: number;
}

/** The steps of a run, and how it failed if it did. */
export type Run<T extends GameTypes> =
  FailedGame<T> | { readonly steps: readonly Step<T>[]; readonly problem?: undefined };

/** The game that differs if it is saved after step `at`, loaded, and played on. */
function differsAfterLoading<T extends GameTypes>(
  game: Game<T>,
  matches: readonly Match<T>[],
  steps: readonly Step<T>[],
  at: number,
): FailedGame<T> | undefined {
  const { setup } = matches[0]!;
  const loaded = load(
    game,
    formatRecord(game, setup, { draws: steps.slice(0, at).flatMap(({ draws }) => draws) }, steps.slice(0, at)),
    { to: at },
  );
  let match = isLeft(loaded) ? undefined : loaded.right.match;
  for (let reached = at; ; reached++) {
    const { state, next } = matches[reached]!;
    if (!match || !sameJson([match.state, match.next], [state, next])) {
      const step = steps[reached - 1];
      const problem = broke(
        LAWS.saving,
        reached,
        `saved at step ${at} and loaded, the game is another. Look for a rule that compares objects by identity, or keeps something in the module.`,
      );
      return {
        setup,
        steps: steps.slice(0, Math.max(reached - 1, 0)),
        last: step && { move: moveOf(step), draws: step.draws, step },
        problem,
      };
    }
    const step = steps[reached];
    if (!step) return undefined;
    const taken = takeStep(game, match, moveOf(step), diceOf(scripted(step.draws)));
    match = !isLeft(taken) && sameJson(taken.right.step, step) ? taken.right.match : undefined;
  }
}

function playThrough<T extends GameTypes>(
  game: Game<T>,
  setup: SetupOf<T>,
  player: Player<T>,
  plan: RunPlan<T>,
): Run<T> {
  const steps: Step<T>[] = [];
  const start = startParsed(game, setup, seeded(plan.seed));
  if (isLeft(start)) return { setup, steps, problem: start.left };
  const checker = new LawChecker(game, start.right, plan);
  const atStart = checker.checkStart();
  if (atStart) return { setup, steps, problem: atStart };

  const dice = { draw: player.draw, save: () => start.right[CHANCE] };
  const matches = [start.right];
  while (checker.match.next.kind !== 'over' && steps.length < plan.maxSteps) {
    const { next } = checker.match;
    let move: Move<T> | undefined;
    if (next.kind === 'choice') {
      const advice = plan.bot && botMove(game, checker.match, plan.bot);
      if (advice && isLeft(advice)) return { setup, steps, problem: advice.left };
      const decision = player.decide(next, advice?.right.decision);
      if (decision === undefined) break;
      move = { seat: next.seat, decision };
    }
    const last = checker.take(move, dice);
    if (last.problem) return { setup, steps, last, problem: last.problem };
    steps.push(last.step!);
    matches.push(checker.match);
  }

  for (const at of plan.saveAt(steps.length)) {
    const failed = differsAfterLoading(game, matches, steps, at);
    if (failed) return failed;
  }
  return { steps };
}

/** Plays until the game ends, the player stops, the plan's last step is taken, or a law breaks. */
export function run<T extends GameTypes>(
  game: Game<T>,
  setup: SetupOf<T>,
  player: Player<T>,
  plan: RunPlan<T>,
): Run<T> {
  return withJumpingClock(() => playThrough(game, setup, player, plan));
}
