import type { Bot } from '#core/contract';
import { type Audience, choicesOf, seatsAsked } from '#core/engine';
import { audienceOf, botsOfSeats, playersIn, seatedIn } from '#core/live';
import type { OrProblem } from '#core/problem';
import type { Player } from '#core/record';
import { GAME_MODULE } from '../../src/server/page-data.js';
import { modules } from '../parts/page-data.js';
import type { TableState } from './table-state.js';

/** Who sits where, which of the people who share the screen may move, and whose side of the game it shows. */

/** A bot's name or that of its module, or null for a person. */
export const labelOfPlayer = (player: Player): string | null =>
  typeof player === 'string' ? player : (player?.module ?? null);

/** The bots that the command has put into this page, by their modules. */
export const botModules = (): string[] => [...modules.keys()].filter((name) => name !== GAME_MODULE);

export const playerLabelled = (label: string | null): Player =>
  label !== null && botModules().includes(label) ? { module: label } : label;

/** Each seat's bot, or null where a person sits. */
export const botsAt = ({ recording }: TableState): Player[] => playersIn(recording.match.seats, seatedIn(recording));

/** The bots themselves, or why one is missing. */
export const findBotsAt = ({ recording }: TableState): OrProblem<Bot | undefined>[] =>
  botsOfSeats(recording, (module) => (botModules().includes(module) ? (modules.get(module) as Bot) : undefined));

/** The seats that have no bot. */
export function peopleAt(table: TableState): number[] {
  return botsAt(table).flatMap((bot, seat) => (bot ? [] : seat));
}

/** Whether people must take turns at the screen, since each has something that the others may not see. */
export const isHandedRound = (table: TableState): boolean =>
  Boolean(table.recording.game.view) && peopleAt(table).length > (table.holder === null ? 0 : 1);

/** The table for a change of who is to have the screen. If it was on its way to someone, nobody is known to hold it. */
export const beforeHanding = (table: TableState): TableState =>
  handOverTo(table) === undefined ? table : { ...table, holder: null };

/** Those who may ask for the screen. Where it is handed round that is everyone, since who has a move may be a secret. */
export function peopleWhoMayMove(table: TableState): number[] {
  const { next } = table.recording.match;
  return isHandedRound(table) ? peopleAt(table) : peopleAt(table).filter((seat) => choicesOf(next, seat).length > 0);
}

/** The person who should have the screen: the one who asked for it, or else the first whom the game asks. */
function wantedAt(table: TableState): number | undefined {
  const able = peopleWhoMayMove(table);
  return [table.chosenSeat, ...seatsAsked(table.recording.match.next)].find((seat) => able.includes(seat!));
}

/** The person to whom the screen must be handed before play goes on. */
export function handOverTo(table: TableState): number | undefined {
  const [first, second] = peopleAt(table);
  const wanted = wantedAt(table) ?? (second === undefined ? first : undefined);
  return isHandedRound(table) && wanted !== table.holder ? wanted : undefined;
}

/** Whose side the screen shows. With nobody asked, it is a lone person's, or an onlooker's: so a bot's hand stays hidden. */
export function audienceAt(table: TableState): Audience {
  return handOverTo(table) === undefined ? (wantedAt(table) ?? audienceOf(botsAt(table))) : null;
}
