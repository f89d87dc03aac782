/** A link names its holder, and signs that name with the folder's secret. So links need no list, and outlast the server. */
import { createHmac, timingSafeEqual } from 'node:crypto';
import type { GameLinks } from '../server/host-requests.js';

/** A place at a game: a seat, or null for onlookers. */
export interface PlaceAtTable {
  readonly id: string;
  readonly seat: number | null;
}

/** 128 bits. */
const SIGNATURE_LENGTH = 32;

/** The links of one folder. */
export class Links {
  /** What each link begins with. */
  base = '';
  readonly #secret: string;

  constructor(secret: string) {
    this.#secret = secret;
  }

  /** The host's link. */
  get host(): string {
    return this.#link('host');
  }

  /** The links of a game with so many seats. */
  ofGame(id: string, seats: number): GameLinks {
    const ofSeats = Array.from({ length: seats }, (_, seat) => this.#link(`${id}.${seat}`));
    return { id, seats: ofSeats, onlooker: this.#link(`${id}.onlooker`) };
  }

  /** Whose link ends in this, if it is one of ours. */
  holderOf(token: string): PlaceAtTable | 'host' | undefined {
    const name = token.slice(0, -SIGNATURE_LENGTH - 1);
    const [given, expected] = [Buffer.from(token), Buffer.from(this.#token(name))];
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) return undefined;
    if (name === 'host') return name;
    const [, id, seat] = /^(.*)\.(\w+)$/s.exec(name)!;
    return { id: id!, seat: seat === 'onlooker' ? null : Number(seat) };
  }

  #token(name: string): string {
    // Hex, since a chat program may take the "_" of base64url for emphasis.
    const signature = createHmac('sha256', this.#secret).update(name).digest('hex');
    return `${name}.${signature.slice(0, SIGNATURE_LENGTH)}`;
  }

  #link(name: string): string {
    return `${this.base}/${encodeURIComponent(this.#token(name))}`;
  }
}
