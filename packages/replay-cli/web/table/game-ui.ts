/** What a game gives the page, and what its screens are given. All of that is plain data that one seat may know. */
import type { ComponentChildren, JSX } from 'preact';
import type { Game, Seat } from '#core/contract';
import type { Drawable, Seated, SeatView, Table, ToldStep } from '#core/screen';
import type { KindOfFile } from '../parts/files.js';
import type { Item } from '../parts/menu-bar.js';

/** What whoever keeps the game adds to its screen. A table that is kept elsewhere needs none of it. */
export interface Extras {
  /** The name that the setup gives this game, such as a map's. */
  readonly name?: string | undefined;
  /** The Program menu, around a game's own items. */
  readonly program?: (own?: readonly Item[]) => Item[];
  readonly newGame?: () => void;
  readonly save?: () => void;
  /** Stands beside Undo. */
  readonly pace?: ComponentChildren;
  /** Takes the place of the seat's own Undo. */
  readonly undo?: ComponentChildren;
  /** Stand above the seat's options, and below them. */
  readonly handOver?: ComponentChildren;
  readonly moveAs?: ComponentChildren;
  /** Lets the automatic step go ahead that waits for a person's die. */
  readonly roll?: (() => void) | undefined;
  /** Stands below the story. */
  readonly players?: ComponentChildren;
  /** Whether it is known that this decision could be undone. */
  readonly isUndoable?: (decision: unknown) => boolean;
  /** Where others move on while a person is asked to confirm: whether the decision still means what it meant then. */
  readonly isStillMeant?: (decision: unknown, then: SeatView) => boolean;
  /** Whether the game has failed, and its keeper is saying so itself. */
  readonly isFailureShown?: () => boolean;
}

/** A game in play, as one seat knows it. */
export interface ScreenProps {
  readonly ui: GameUi;
  /** The version of the rules that is in use. */
  readonly game: Game;
  readonly seen: SeatView;
  /** The steps so far. */
  readonly story: readonly ToldStep[];
  readonly table: Table;
  readonly extras: Extras;
}

/** A game's page before a game has begun. */
export interface LobbyProps {
  readonly ui: GameUi;
  readonly extras: Required<Pick<Extras, 'program' | 'newGame'>>;
  /** How the game before began, which is offered again. Its setup is left out if its rules were others. */
  readonly last: { readonly setup: unknown; readonly seated: Seated } | undefined;
  /** With no seed the game gets a random one, and with no players those of the flags. */
  readonly onBegin: (setup: unknown, seed?: string, seated?: Seated) => void;
  /** Leads back to the game in progress, if there is one. */
  readonly onCancel: (() => void) | undefined;
}

/** A position to draw. */
export interface Shown extends Drawable {
  readonly game: Game;
  readonly seats: readonly Seat[];
  /** Only for the referee, in the viewer. */
  readonly whole?: { readonly setup: unknown } | undefined;
}

export interface PictureProps {
  readonly shown: Shown;
  /** The decision that led here, if one did and may be known. */
  readonly decision?: unknown;
}

/** How the page shows one game. */
export interface GameUi {
  readonly game: Game;
  readonly title: string;
  readonly blurb: string;
  readonly Emblem?: () => JSX.Element;
  /** The files of its own that it opens. */
  readonly files?: readonly KindOfFile[];
  /** The whole page before it is played, and while it is. */
  readonly Lobby: (props: LobbyProps) => JSX.Element;
  readonly Screen: (props: ScreenProps) => JSX.Element;
  /** A position, for the viewer. */
  readonly Picture: (props: PictureProps) => JSX.Element | null;
  /** Asks for a new game's setup in a dialog. Without it, New game leads to the `Lobby`. */
  readonly askSetup?: () => Promise<unknown>;
  /** What a setup calls its game, for the keeper to give as the `name`. */
  readonly nameOf?: (setup: unknown) => string | undefined;
  /** The setup for Restart. Default: the same. */
  readonly setupAgain?: (setup: unknown) => unknown;
  /** The seat whose die the next automatic step throws. If a person sits there, the step waits for them. */
  readonly rollerIn?: (state: unknown) => number | undefined;
  /** Whether its automatic steps are not worth watching, so that only a bot needs a pace. */
  readonly pacesOnlyBots?: boolean;
}
