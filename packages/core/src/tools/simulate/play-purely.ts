/** One game played by bots in pure steps, for its record or its failure. */
import { isLeft } from 'fp-ts/lib/Either.js';
import { botMoves } from '../../bots/bot-move.js';
import { noSearches } from '../../bots/imagine.js';
import { outcomeOf } from '../../engine/choices.js';
import { seeded } from '../../engine/dice.js';
import type { Match } from '../../engine/match.js';
import type { MoveSource } from '../../engine/play-loop.js';
import { atLevel } from '../../laws/law.js';
import { BUILT_IN_LAWS } from '../../laws/laws.js';
import { metricsOf } from '../../laws/metrics-law.js';
import { catchProblem } from '../../problem/problem-error.js';
import { CHECKPOINT_EVERY, formatRecord } from '../../record/write-record.js';
import { failedAt, type Failure, failureOf } from '../failure.js';
import { playUnderLaws } from '../play-under-laws.js';
import { countEvents } from './event-counts.js';
import { byPlayer, type GameResult, type Offered, offeredAfter, resultOf } from './game-result.js';
import { HEARTBEAT } from './heartbeat.js';
import type { Lineup, SimulationPlan } from './lineup.js';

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
    noneAllowed: played.lacksMove,
    record: () => formatRecord(game, setup, seeded(seed), steps, states),
    // The game itself went well, so it counts.
    ...(isLeft(metrics) && { failure: () => failureOf(game, failedAt({ setup, steps }, metrics.left), seed) }),
  };
}
