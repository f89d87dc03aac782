/** One game under the laws. */
import { isLeft } from 'fp-ts/lib/Either.js';
import { diceOf, scripted, seeded } from '../engine/chance.js';
import { Examiner, type Rigour } from '../engine/examiner.js';
import type { Bot, Game, GameTypes, SetupOf } from '../engine/game.js';
import { sameJson } from '../engine/json.js';
import { broke, LAWS } from '../engine/laws.js';
import { CHANCE, type Match, startParsed, takeStep } from '../engine/match.js';
import { type Move, moveOf, type Step } from '../engine/rules.js';
import { botMove } from '../play/bots.js';
import type { FailedGame } from '../play/failure.js';
import { load } from '../play/load.js';
import { formatRecord } from '../record/writing.js';
import type { Player } from './player.js';
import { withRestlessClock } from './restless-clock.js';

/** All about a run but its setup and its player. */
export interface Plan<T extends GameTypes> extends Rigour {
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

function playThrough<T extends GameTypes>(game: Game<T>, setup: SetupOf<T>, player: Player<T>, plan: Plan<T>): Run<T> {
  const steps: Step<T>[] = [];
  const start = startParsed(game, setup, seeded(plan.seed));
  if (isLeft(start)) return { setup, steps, problem: start.left };
  const examiner = new Examiner(game, start.right, plan);
  const atStart = examiner.examineStart();
  if (atStart) return { setup, steps, problem: atStart };

  const dice = { draw: player.draw, save: () => start.right[CHANCE] };
  const matches = [start.right];
  while (examiner.match.next.kind !== 'over' && steps.length < plan.maxSteps) {
    const { next } = examiner.match;
    let move: Move<T> | undefined;
    if (next.kind === 'choice') {
      const advice = plan.bot && botMove(game, examiner.match, plan.bot);
      if (advice && isLeft(advice)) return { setup, steps, problem: advice.left };
      const decision = player.decide(next, advice?.right.decision);
      if (decision === undefined) break;
      move = { seat: next.seat, decision };
    }
    const last = examiner.take(move, dice);
    if (last.problem) return { setup, steps, last, problem: last.problem };
    steps.push(last.step!);
    matches.push(examiner.match);
  }

  for (const at of plan.saveAt(steps.length)) {
    const failed = differsAfterLoading(game, matches, steps, at);
    if (failed) return failed;
  }
  return { steps };
}

/** Plays until the game ends, the player stops, the plan's last step is taken, or a law breaks. */
export function run<T extends GameTypes>(game: Game<T>, setup: SetupOf<T>, player: Player<T>, plan: Plan<T>): Run<T> {
  return withRestlessClock(() => playThrough(game, setup, player, plan));
}
