/**
 * Rules go wrong where a supply runs out, and chance seldom plays a rare card just then. So each rare kind of decision
 * is tried at each supply's last item, and where it is empty. A supply is any number or list in the state that has fallen.
 */
import type { Form } from '../../contract/forms.js';
import { choicesOf, type Move, optionsOf } from '../../engine/choices.js';
import { fewDecisions, movesOf } from '../../engine/list-moves.js';
import { type Match, WAITING } from '../../engine/match.js';
import { vetoIn } from '../../engine/why-not.js';
import type { JsonObject } from '../../json/json.js';
import { atLevel } from '../../laws/law.js';
import type { CheckedGame } from '../play-under-laws.js';
import { kindOf } from './kinds.js';
import { run } from './one-run.js';
import { FAIR_DICE, randomPlayer, type RunPlayer } from './players.js';
import { lastKindIn, matchIn, type Position, positionAfter, type SeededSubject, wayTo } from './position.js';

/** These keep the time and the memory bounded. A question with more answers gets a few of them. */
const MOST = { supplies: 100, kinds: 100, answers: 40 };

/** What comes in a larger share of the positions is left to chance. */
const RARE = { decision: 1 / 50, shortage: 1 / 5 };

/** A game with one move more. */
export interface TriedMove {
  readonly origin: SeededSubject;
  readonly played: CheckedGame;
  /** Where the move has led, if it broke no law. */
  readonly reached: Position | undefined;
}

interface Supply {
  readonly path: readonly string[];
  /** In how many positions it was there, and in how many it was short. */
  readonly times: { seen: number; short: number };
  /** With none left, and with one: for each kind of decision, the first position in which it was open. */
  readonly shortages: readonly Map<string, Position>[];
}

/** It is -1 for what is no supply. */
const amountOf = (value: unknown): number =>
  typeof value === 'number' ? value : Array.isArray(value) ? value.length : -1;

const inside = (value: unknown, key: string): unknown => (value as JsonObject | undefined)?.[key];

/** The first decision of this kind, or a few fills of its form. */
function movesOfKind(match: Match, kind: string): Move[] {
  for (const choice of choicesOf(match.next))
    for (const { seat, decision, form } of optionsOf(choice)) {
      if (kindOf(form ?? decision) !== kind) continue;
      if (form === undefined) return [{ seat, decision }];
      const fills = fewDecisions({ ...choice, legal: [], forms: [form as Form] }, vetoIn(match, choice));
      return fills.map((fill) => ({ seat, decision: fill }));
    }
  return [];
}

const answersIn = (match: Match): (Move | undefined)[] => movesOf(match, MOST.answers) ?? movesOf(match)!;

/** Tries each of the moves. They are listed within a run, since that calls `whyNot`, which may throw or never return. */
function* tryEach(from: Position, list: (match: Match) => (Move | undefined)[]): Generator<TriedMove> {
  const { origin } = from;
  const subject = { ...origin.subject, laws: atLevel(origin.subject.laws, 'search') };
  const plan = { seed: origin.seed, from: wayTo(from), to: matchIn(from).step + 1 };
  const { draw } = randomPlayer(subject.game, `${origin.seed}/${plan.to}`, FAIR_DICE);
  let moves: (Move | undefined)[] | undefined;
  for (let at = 0; at < (moves?.length ?? 1); at++) {
    let reached: Position | undefined;
    const player: RunPlayer = { draw, decide: (match) => (moves ??= list(match))[at] };
    const played = run(subject, player, { ...plan, onStep: (taken) => (reached = positionAfter(origin, from, taken)) });
    yield { origin, played, reached };
  }
}

/** Makes a decision of this kind. If its rule then asks a question, it gives each answer. */
function* tryKind(from: Position, kind: string, maxSteps: number): Generator<TriedMove> {
  if (matchIn(from).step >= maxSteps) return;
  for (const tried of tryEach(from, (match) => movesOfKind(match, kind))) {
    yield tried;
    const { reached } = tried;
    const beginsToAsk = reached && matchIn(reached)[WAITING] && !matchIn(from)[WAITING];
    if (beginsToAsk && matchIn(reached).step < maxSteps) yield* tryEach(reached, answersIn);
  }
}

/** Watches the positions of a part for supplies that run short, and then tries the rare decisions that were open there. */
export class Supplies {
  readonly #supplies = new Map<string, Supply>();
  readonly #timesMade = new Map<string, number>();
  #steps = 0;

  /** Takes note of a position. */
  see(position: Position): void {
    const { before, after } = position.transition;
    const made = lastKindIn(position);
    if (made !== undefined) this.#timesMade.set(made, (this.#timesMade.get(made) ?? 0) + 1);
    this.#steps++;
    this.#findFalls(before.state, after.state, []);
    const rareKinds = [...position.open].filter((kind) => this.#isRare(kind));
    for (const { path, times, shortages } of this.#supplies.values()) {
      const amount = amountOf(path.reduce(inside, after.state));
      if (amount >= 0) times.seen++;
      const shortage = shortages[amount];
      if (!shortage) continue;
      times.short++;
      for (const kind of rareKinds) if (!shortage.has(kind) && shortage.size < MOST.kinds) shortage.set(kind, position);
    }
  }

  /** The tries for all that it has seen. No game gets longer than `maxSteps`. */
  *tries(maxSteps: number): Generator<TriedMove> {
    const seldomShort = [...this.#supplies.values()].filter(({ times }) => times.short < times.seen * RARE.shortage);
    const kindsAt = new Map<Position, Set<string>>();
    for (const shortage of seldomShort.flatMap(({ shortages }) => shortages))
      for (const [kind, position] of shortage)
        if (this.#isRare(kind)) kindsAt.set(position, (kindsAt.get(position) ?? new Set<string>()).add(kind));
    for (const [from, kinds] of kindsAt) for (const kind of kinds) yield* tryKind(from, kind, maxSteps);
  }

  #isRare(kind: string): boolean {
    return (this.#timesMade.get(kind) ?? 0) < this.#steps * RARE.decision;
  }

  /** The items of a list that has changed its length may only have moved, so they are passed over. */
  #findFalls(old: unknown, value: unknown, path: readonly string[]): void {
    if (this.#supplies.size >= MOST.supplies) return;
    if (amountOf(value) >= 0 && amountOf(value) < amountOf(old) && !this.#supplies.has(path.join('.')))
      this.#supplies.set(path.join('.'), { path, times: { seen: 0, short: 0 }, shortages: [new Map(), new Map()] });
    if (typeof value !== 'object' || (Array.isArray(value) && value.length !== amountOf(old))) return;
    for (const key in value)
      if (inside(old, key) !== inside(value, key))
        this.#findFalls(inside(old, key), inside(value, key), [...path, key]);
  }
}
