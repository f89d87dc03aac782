import { useState } from 'preact/hooks';
import { Refusal } from '#core/engine/refusal';
import { openFile } from '../files.js';
import { GAMES } from '../games/all.js';
import { type Session, sessionAt } from './session.js';
import { store, storedRecord } from './storage.js';

interface Kept {
  readonly sessions: Readonly<Record<string, Session | undefined>>;
  readonly warning?: string | undefined;
}

const NO_STORAGE =
  "The browser's storage is full or off, so this game will not survive a reload. Keep it with Program, Save.";

function restore(): Kept {
  const sessions: Record<string, Session> = {};
  let warning: string | undefined;
  for (const { game } of GAMES) {
    try {
      const text = storedRecord(game.name);
      if (text !== undefined) sessions[game.name] = sessionAt(openFile(`The stored game of ${game.name}`, text));
    } catch (error) {
      warning = error instanceof Refusal ? `${error.message} It is kept until you begin another.` : NO_STORAGE;
    }
  }
  return { sessions, warning };
}

/** One session for each game, kept through a reload. The warning says if that cannot be done. */
export function useSessions(): Kept & { readonly setSession: (game: string, session: Session | undefined) => void } {
  const [kept, setKept] = useState(restore);
  function setSession(game: string, session: Session | undefined): void {
    let warning: string | undefined;
    try {
      store(game, session);
    } catch {
      warning = NO_STORAGE;
    }
    setKept(({ sessions }) => ({ sessions: { ...sessions, [game]: session }, warning }));
  }
  return { ...kept, setSession };
}
