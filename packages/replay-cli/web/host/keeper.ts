import type { Recording } from '#core/live';
import { keep } from '../parts/storage.js';
import type { GameUi } from '../table/game-ui.js';
import { LocalGame } from './local-game.js';
import { endPause } from './pace.js';
import { restore, type Restored } from './restore.js';
import { isOutOfDate, readStored, store, type Stored } from './store.js';

const NO_STORAGE =
  "The browser's storage is full or off, so this game will not survive a reload. Keep it with Program, Save.";

const BEHIND = "The browser's storage was full or off, so the last moves before the reload were not kept.";

/** Keeps the page's one game of some rules through a reload, and from other tabs. */
export class Keeper {
  readonly ui: GameUi;
  game: LocalGame | undefined;
  /** What the page must say of how the game was stored. */
  notes: Omit<Restored, 'recording'> = { aside: [] };
  storageWarning: string | undefined;
  /** Whether the game has gone on in another tab. Then this one must not play it. */
  isElsewhere = false;
  readonly #onChange: () => void;
  #stored: Recording | undefined;

  constructor(ui: GameUi, onChange: () => void) {
    this.ui = ui;
    this.#onChange = onChange;
    this.#read();
    addEventListener('storage', () => {
      this.isElsewhere = isOutOfDate(ui.game.name);
      onChange();
    });
  }

  /** Takes the game as another tab has left it. */
  fetch(): void {
    this.#read();
    this.#onChange();
  }

  /** Puts another game, or none, in the place of this one and of all that was put aside. */
  replace(recording: Recording | undefined): void {
    endPause(this.ui.game.name);
    this.notes = { aside: [] };
    this.storageWarning = undefined;
    this.#host(recording);
    this.#write();
  }

  /** Forgets a record that was put aside. */
  giveUp(text: string): void {
    this.notes = { aside: this.notes.aside.filter((other) => other !== text) };
    this.#write();
  }

  #host(recording: Recording | undefined): void {
    this.game?.close();
    const game: LocalGame | undefined =
      recording &&
      new LocalGame(this.ui, recording, () =>
        game === this.game && game!.recording !== this.#stored ? this.#write() : this.#onChange(),
      );
    this.game = game;
    this.#stored = game?.recording;
  }

  #read(): void {
    let stored: Stored | undefined;
    try {
      stored = readStored(this.ui.game.name);
      this.storageWarning = stored.isBehind ? BEHIND : undefined;
    } catch {
      this.storageWarning = NO_STORAGE;
    }
    if (stored?.selected) keep('tab', `${this.ui.game.name}/selected`, stored.selected);
    const { recording, ...notes } = stored ? restore(stored, this.ui) : { recording: undefined, aside: [] };
    this.notes = notes;
    this.isElsewhere = false;
    this.#host(recording);
  }

  #write(): void {
    const { name } = this.ui.game;
    const text = this.game?.text;
    this.#stored = this.game?.recording;
    try {
      this.isElsewhere = isOutOfDate(name);
      if (!this.isElsewhere) store(name, text, this.notes.aside);
      if (this.storageWarning === NO_STORAGE) this.storageWarning = undefined;
    } catch {
      this.storageWarning = NO_STORAGE;
    }
    this.#onChange();
  }
}
