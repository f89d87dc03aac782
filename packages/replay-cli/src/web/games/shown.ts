import type { JSX } from 'preact';
import type { Game } from '#core/engine/game';
import type { Match } from '#core/engine/match';
import type { Session } from '../table/session.js';

export interface ScreenProps {
  readonly shown: Shown;
  readonly session: Session | undefined;
  readonly setSession: (session: Session | undefined) => void;
}

export interface PictureProps {
  readonly game: Game;
  readonly match: Match;
  /** The decision that led here, if one did. */
  readonly decision?: unknown;
  /** Default: the seat to move, or else an onlooker. */
  readonly seat?: number | null | undefined;
}

/** How the page shows one game. */
export interface Shown {
  readonly game: Game;
  readonly title: string;
  readonly blurb: string;
  readonly Emblem?: () => JSX.Element;
  /** The whole page while it is played. */
  readonly Screen: (props: ScreenProps) => JSX.Element;
  /** A match, for the viewer. */
  readonly Picture: (props: PictureProps) => JSX.Element | null;
}
