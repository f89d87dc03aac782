/** The search of a game that has `evaluate`: the game's own bot plays on for a few steps after each decision. */
import type { ImaginedGame } from '../contract/imagined-game.js';
import { seatToMove } from '../engine/choices.js';
import { sameJson } from '../json/json.js';

/** A try has from one to two times so many steps. With one length, a decision could gain by pushing a turn out of sight. */
const STEPS = 12;

/** How many standard errors a decision must be better by than the game's own bot's. */
const MARGIN = 1;

/** How a try ended: its `evaluate`, and above zero for a win or below for a loss, the more so the sooner it came. */
interface Try {
  readonly value: number;
  readonly ending: number;
}

/** A decision, with its tries by luck. */
interface Candidate {
  readonly decision: unknown;
  readonly tries: Try[];
}

const untried = (decision: unknown): Candidate => ({ decision, tries: [] });

function tryOut(game: ImaginedGame, seat: number, decision: unknown, steps: number): Try {
  game.play({ seat, decision });
  while (game.next.kind !== 'over' && game.steps < steps) {
    const mover = seatToMove(game.next);
    const move = mover === undefined ? undefined : { seat: mover, decision: game.askBot(mover) };
    if (move && move.decision === undefined) break;
    game.play(move);
  }
  const winners = game.next.kind === 'over' ? game.next.winners : [];
  const won = winners.includes(seat) ? 1 / winners.length : -Math.sign(winners.length);
  return { value: game.evaluate(seat)!, ending: won * (1 + 1 / game.steps) };
}

/** Puts tries on one scale, whatever the unit of `evaluate`: 0 to 1 by that, with wins above and losses below. */
function scaleOf(candidates: readonly Candidate[]): (one: Try) => number {
  let lowest = Infinity;
  let highest = -Infinity;
  for (const { value } of candidates.flatMap(({ tries }) => tries)) {
    lowest = Math.min(lowest, value);
    highest = Math.max(highest, value);
  }
  return ({ value, ending }) =>
    ending === 0 ? (value - lowest) / (highest - lowest || 1) : ending / 2 + Number(ending > 0);
}

const meanOf = (numbers: readonly number[]): number => numbers.reduce((sum, one) => sum + one, 0) / numbers.length;

function isClearlyBetter(one: Candidate, other: Candidate): boolean {
  const worth = scaleOf([one, other]);
  const gains = one.tries.map((tried, luck) => worth(tried) - worth(other.tries[luck]!));
  const mean = meanOf(gains);
  return mean > MARGIN * Math.sqrt(meanOf(gains.map((gain) => (gain - mean) * (gain - mean))) / gains.length);
}

/**
 * The best decision, in about so many tries. All get the same luck, so few tries tell them apart, and each round drops
 * the worse half. `usual` is what the game's own bot decides, and stands unless another is clearly better.
 */
export function lookAhead(
  imagine: (luck: number) => ImaginedGame,
  seat: number,
  decisions: readonly unknown[],
  usual: unknown,
  tries: number,
): unknown {
  let luck = 0;
  function tryAll(candidates: readonly Candidate[], budget: number): void {
    for (let spent = 0; spent < budget; spent += candidates.length, luck++)
      for (const { decision, tries: made } of candidates)
        made.push(tryOut(imagine(luck), seat, decision, STEPS + ((luck * 5) % (STEPS + 1))));
  }

  const others = decisions.filter((one) => !sameJson(one, usual));
  let left = (usual === undefined ? others : [usual, ...others]).map(untried);
  const rounds = 32 - Math.clz32(left.length - 1);
  while (left.length > 1) {
    tryAll(left, (usual === undefined ? tries : tries / 2) / rounds);
    const worth = scaleOf(left);
    const means = new Map(left.map((one) => [one, meanOf(one.tries.map(worth))]));
    left = left.toSorted((a, b) => means.get(b)! - means.get(a)!).slice(0, Math.ceil(left.length / 2));
  }
  const best = left[0]!.decision;
  if (usual === undefined || best === usual) return best;
  // The best of many has mostly been lucky, so it has to show itself again with new luck.
  const rival = untried(best);
  const incumbent = untried(usual);
  tryAll([rival, incumbent], tries / 2);
  return isClearlyBetter(rival, incumbent) ? best : usual;
}
