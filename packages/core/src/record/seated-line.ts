/** The line that notes who plays. It is no part of the game: no digest covers it, and a reader may skip it. */
import { isJsonObject, type JsonObject } from '../json/json.js';

/** Who plays a seat: a bot by its name, null for a person, or a bot with a module of its own. Its name only labels it. */
export type Player = string | null | { readonly module: string };

/** The players that were put in seats. The other seats are as the game's `seats` has them. */
export type Seated = Readonly<Record<number, Player>>;

/** The line, with its line end. It replaces all such lines before it. */
export function formatSeatedLine(seated: Seated): string {
  return `${JSON.stringify({ seated })}\n`;
}

/** Anything else is the name of no bot, so its seat is asked for again and does not become a person's. */
function parsePlayer(value: unknown): Player {
  if (value === null || (typeof value === 'string' && value !== '')) return value;
  return isJsonObject(value) && typeof value.module === 'string' && value.module !== ''
    ? { module: value.module }
    : JSON.stringify(value);
}

/** What a line says of the seats, if it is such a line. */
export function parseSeatedLine({ seated }: JsonObject): Seated | undefined {
  if (!isJsonObject(seated) || !Object.keys(seated).every((seat) => /^\d+$/.test(seat))) return undefined;
  return Object.fromEntries(Object.entries(seated).map(([seat, player]) => [Number(seat), parsePlayer(player)]));
}
