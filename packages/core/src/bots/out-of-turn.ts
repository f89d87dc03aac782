/** Which bots are asked for an optional move, and about what. A match and the fast runner both come here. */
import type { Choice, Next } from '../contract/choice.js';
import { type BotDice, drawnOrder } from '../engine/bot-dice.js';
import { findDecision, optionalIn } from '../engine/choices.js';
import { type OptionalMove, seatsOffered } from '../engine/optional-moves.js';
import type { Veto } from '../engine/why-not.js';
import type { SeatBots } from './bots.js';

/**
 * The seats whose `outOfTurn` is still to be asked in this step, in order. No record shows that a bot has passed, so that
 * is worked out from the moves that were `made`: a bot moved after those ahead of it had passed, and a person after all had.
 */
export function seatsOutOfTurn(
  next: Next,
  made: readonly OptionalMove[],
  bots: SeatBots,
  dice: BotDice,
  step: number,
): number[] {
  const able = seatsOffered(next).filter((seat) => bots[seat]?.outOfTurn);
  if (able.length === 0) return able;
  const asked = new Set(
    made.flatMap((move) => {
      const order = drawnOrder(move.offered, dice, move.step);
      return bots[move.seat]?.outOfTurn ? order.slice(0, order.indexOf(move.seat) + 1) : order;
    }),
  );
  return drawnOrder(seatsOffered(next), dice, step).filter((seat) => able.includes(seat) && !asked.has(seat));
}

/** What a bot is asked, and what `whyNot` says there. */
export interface BotQuestion {
  readonly choice: Choice;
  readonly veto: Veto | undefined;
}

/** All the optional choices of a seat as one question, which allows what any of them does. */
export function optionalQuestion(next: Next, seat: number, vetoFor: (choice: Choice) => Veto | undefined): BotQuestion {
  const own = optionalIn(next)
    .filter((choice) => choice.seat === seat)
    .map((choice) => ({ choice, veto: vetoFor(choice) }));
  if (own.length === 1) return own[0]!;
  const legal = own.flatMap(({ choice }) => choice.legal);
  const forms = own.flatMap(({ choice }) => choice.forms ?? []);
  const veto: Veto = (decision) => {
    const causes = own
      .filter(({ choice }) => findDecision(choice, decision) !== undefined)
      .map((one) => one.veto?.(findDecision(one.choice, decision)));
    return causes.includes(undefined) ? undefined : causes[0];
  };
  return {
    choice: { seat, legal, forms: forms.length > 0 ? forms : undefined },
    veto: own.some((one) => one.veto) ? veto : undefined,
  };
}

/** Whether `outOfTurn` has returned nothing. `null` may be a decision, and is one where the choice has it. */
export function hasPassed({ choice }: BotQuestion, returned: unknown): boolean {
  return returned === undefined || (returned === null && findDecision(choice, null) === undefined);
}
