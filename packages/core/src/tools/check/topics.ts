/** A topic is one thing to watch in games, such as the size of a pile. It keeps the positions in which it showed something new. */
import type { Draw } from '../../contract/chance.js';
import { matchIn, type Position } from './position.js';

/** The position that showed something. It wears each time that this is shown again, and each time that it is played on from. */
export interface Lead {
  /** There is none once the lead has had to make room. */
  position: Position | undefined;
  step: number;
  wear: number;
}

/** What the frontier needs of a topic. */
export interface Topic {
  /** The newest is last. */
  readonly leads: readonly Lead[];
  /** How many different things it has shown. The more, the less one more is worth. */
  readonly variety: number;
}

/** The topics of one part of the game, such as a field of its state. */
export class Group {
  readonly topics: Topic[] = [];
  /** In how many steps that part has changed. */
  changes = 0;

  add<Added extends Topic>(topic: Added): Added {
    this.topics.push(topic);
    return topic;
  }
}

/** In a topic with more values than this, news is common. A number with more is watched only for its highest and lowest. */
export const FEW_VALUES = 64;

/** A lead with less wear than this moves to each position that shows its value about as early. The first may lead nowhere. */
const STILL_RARE = 8;

/** A value is new again if it comes after less than this share of the steps that it took before. */
const EARLIER = 0.8;

const leadTo = (position: Position): Lead => ({ position, step: matchIn(position).step, wear: 0 });

/** A topic in which each different value is news. */
export class Values implements Topic {
  readonly leads: Lead[] = [];
  readonly #known = new Map<unknown, Lead>();
  readonly #mostValues: number;

  /** Beyond `mostValues`, no other value is noted. */
  constructor(mostValues: number) {
    this.#mostValues = mostValues;
  }

  get variety(): number {
    return this.#known.size;
  }

  get isFull(): boolean {
    return this.#known.size >= this.#mostValues;
  }

  /** Notes a value, and gives whether it is new. */
  show(value: unknown, position: Position): boolean {
    const known = this.#known.get(value);
    const { step } = matchIn(position);
    if (known && step >= known.step * EARLIER) {
      if (known.position && known.wear < STILL_RARE && step * EARLIER <= known.step) known.position = position;
      known.wear++;
      return false;
    }
    if (!known && this.isFull) return false;
    if (known?.position) Object.assign(known, leadTo(position));
    else {
      const lead = leadTo(position);
      this.#known.set(value, lead);
      this.leads.push(lead);
    }
    return true;
  }

  /** Lets go of some of the older positions, until only so many are kept. */
  trim(most: number, draw: Draw): void {
    while (this.leads.length > most) this.leads.splice(draw(0, this.leads.length >> 1), 1)[0]!.position = undefined;
  }
}

/**
 * A topic in which a number is news if it is higher than any at this stage of a game or before. Each stage is twice as
 * long as the last. A single record might be set so late that no game could go on from it.
 */
export class HighestValues implements Topic {
  leads: (Lead & { readonly value: number; readonly stage: number })[] = [];

  get variety(): number {
    return this.leads.length;
  }

  /** Notes a number, and gives whether it is a record. */
  show(value: number, position: Position): boolean {
    const stage = Math.floor(Math.log2(matchIn(position).step));
    const unbeaten = this.leads.find((lead) => lead.stage <= stage && lead.value >= value);
    if (unbeaten) {
      if (unbeaten.value === value) unbeaten.wear++;
      return false;
    }
    this.leads = this.leads.filter((lead) => lead.stage < stage || lead.value > value);
    this.leads.push({ ...leadTo(position), value, stage });
    return true;
  }
}
