/** One game played by bots: as fast as it can be, or with its record. */
import { isLeft } from 'fp-ts/lib/Either.js';
import type { Outcome } from '../../contract/choice.js';
import { BotDice, seeded } from '../../engine/dice.js';
import { copierOf, sprintOf } from '../../engine/fast-runner.js';
import { startParsed } from '../../engine/match.js';
import { ReusableDice } from '../../engine/reusable-dice.js';
import type { Step } from '../../engine/rules.js';
import { inPlaceRunner } from '../../engine/runner.js';
import { openSetup } from '../../engine/secrets.js';
import { canonical, sameJson } from '../../json/json.js';
import { badNext, faultOfOutcome } from '../../laws/laws.js';
import { formatRecord } from '../../record/write-record.js';
import { botMove } from '../../session/bots.js';
import { type FailedGame, type Failure, failureOf } from '../failure.js';
import { HEARTBEAT } from './heartbeat.js';
import type { Lineup } from './lineup.js';

/** How one game went. */
export interface GameResult {
  readonly steps: number;
  readonly status: 'finished' | 'unfinished' | 'failed';
  readonly outcome: Outcome | undefined;
}

/**
 * Plays games with one lineup. The heartbeat beats with each step's number as it begins. Nothing here is frozen, so in a
 * `guarded` game, which is slow, the state is compared before and after each bot's decision.
 */
export function quickPlayer(
  { game, setup, bots }: Lineup,
  maxSteps: number,
  heartbeat: Int32Array,
): (seed: string, guarded: boolean) => GameResult {
  const sprint = sprintOf(game);
  const dice = new ReusableDice();
  const botDice = new BotDice();
  const contexts = bots.map((_, seat) => ({ seat, setup: openSetup(game, setup), draw: botDice.draw }));
  const { view } = game;
  const { beat } = HEARTBEAT;
  let initial: (() => unknown) | undefined;
  return (seed, guarded) => {
    const chance = seeded(seed);
    let steps = 0;
    try {
      dice.start(chance.seedHash);
      const state = (initial ??= copierOf(game.initial(setup)))();
      sprint.turnTo(state, setup, dice);
      for (let next = sprint.next(); ; next = sprint.next()) {
        if (next.kind === 'over' && faultOfOutcome(next, bots.length)) break;
        if (next.kind === 'over') return { steps, status: 'finished', outcome: next };
        if (steps >= maxSteps) return { steps, status: 'unfinished', outcome: undefined };
        heartbeat[beat] = ++steps;
        if (next.kind === 'auto') {
          sprint.advance();
          continue;
        }
        const { seat, legal } = next;
        botDice.turnTo(chance, seat, steps);
        const before = guarded && canonical(state);
        const picked = bots[seat]!(view ? view(state, seat, setup) : state, legal, contexts[seat]!);
        const decision = legal.includes(picked) ? picked : legal.find((other) => sameJson(other, picked));
        if (decision === undefined || (guarded && before !== canonical(state))) break;
        sprint.turnTo(state, setup, dice);
        sprint.decide(seat, decision);
      }
    } catch {
      // `recordedGame` plays it again, and says what went wrong.
    }
    return { steps, status: 'failed', outcome: undefined };
  };
}

function playSlowly(
  { game, setup, bots }: Lineup,
  seed: string,
  maxSteps: number,
  heartbeat: Int32Array,
): FailedGame | Step[] {
  const steps: Step[] = [];
  const started = startParsed(game, setup, seeded(seed));
  if (isLeft(started)) return { setup, steps, problem: started.left };
  const start = started.right;
  const runner = inPlaceRunner(game, start);
  const atStart = badNext(start);
  if (atStart) return { setup, steps, problem: atStart };
  for (let { next } = start; next.kind !== 'over' && steps.length < maxSteps; { next } = runner.position()) {
    heartbeat[HEARTBEAT.beat] = steps.length + 1;
    const made = next.kind === 'choice' ? botMove(game, runner.match(), bots[next.seat]!) : undefined;
    if (made && isLeft(made)) return { setup, steps, problem: made.left };
    const move = made?.right;
    const taken = runner.take(move);
    if (isLeft(taken)) return { setup, steps, last: { move, draws: [] }, problem: taken.left };
    const step = taken.right;
    const problem = badNext({ ...runner.position(), seats: start.seats });
    if (problem) return { setup, steps, last: { move, draws: step.draws, step }, problem };
    steps.push(step);
  }
  return steps;
}

/** The same game once more, as its record, or as its failure if it fails. */
export function recordedGame(
  lineup: Lineup,
  seed: string,
  maxSteps: number,
  heartbeat: Int32Array,
): Failure | { readonly record: string; readonly law?: undefined } {
  const played = playSlowly(lineup, seed, maxSteps, heartbeat);
  return Array.isArray(played)
    ? { record: formatRecord(lineup.game, lineup.setup, { seed }, played) }
    : failureOf(lineup.game, played, seed);
}
