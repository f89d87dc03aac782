/**
 * What games have shown so far, by topic: each place in the state or in an event, how many equal items a list holds,
 * which kinds of decision and event come close together, which decisions are open together and
 * after what, and the whole state.
 */
import type { Draw } from '../../contract/chance.js';
import { hash, scramble } from '../../json/hash.js';
import type { JsonObject } from '../../json/json.js';
import { verbOf } from './kinds.js';
import { matchIn, type Position, recentKinds } from './position.js';
import { FEW_VALUES, Group, HighestValues, Values } from './topics.js';

/** These keep memory bounded. `valuesKept` is for the states of one topic's positions together. */
const MOST = { valuesOfTopic: 100_000, places: 1000, kinds: 200, leads: 500, valuesKept: 500_000, texts: 100_000 };

/** The items of a list this short each have a place of their own, since it may be a tuple. Those of a longer one share theirs. */
const TUPLE = 6;

/** Steps are close together if they are at most so far apart. */
const CLOSE = 3;

/** A number that only ever moves one way, and in one of so many steps, is taken for a clock. That time passes is no news. */
const STEPS_A_TICK = 20;

/** 30 bits, which V8 keeps without a box. */
const mix = (a: number, b: number): number => scramble(Math.imul(a, 0x9e3779b1) + b) >> 2;

const isNested = (value: unknown): value is JsonObject => typeof value === 'object' && value !== null;

/** A path into states or events. */
class WatchedPath {
  readonly inside = new Map<string | number, WatchedPath>();
  /** A hash of its last key. */
  readonly code: number;
  /** Where its topics go. */
  readonly group: Group;
  values: Values | undefined;
  /** For a list: how many of each item it holds. */
  counts: Values | undefined;
  /** For a field of a long list's items: how many are equal, and how many share this field. Four cities of five buildings, say. */
  shares: Values | undefined;
  extremes: { readonly highest: HighestValues; readonly lowest: HighestValues } | undefined;
  /** The list or object that was last hashed here, with the values in it. Most of a state stays as it is in a step. */
  hashed: { readonly value: unknown; readonly hash: number; readonly size: number } | undefined;
  rises = 0;
  falls = 0;

  constructor(code: number, group: Group) {
    this.code = code;
    this.group = group;
  }
}

/** Which kinds have come together: a topic for each kind, whose values are the others. */
class Pairs {
  readonly topics = new Map<string, Values>();
  readonly group: Group;

  constructor(group: Group) {
    this.group = group;
  }
}

/** Watches steps, and sorts what they show into topics. */
export class Novelty {
  /** The topics of each field of the state are a group. So are those of all events, and those of the kinds. */
  readonly groups: Group[] = [];
  /** The steps that it has seen, and the values that it has looked at in them. */
  steps = 0;
  work = 0;
  /** How many new things it has seen, rare or not. */
  news = 0;
  readonly #draw: Draw;
  readonly #state = new WatchedPath(0, this.#newGroup());
  readonly #events = new WatchedPath(1, this.#newGroup());
  #places = 0;
  readonly #wholeStates = this.#state.group.add(new Values(MOST.valuesOfTopic));
  readonly #named = this.#newGroup().add(new Values(MOST.valuesOfTopic));
  readonly #closeTogether = new Pairs(this.#newGroup());
  readonly #openTogether = new Pairs(this.#newGroup());
  readonly #openAfter = new Pairs(this.#newGroup());
  /** The groups whose news is over with the next step. */
  readonly #fleeting = [this.#events.group, this.#closeTogether.group, this.#openTogether.group, this.#openAfter.group];
  readonly #codes = new Map<unknown, number>();
  #position!: Position;
  #isRare = false;

  constructor(draw: Draw) {
    this.#draw = draw;
  }

  /** Takes note of the step that has led to a position. Gives whether it shows something new where that is rare. */
  see(position: Position): boolean {
    const { before, step, after } = position.transition;
    this.steps++;
    // Nobody can play on from the end, so what it shows stays new for a game that goes on.
    if (after.next.kind === 'over') return false;
    this.#position = position;
    this.#isRare = false;
    this.#state.group.changes++;
    this.#seeChange(this.#state, after.state, before.state);
    for (const event of step.events) this.#seeChange(this.#within(this.#events, event.type), event, undefined);
    this.#seeKinds(position);
    for (const group of this.#fleeting) group.changes++;
    this.#show(this.#wholeStates, this.#hashOf(this.#state, after.state));
    return this.#isRare;
  }

  /** Notes that a position shows something which the game has a name for. */
  seeNamed(name: string, position: Position): void {
    if (matchIn(position).next.kind !== 'over') this.#named.show(name, position);
  }

  #seeKinds(position: Position): void {
    const recent = recentKinds(position, CLOSE + 1);
    for (const kind of position.kinds) this.#showPairs(this.#closeTogether, kind, recent);
    const opened = [...position.open].filter((kind) => !position.before?.open.has(kind));
    for (const kind of opened) this.#showPairs(this.#openTogether, kind, position.open);
    // By verb, so that the few odd sequences do not drown among all the trades of one good for another.
    const verbs = new Set(Array.from(recent, verbOf));
    for (const verb of new Set(opened.map(verbOf))) this.#showPairs(this.#openAfter, verb, verbs);
  }

