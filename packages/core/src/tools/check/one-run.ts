/** One run of `check`: a game under the laws, which is then saved, loaded and played on. */
import { isLeft, right } from 'fp-ts/lib/Either.js';
import type { Bot, Game, Seat } from '../../contract/game.js';
import { choiceOf } from '../../engine/choices.js';
import { scripted } from '../../engine/dice.js';
import type { Match } from '../../engine/match.js';
import { moveOf, type Step, type StepInput } from '../../engine/runner.js';
import { copy, freeze, sameJson } from '../../json/json.js';
import type { LawOptions } from '../../laws/law-checker.js';
import { brokenLaw, LAWS } from '../../laws/laws.js';
import type { PlayedGame } from '../../laws/secrets-law.js';
import { formatRecord } from '../../record/write-record.js';
import { botMove } from '../../session/bots.js';
import { load } from '../../session/load.js';
import { type MoveSource, repeatSteps } from '../../session/play-loop.js';
import { failedAt, type FailedGame } from '../failure.js';
import { type CheckedGame, playChecked } from '../play-under-laws.js';
import { withJumpingClock } from './jumping-clock.js';
import type { Player } from './players.js';

/** How many runs `check` plays, and how long each may be, unless told otherwise. */
export const CHECK_DEFAULTS = { runs: 400, maxSteps: 1000 } as const;

/** All about a run but its setup and its player. */
export interface RunPlan extends LawOptions {
  /** The seed of the bot's draws. */
  readonly seed: string;
  /** The bot, if any, that is asked at each choice of this seat. */
  readonly botOf: ((seats: readonly Seat[], seat: number) => Bot | undefined) | undefined;
  /** The steps after which a game of this length is saved and loaded. */
  readonly saveAt: (steps: number) => readonly number[];
  readonly maxSteps: number;
  /** What is asked of the whole run at its end. */
  readonly atEnd?: ((played: PlayedGame) => FailedGame | undefined) | undefined;
}

/** What a step was given. */
export const inputOf = (step: Step): StepInput => ({ move: moveOf(step), draws: step.draws });

/** The steps of a failed game, as what each was given. */
export function inputsOf({ steps, last }: FailedGame): StepInput[] {
  return [...steps.map(inputOf), ...(last ? [last] : [])];
}

/** The first step at which the game is another, if it is saved after step `at`, loaded, and played on. */
function differsAfterLoading(
  game: Game,
  matches: readonly Match[],
  steps: readonly Step[],
  at: number,
): number | undefined {
  const isAsPlayed = ({ state, next, step }: Match): boolean =>
    sameJson([state, next], [matches[step]!.state, matches[step]!.next]);
  const saved = steps.slice(0, at);
  const loaded = load(
    game,
    formatRecord(game, matches[0]!.setup, scripted(saved.flatMap(({ draws }) => draws)), saved),
    { to: at },
  );
  if (isLeft(loaded) || !isAsPlayed(loaded.right.match)) return at;
  // A stored game holds nothing of the module, so it goes on from a copy.
  const from = { ...loaded.right.match, state: freeze(copy(loaded.right.match.state)) };
  for (const again of repeatSteps(game, from, steps.slice(at).map(inputOf))) {
    const step = steps[at++];
    if (isLeft(again) || !sameJson(again.right.step, step) || !isAsPlayed(again.right.match)) return at;
  }
  return undefined;
}

function playAndSave(game: Game, setup: unknown, player: Player, plan: RunPlan): CheckedGame {
  const matches: Match[] = [];
  const moves: MoveSource = (match) => {
    const choice = choiceOf(match.next)!;
    const bot = plan.botOf?.(match.seats, choice.seat);
    const advice = bot && botMove(game, match, { choice, bot, againstPeople: false });
    if (advice && isLeft(advice)) return advice;
    const move = player.decide(match, advice?.right);
    return move && right(move);
  };
  const played = playChecked(game, setup, {
    ...plan,
    moves,
    draw: player.draw,
    onMatch: (match) => matches.push(match),
  });
  const { steps, problem } = played;
  for (const at of problem ? [] : plan.saveAt(steps.length)) {
    const reached = differsAfterLoading(game, matches, steps, at);
    if (reached === undefined) continue;
    const cause = `saved at step ${at} and loaded, the game is another. Look for a rule that compares objects by identity, or keeps something in the module.`;
    return failedAt({ setup, steps }, brokenLaw(LAWS.saving, reached, cause));
  }
  return (problem ? undefined : plan.atEnd?.({ matches, steps })) ?? played;
}

/** Plays until the game ends, the player stops, the plan's last step is taken, or a law breaks. */
export function run(game: Game, setup: unknown, player: Player, plan: RunPlan): CheckedGame {
  return withJumpingClock(() => playAndSave(game, setup, player, plan));
}

/** The plan of a run that only plays these steps again. */
export function planToRepeat(script: readonly StepInput[], seed: string, level: RunPlan['level']): RunPlan {
  return { seed, level, maxSteps: script.length, botOf: undefined, saveAt: () => [] };
}
