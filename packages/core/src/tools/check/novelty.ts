/** What a search has seen of a game, as features: a path of the state with its value, an event with a field, two decisions in a row. */
import type { Step } from '../../engine/step.js';
import { hash, scramble } from '../../json/hash.js';
import type { JsonObject } from '../../json/json.js';

/** Something that steps can show. */
export interface Feature {
  /** The earliest step that has shown it, and how many have. */
  readonly step: number;
  times: number;
}

/** What a number of the state has done so far. */
interface Course {
  value: number;
  /** The step of the search in which it had that value. */
  at: number;
  highest: number;
  /** The feature of being at that highest value. */
  record: Feature;
  rises: number;
  hasFallen: boolean;
}

/** A number that never falls, and rises in one of so many steps, is taken for a clock. That time passes is no news. */
const STEPS_A_TICK = 20;

/** A feature is new again if it comes after less than this share of the steps that it took before. */
const EARLIER = 0.8;

/** A feature that has been outdone counts as shown so many more times. */
const OUTDONE = 1000;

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
  /** The features that were new in the last step. */
  fresh: Feature[] = [];
  /** Whether a number was higher in the last step than ever before. */
  hasClimbed = false;
  readonly #features = new Map<number, Feature>();
  readonly #courses = new Map<number, Course>();
  readonly #codes = new Map<unknown, number>();
  #step = 0;
  /** Counts the steps seen. It skips one where a step does not follow the last. */
  #seen = 0;

  /** Says that the next step is not taken from the last one's state. */
  jump(): void {
    this.#seen++;
  }

  /** Takes note of a step, of the state after it, and of the decision before it. */
  see({ step, decision = null, events }: Step, state: unknown, lastDecision: unknown = null): News {
    this.#seen++;
    this.#step = step;
    [this.fresh, this.hasClimbed] = [[], false];
    const whole = this.#walk(state, 1, 1);
    for (const event of events) this.#walk(event, this.#codeOf(event.type), this.#codeOf(event.type));
    this.#note(mix(this.#walk(decision, 2, 2), this.#walk(lastDecision, 2, 2)));
    if (this.fresh.length > 0) return 'feature';
    this.#note(whole);
    return this.fresh.length > 0 ? 'state' : undefined;
  }

  /** Notes the features of a value, and gives a hash of it. In `anywhere`, the path leaves out the places in lists. */
  #walk(value: unknown, path: number, anywhere: number): number {
    this.work++;
    if (typeof value !== 'object' || value === null) {
      if (typeof value === 'number' && this.#isClock(path, Math.abs(value))) return 0;
      const code = typeof value === 'number' ? bandOf(value) : this.#codeOf(value);
      const feature = mix(path, code);
      this.#note(feature);
      if (anywhere !== path) this.#note(mix(anywhere, code));
      return feature;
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

  /** Follows a number. Unless it is a clock, a value higher than any before is news. */
  #isClock(path: number, value: number): boolean {
    let course = this.#courses.get(path);
    if (!course)
      this.#courses.set(
        path,
        (course = { value, at: 0, highest: value, record: { step: 0, times: 0 }, rises: 0, hasFallen: false }),
      );
    if (course.at === this.#seen - 1) {
      course.rises += Number(value > course.value);
      course.hasFallen ||= value < course.value;
    }
    [course.value, course.at] = [value, this.#seen];
    if (!course.hasFallen && course.rises > 10 + this.#seen / STEPS_A_TICK) return true;
    if (value > course.highest)
      [course.highest, course.record, this.hasClimbed] = [value, this.#inPlaceOf(course.record), true];
    return false;
  }

  #note(key: number): void {
    const known = this.#features.get(key);
    if (known && this.#step >= known.step * EARLIER) known.times++;
    else if (known || this.#features.size < MOST_FEATURES) this.#features.set(key, this.#inPlaceOf(known));
  }

  /** A feature that is new in this step. The one that it outdoes is no longer worth going back to. */
  #inPlaceOf(outdone: Feature | undefined): Feature {
    if (outdone) outdone.times += OUTDONE;
    return this.fresh[this.fresh.push({ step: this.#step, times: 0 }) - 1]!;
  }

  #codeOf(value: unknown): number {
    if (this.#codes.size >= MOST_FEATURES) this.#codes.clear();
    return this.#codes.get(value) ?? this.#codes.set(value, hash(String(value)) >> 2).get(value)!;
  }
}
