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
  let [lowest, highest] = [Infinity, -Infinity];
  for (const { value } of candidates.flatMap(({ tries }) => tries))
    [lowest, highest] = [Math.min(lowest, value), Math.max(highest, value)];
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
 * the worse half. `usual` is what the game's own bot decides. It stays in, and stands unless another is clearly better.
 */
export function lookAhead(
  imagine: (luck: number) => ImaginedGame,
  seat: number,
  decisions: readonly unknown[],
  usual: unknown,
  tries: number,
): unknown {
  const standing: Candidate[] = usual === undefined ? [] : [{ decision: usual, tries: [] }];
  let rivals = decisions.filter((one) => !sameJson(one, usual)).map((decision): Candidate => ({ decision, tries: [] }));
  if (rivals.length === 0) return usual;
  const rounds = Math.max(1, 32 - Math.clz32(rivals.length - 1));
  for (let round = 0; round < rounds; round++) {
    const all = [...standing, ...rivals];
    const more = Math.ceil(tries / rounds / all.length);
    for (const { decision, tries: made } of all)
      for (let luck = made.length, end = luck + more; luck < end; luck++)
        made.push(tryOut(imagine(luck), seat, decision, STEPS + ((luck * 5) % (STEPS + 1))));
    const worth = scaleOf(all);
    const means = new Map(rivals.map((rival) => [rival, meanOf(rival.tries.map(worth))]));
    rivals = rivals.toSorted((a, b) => means.get(b)! - means.get(a)!).slice(0, Math.ceil(rivals.length / 2));
  }
  return standing[0] && !isClearlyBetter(rivals[0]!, standing[0]) ? usual : rivals[0]!.decision;
}
