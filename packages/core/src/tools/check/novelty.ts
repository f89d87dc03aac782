/** What a search has seen of a game, as features: a path of the state with its value, an event with a field, two decisions in a row. */
import type { Step } from '../../engine/runner.js';
import { hash, scramble } from '../../json/hash.js';
import type { JsonObject } from '../../json/json.js';

/** A number that has been at its highest so often is taken for a clock or a score, which makes no state another one. */
const RECORDS_OF_A_CLOCK = 20;

/** Beyond so many, features are no longer kept, so memory stays bounded. */
const MOST_FEATURES = 1_000_000;

/** 30 bits, which V8 keeps without a box. */
const mix = (a: number, b: number): number => scramble(Math.imul(a, 0x9e3779b1) + b) >> 2;

/** Small whole numbers stand for themselves. Others are in bands, four for each doubling. */
function bandOf(number: number): number {
  const size = Math.abs(number);
  return Math.sign(number) * Math.round(size <= 32 ? size : 12 + 4 * Math.log2(size));
}

/** How new a step is: it shows a `feature` for the first time, or only puts known ones together into a new `state`. */
export type News = 'feature' | 'state' | undefined;

/** Tells whether a step shows something new. To show something much earlier in a game than before is new too. */
export class Novelty {
  /** The values that it has looked at, as a measure of its work. */
  work = 0;
  /** For each feature, the earliest step that showed it. */
  readonly #earliest = new Map<number, number>();
  readonly #highest = new Map<number, { value: number; records: number }>();
  readonly #codes = new Map<unknown, number>();
  #step = 0;
  #isNew = false;

  /** Takes note of a step, of the state after it, and of the decision before it. */
  see({ step, decision = null, events }: Step, state: unknown, lastDecision: unknown = null): News {
    this.#step = step;
    this.#isNew = false;
    const whole = this.#walk(state, 1, 1);
    for (const event of events) this.#walk(event, this.#codeOf(event.type), this.#codeOf(event.type));
    this.#note(mix(this.#walk(decision, 2, 2), this.#walk(lastDecision, 2, 2)));
    if (this.#isNew) return 'feature';
    this.#note(whole);
    return this.#isNew ? 'state' : undefined;
  }

  /** Notes the features of a value, and gives a hash of it. In `anywhere`, the path leaves out the places in lists. */
  #walk(value: unknown, path: number, anywhere: number): number {
    this.work++;
    if (typeof value !== 'object' || value === null) {
      const code = typeof value === 'number' ? bandOf(value) : this.#codeOf(value);
      const feature = mix(path, code);
      this.#note(feature);
      if (anywhere !== path) this.#note(mix(anywhere, code));
      return typeof value === 'number' && this.#isClock(path, Math.abs(value)) ? 0 : feature;
    }
    let whole = 0;
    if (Array.isArray(value)) {
      whole = this.#walk(value.length, mix(path, -1), mix(anywhere, -1));
      const anyItem = mix(anywhere, -2);
      for (let at = 0; at < value.length; at++) whole ^= this.#walk(value[at], mix(path, at), anyItem);
    } else
      for (const key in value) {
        const code = this.#codeOf(key);
        whole ^= this.#walk((value as JsonObject)[key], mix(path, code), mix(anywhere, code));
      }
    return whole;
  }

  #isClock(path: number, value: number): boolean {
    if (value < RECORDS_OF_A_CLOCK && !this.#highest.has(path)) return false;
    const highest = this.#highest.get(path) ?? this.#highest.set(path, { value: 0, records: 0 }).get(path)!;
    if (value > highest.value) [highest.value, highest.records, this.#isNew] = [value, highest.records + 1, true];
    return highest.records >= RECORDS_OF_A_CLOCK;
  }

  #note(feature: number): void {
    const earliest = this.#earliest.get(feature);
    if (earliest === undefined ? this.#earliest.size >= MOST_FEATURES : this.#step * 2 > earliest) return;
    this.#earliest.set(feature, this.#step);
    this.#isNew = true;
  }

  #codeOf(value: unknown): number {
    if (this.#codes.size >= MOST_FEATURES) this.#codes.clear();
    return this.#codes.get(value) ?? this.#codes.set(value, hash(String(value)) >> 2).get(value)!;
  }
}
