import type { JSX } from 'preact';
import type { Game } from '#core/contract';
import type { KindOfFile } from '../parts/files.js';
import type { Shown } from '../parts/shown.js';
import type { TableState } from './table-state.js';

export interface ScreenProps {
  readonly ui: GameUi;
  /** Every game of the page. */
  readonly games: readonly GameUi[];
  readonly table: TableState | undefined;
  readonly setTable: (table: TableState | undefined) => void;
}

/** What a control needs of a game that is on the table. */
export interface TableProps extends Pick<ScreenProps, 'setTable'> {
  readonly table: TableState;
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
  /** The whole page while it is played. */
  readonly Screen: (props: ScreenProps) => JSX.Element;
  /** A match, for the viewer. */
  readonly Picture: (props: PictureProps) => JSX.Element | null;
}