  #showPairs({ group, topics }: Pairs, kind: string, others: Iterable<string>): void {
    if (!topics.has(kind) && topics.size < MOST.kinds) topics.set(kind, group.add(new Values(MOST.kinds)));
    const topic = topics.get(kind);
    if (topic) for (const other of others) this.#show(topic, other);
  }

  /** Looks only at what has changed. So a value counts once for each time that it comes about, however long it stays. */
  #seeChange(place: WatchedPath, value: unknown, old: unknown): void {
    if (value === old) return;
    this.work++;
    if (Array.isArray(value)) this.#seeList(place, value, Array.isArray(old) ? old : undefined);
    else if (isNested(value))
      for (const key in value) {
        const was = isNested(old) ? old[key] : undefined;
        if (value[key] === was) continue;
        const inside = this.#within(place, key);
        if (place === this.#state) inside.group.changes++;
        this.#seeChange(inside, value[key], was);
      }
    else if (typeof value === 'number') this.#seeNumber(place, value, old);
    else this.#show((place.values ??= place.group.add(new Values(MOST.valuesOfTopic))), value);
  }

  #seeList(place: WatchedPath, list: readonly unknown[], old: readonly unknown[] | undefined): void {
    this.#seeChange(this.#within(place, 'length'), list.length, old?.length);
    const codes = list.map((item, at) => this.#hashOf(this.#placeOfItem(place, list, at), item));
    const counts = new Map<number, number>();
    for (const code of codes) counts.set(code, (counts.get(code) ?? 0) + 1);
    place.counts ??= place.group.add(new Values(MOST.valuesOfTopic));
    const isOneItem = list.length > TUPLE && list.filter((item, at) => item !== old?.[at]).length === 1;
    for (const [at, item] of list.entries()) {
      if (item === old?.[at]) continue;
      this.#show(place.counts, mix(codes[at]!, counts.get(codes[at]!)!));
      if (isOneItem && isNested(item)) this.#seeShares(place, list, item, counts.get(codes[at]!)!);
      if (typeof item !== 'string') this.#seeChange(this.#placeOfItem(place, list, at), item, old?.[at]);
    }
  }

  /** Notes, for each field of an item, how many in its list share that field, together with how many are `equal` to it. */
  #seeShares(place: WatchedPath, list: readonly unknown[], item: JsonObject, equal: number): void {
    const ofItems = this.#within(place, TUPLE);
    for (const key in item) {
      const sharing = list.filter((other) => isNested(other) && other[key] === item[key]).length;
      const field = this.#within(ofItems, key);
      field.shares ??= field.group.add(new Values(MOST.valuesOfTopic));
      this.#show(field.shares, mix(mix(this.#hashOf(ofItems, item), equal), sharing));
    }
  }

  #seeNumber(place: WatchedPath, value: number, old: unknown): void {
    if (typeof old === 'number') place[value > old ? 'rises' : 'falls']++;
    if (this.#isClock(place)) return;
    place.values ??= place.group.add(new Values(FEW_VALUES));
    this.#show(place.values, value);
    if (!place.values.isFull || Number.isNaN(value)) return;
    place.extremes ??= { highest: place.group.add(new HighestValues()), lowest: place.group.add(new HighestValues()) };
    const isHighest = place.extremes.highest.show(value, this.#position);
    const isLowest = place.extremes.lowest.show(-value, this.#position);
    if (isHighest || isLowest) this.#noteNews(true);
  }

  /** A hash of a value, without its clocks. */
  #hashOf(place: WatchedPath, value: unknown): number {
    this.work++;
    if (typeof value === 'number') return this.#isClock(place) ? 0 : mix(value | 0, ((value % 1) * 2 ** 30) | 0);
    if (!isNested(value)) return this.#codeOf(value);
    if (value === place.hashed?.value) {
      this.work += place.hashed.size;
      return place.hashed.hash;
    }
    const { work } = this;
    let whole = 1;
    if (Array.isArray(value)) {
      let at = 0;
      for (const item of value) whole = mix(whole, this.#hashOf(this.#placeOfItem(place, value, at++), item));
    } else
      for (const key in value) {
        const inside = this.#within(place, key);
        whole ^= mix(inside.code, this.#hashOf(inside, value[key]));
      }
    place.hashed = { value, hash: whole, size: this.work - work };
    return whole;
  }

  #isClock({ rises, falls }: WatchedPath): boolean {
    return (rises === 0 || falls === 0) && rises + falls > 10 + this.steps / STEPS_A_TICK;
  }

  #show(topic: Values, value: unknown): void {
    if (!topic.show(value, this.#position)) return;
    this.#noteNews(topic.variety <= FEW_VALUES);
    const affordable = (MOST.valuesKept * this.steps) / (this.work + 1);
    topic.trim(Math.min(MOST.leads, Math.max(affordable, 4)), this.#draw);
  }

  #noteNews(isRare: boolean): void {
    this.news++;
    this.#isRare ||= isRare;
  }

  #placeOfItem(place: WatchedPath, list: readonly unknown[], at: number): WatchedPath {
    return this.#within(place, list.length <= TUPLE ? at : TUPLE);
  }

  /** The place at this key. When there are too many, it is the outer one itself. */
  #within(outer: WatchedPath, key: string | number): WatchedPath {
    const known = outer.inside.get(key);
    if (known || this.#places >= MOST.places) return known ?? outer;
    const place = new WatchedPath(this.#codeOf(key), outer === this.#state ? this.#newGroup() : outer.group);
    outer.inside.set(key, place);
    this.#places++;
    return place;
  }

  #newGroup(): Group {
    this.groups.push(new Group());
    return this.groups.at(-1)!;
  }

  #codeOf(value: unknown): number {
    if (this.#codes.size >= MOST.texts) this.#codes.clear();
    let code = this.#codes.get(value);
    if (code === undefined) this.#codes.set(value, (code = hash(String(value)) >> 2));
    return code;
  }
}
