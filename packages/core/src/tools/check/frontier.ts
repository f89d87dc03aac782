import type { Draw } from '../../contract/chance.js';
import { quickDraw } from '../../engine/bot-dice.js';
import type { Move } from '../../engine/choices.js';
import { Novelty } from './novelty.js';
import { type Habits, pick, pickByWeight } from './players.js';
import { goBack, matchIn, type Position } from './position.js';
import { Tastes } from './tastes.js';
import { FEW_VALUES, type Group, type Lead, type Topic } from './topics.js';

/** One start in so many is from a game that is kept whole. */
const STARTS_FOR_EACH_OF_A_GAME = 32;

/** So much of a game is near its end. */
const LAST_SHARE = 1 / 5;

/** The fewest and the most steps that a start is worth. */
const SPAN = { least: 6, most: 80 };

/** How many of a topic's leads are looked at, to find one that is little worn. */
const LOOKS = 6;

/** To be played on from wears a lead less than to be shown again. */
const WEAR_OF_A_USE = 1 / 4;

/** A position to play on from. */
export interface Start {
  readonly position: Position;
  /** For about how many steps what is rare about it will last. */
  readonly span: number;
  /** With these, the try makes moves like them. */
  readonly models?: readonly Move[];
}

interface Offer {
  readonly lead: Lead;
  readonly worth: number;
  readonly span: number;
}

/** Where to play on from: the positions that have shown what is seldom seen, and those of some whole games. */
export class Frontier {
  readonly novelty: Novelty;
  readonly tastes: Tastes;
  readonly #draw: Draw;
  readonly #ofWholeGames: Position[] = [];
  readonly #ends: Position[] = [];

  constructor(seed: string) {
    this.#draw = quickDraw(`${seed}/frontier`);
    this.novelty = new Novelty(this.#draw);
    this.tastes = new Tastes(this.#draw);
  }

  /** Takes note of a position. Gives whether it shows something rare. */
  see(position: Position): boolean {
    this.tastes.see(position);
    return this.novelty.see(position);
  }

  /** Keeps every position of the game that has led here, new or not. */
  keepGame(last: Position | undefined): void {
    if (last) this.#ends.push(last);
    for (let at = last; at; at = at.before) if (matchIn(at).next.kind !== 'over') this.#ofWholeGames.push(at);
  }

  /** Somewhere to play on from, if any position has been seen. */
  pick(): Start | undefined {
    return (this.#draw(1, STARTS_FOR_EACH_OF_A_GAME) === 1 && this.pickInWholeGame()) || this.#seldomSeen();
  }

  /** A position that has shown something seldom seen which lasts. A long run makes the most of that. */
  pickLasting(): Start | undefined {
    return this.#seldomSeen((span) => span ** 2);
  }

  /** A position shortly before the end of a game that is kept whole. There its supplies are nearest to their limits. */
  pickNearEnd(): Position | undefined {
    if (this.#ends.length === 0) return undefined;
    const end = pick(this.#ends, this.#draw);
    const { from } = goBack(end, this.#draw(1, Math.ceil(matchIn(end).step * LAST_SHARE)));
    return matchIn(from).next.kind === 'over' ? undefined : from;
  }

  /** A player who saves up for one more of what has led here, or of other rare things that last. */
  saver(start?: Position): Habits {
    return this.tastes.saver([start ?? this.pickLasting()?.position, this.pickLasting()?.position]);
  }

  /** A position of a game that is kept whole. It is the later of two, since runs from the start see to the beginning. */
  pickInWholeGame(): Start | undefined {
    if (this.#ofWholeGames.length === 0) return undefined;
    const [one, other] = [pick(this.#ofWholeGames, this.#draw), pick(this.#ofWholeGames, this.#draw)];
    return { position: matchIn(one).step > matchIn(other).step ? one : other, span: SPAN.most };
  }

  /** Each group offers one lead, so that a part of the game which is full of news does not drown the others. */
  #seldomSeen(liking: (span: number) => number = () => 1): Start | undefined {
    const offers = this.novelty.groups.flatMap((group) => this.#offerOf(group) ?? []);
    const offer = this.#pickByWorth(offers.map((one) => ({ ...one, worth: one.worth * liking(one.span) })));
    if (!offer) return undefined;
    offer.lead.wear += WEAR_OF_A_USE;
    return { position: offer.lead.position!, span: offer.span };
  }

  /** A lead is worth more if it took long to reach, is little worn, has few like it, and is soon tried. */
  #offerOf({ topics, changes }: Group): Offer | undefined {
    const span = Math.min(SPAN.most, Math.max(SPAN.least, (2 * this.novelty.steps) / (changes + 1)));
    const offers = topics.flatMap((topic) => {
      const lead = this.#littleWorn(topic);
      return lead
        ? {
            lead,
            span,
            worth: lead.step / ((1 + lead.wear) ** 2 * Math.sqrt(Math.max(topic.variety, FEW_VALUES)) * span ** 0.75),
          }
        : [];
    });
    return this.#pickByWorth(offers);
  }

  #pickByWorth(offers: readonly Offer[]): Offer | undefined {
    const worths = offers.map(({ worth }) => worth);
    return offers.length > 0 ? pickByWeight(offers, worths, this.#draw) : undefined;
  }

  /** The least worn of a few. They are mostly among the newest, since what is still unseen lies beyond those. */
  #littleWorn({ leads }: Topic): Lead | undefined {
    let least = leads.at(-1);
    for (let look = 0; look < LOOKS && 2 ** look < leads.length; look++) {
      const among = look === LOOKS - 1 ? leads.length : Math.min(leads.length, 3 ** (look + 1));
      const lead = leads.at(-this.#draw(1, among))!;
      if (lead.wear < least!.wear) least = lead;
    }
    return least;
  }
}
