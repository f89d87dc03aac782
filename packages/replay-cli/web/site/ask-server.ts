/** The host's requests. Each throws the server's own words if it is refused. */
import type { Seated } from '#core/screen';
import type { GameLinks, GameList } from '../../src/server/host-requests.js';
import type { NamedText } from '../../src/server/page-data.js';
import { labelOfPlayer } from '../table/seats.js';
import { OWN_LINK } from './own-link.js';

const ANSWER_MS = 30_000;

async function ask(path: string, body?: unknown): Promise<Response> {
  const sent = body === undefined ? {} : { method: 'POST', body: JSON.stringify(body) };
  const response = await fetch(`${OWN_LINK}/${path}`, { ...sent, signal: AbortSignal.timeout(ANSWER_MS) }).catch(
    () => undefined,
  );
  if (response?.ok) return response;
  // A proxy's refusal is no JSON.
  const refusal = (await response?.json().catch(() => undefined)) as { message?: string } | undefined;
  throw new Error(refusal?.message ?? 'The server does not answer.');
}

const botsOf = (seated: Seated): Record<string, string> =>
  Object.fromEntries(Object.entries(seated).map(([seat, player]) => [seat, labelOfPlayer(player) ?? 'person']));

/** The newest games, or those that are older than one. */
export async function listGames(before: string | undefined): Promise<GameList> {
  const response = await ask(before === undefined ? 'games' : `games?before=${encodeURIComponent(before)}`);
  return (await response.json()) as GameList;
}

/** Starts a game. */
export async function startGame(setup: unknown, seated: Seated): Promise<GameLinks> {
  return (await (await ask('games', { setup, bots: botsOf(seated) })).json()) as GameLinks;
}

/** Puts bots or people in some seats of a game. */
export async function changePlayers(id: string, seated: Seated): Promise<void> {
  await ask(`games/${encodeURIComponent(id)}/bots`, botsOf(seated));
}

/** A game's record, or a failed one. */
export interface RecordName {
  readonly kind: 'record' | 'failed';
  readonly name: string;
}

/** A record's text, with the name that it has in the folder. */
export async function fetchRecord({ kind, name }: RecordName): Promise<NamedText> {
  const part = encodeURIComponent(name);
  const response = await ask(kind === 'record' ? `games/${part}/record` : `failed/${part}`);
  return { file: `${name}.${kind === 'record' ? 'jsonl' : 'failed'}`, text: await response.text() };
}
