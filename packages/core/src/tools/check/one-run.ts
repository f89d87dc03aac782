/** One run of `check`: a player's game under the laws. */
import { callsOutOfTurn, firstMove } from '../../bots/bot-move.js';
import type { Bot, Seat } from '../../contract/game.js';
import { choiceOf, optionalIn } from '../../engine/choices.js';
import type { MoveSource } from '../../engine/play-loop.js';
import { LAWS } from '../../problem/law-names.js';
import { type CheckedGame, type PlayUnderLaws, playUnderLaws, type Subject } from '../play-under-laws.js';
import { hasReadOutside, watchingOutside } from './outside-chance.js';
import type { RunPlayer } from './players.js';

/** How many runs `check` plays, and how long each may be, unless told otherwise. */
export const CHECK_DEFAULTS = { runs: 400, maxSteps: 1000 } as const;

/** All about a run but its subject and its player. The seed is that of the bots' draws. */
export interface RunPlan extends Omit<PlayUnderLaws, 'moves' | 'dice'> {
  /** The bot, if any, that is asked at each choice of this seat. */
  readonly botOf?: ((seats: readonly Seat[], seat: number) => Bot | undefined) | undefined;
}

/** Plays until the game ends, the player stops, the plan's last step is taken, or a law breaks. A step that
 * has read the clock or `Math.random` is always taken twice. */
export function run(subject: Subject, player: RunPlayer, plan: RunPlan): CheckedGame {
  const moves: MoveSource = (match) => {
    const choice = choiceOf(match.next)!;
    const botOf = (seat: number): Bot | undefined => plan.botOf?.(match.seats, seat);
    const bots = optionalIn(match.next).length > 0 ? match.seats.map((_, seat) => botOf(seat)) : [];
    const calls = callsOutOfTurn(match, bots, false);
    const bot = botOf(choice.seat);
    if (bot) calls.push({ seat: choice.seat, bot, choice, againstPeople: false });
    return player.decide(match, firstMove(match, calls));
  };
  const lawsFor: RunPlan['lawsFor'] = (laws, transition) => {
    const due = plan.lawsFor?.(laws, transition) ?? laws;
    return hasReadOutside() ? laws.filter((law) => due.includes(law) || law.name === LAWS.deterministic) : due;
  };
  return watchingOutside(() => playUnderLaws(subject, { ...plan, moves, dice: player, lawsFor }));
}
