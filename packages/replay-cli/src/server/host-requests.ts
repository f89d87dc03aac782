/** What `serve` answers to the host's requests. The host's page reads these too. */
import type { Seat } from '#core/contract';
import type { SeatView } from '#core/screen';

/** The answer to `POST HOST/games`: a link for each seat, and one for onlookers. */
export interface GameLinks {
  readonly id: string;
  readonly seats: readonly string[];
  readonly onlooker: string;
}

/** Where a game stands. */
export interface GameStatus extends GameLinks {
  /** Each seat's name, and its bot if it has one. */
  readonly players: readonly Seat[];
  readonly step: number;
  readonly waitingFor: readonly number[];
  readonly outcome?: SeatView['outcome'];
  /** Why the game does not go on. It may quote secrets. */
  readonly failure?: string | undefined;
}

/** A record that does not load. */
interface Unloadable {
  readonly id: string;
  readonly problem: string;
}

/** The answer to `GET HOST/games`: the newest games, or those that are older than `?before=ID`. */
export interface GameList {
  readonly games: readonly GameStatus[];
  /** The `before` that gives the next games, if there are any. */
  readonly next?: string | undefined;
  /** Every record that has been asked for since the server started, and does not load. */
  readonly unloadable: readonly Unloadable[];
  /** The names of the newest failed records. */
  readonly failed: readonly string[];
}
