/** Which twins `check` plays. Most draws and decisions of a large game are open, so it learns which kinds are not, and aims at those. */
import type { Draw, Drawn } from '../../contract/chance.js';
import { quickDraw } from '../../engine/bot-dice.js';
import { choicesOf } from '../../engine/choices.js';
import type { Transition } from '../../engine/step.js';
import { findAllowed, vetoIn } from '../../engine/why-not.js';
import { sameJson } from '../../json/json.js';
import type { PlayedGame, TwinPlan, TwinResult } from '../../laws/law.js';
import type { TwinChange } from '../../problem/problem.js';
import { eventTypesOf, kindsOf } from './kinds.js';
import { pick, pickByWeight } from './players.js';

/** A twin that has at most so many steps to go is near, and any other is far. */
const NEAR = 12;

/**
 * The steps that a run earns for near twins: some in any case, and more for each kind of step in it, divided by the runs
 * that have had that kind. For far twins it earns by the root of its length, since a long game shares most of its steps with others.
 */
const BUDGET = { aRun: 10, aKind: 8, aRoot: 1 / 2 };

/** A twin that is less likely than this to count at its target is played only now and then. */
const ENOUGH_PROMISE = 0.1;

/** How often a run tries to aim a twin, and how many `randomChanges` gives. */
const MOST_TRIES = 24;
const RANDOM_TWINS = 6;

/** A twin that still differs only in what is hidden goes on for so many steps after the one that it is aimed at. */
const STEPS_BEYOND = [0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 4, 8, 24];

/** How much a twin counts for the kind of step that it is aimed at, whether it gets there or not. Some kinds no twin can reach. */
const A_TRY = 0.25;

/** Something in a step that a twin can change: the decision, or the draws from `first` to `last`. Several draws are one shuffle. */
interface ChangeSite {
  readonly transition: Transition;
  readonly draws?: { readonly first: number; last: number };
}

/** Whether a draw picks from one item fewer than the draw before it, as in a shuffle. */
function goesOnShuffling(before: Drawn | undefined, { min, max, stream }: Drawn): boolean {
  return (
    before?.stream === stream && before.max - before.min === max - min + 1 && (before.max === max || before.min === min)
  );
}

function sitesIn(transition: Transition): ChangeSite[] {
  const { step, drawn } = transition;
  const sites: ChangeSite[] = step.seat === undefined ? [] : [{ transition }];
  for (const [at, one] of drawn.entries()) {
    if (one.min === one.max) continue;
    if (goesOnShuffling(drawn[at - 1], one)) sites.at(-1)!.draws!.last = at;
    else sites.push({ transition, draws: { first: at, last: at } });
  }
  return sites;
}

/** A change at this site, unless it is a decision to which no other is found. */
function changeAt({ transition: { before, step }, draws }: ChangeSite, draw: Draw): TwinChange | undefined {
  if (draws) {
    const { first, last } = draws;
    // A whole new order tests the most at once. One that leaves the first cards as they were lasts longer.
    const from = draw(0, 1) === 0 ? first : draw(first, last);
    return { step: step.step, draw: from, by: draw(0, 1_000_000), ...(from < last && { more: last - from }) };
  }
  const choices = choicesOf(before.next, step.seat);
  for (let tries = 0; tries < 4; tries++) {
    const choice = pick(choices, draw);
    const decision = findAllowed(choice, draw, vetoIn(before, choice));
    if (decision === undefined) break;
    if (!sameJson(decision, step.decision)) return { step: step.step, decision };
  }
  return undefined;
}

/** A few changes anywhere in a game. */
export function* randomChanges({ transitions }: PlayedGame, seed: string): Generator<TwinChange> {
  const draw = quickDraw(`${seed}/twins`);
  const sites = transitions.flatMap(sitesIn);
  const drawing = sites.filter(({ draws }) => draws);
  for (let twin = 0; twin < RANDOM_TWINS && sites.length > 0; twin++) {
    const change = changeAt(pick(twin % 3 < 2 && drawing.length > 0 ? drawing : sites, draw), draw);
    if (change) yield change;
  }
}

function kindOfSite({ transition: { step, drawn }, draws }: ChangeSite): string {
  return `${eventTypesOf(step).join()}/${draws ? `draw ${drawn[draws.first]!.stream}` : 'decision'}`;
}

function groupBy<Item>(items: readonly Item[], kindOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const kind = kindOf(item);
    if (groups.has(kind)) groups.get(kind)!.push(item);
    else groups.set(kind, [item]);
  }
  return groups;
}

/** Of the sites up to a step: the last in one case of two, the one before it in one of four, and so on. */
function recentSite(sites: readonly ChangeSite[], upTo: number, draw: Draw): ChangeSite | undefined {
  let at = sites.findLastIndex(({ transition }) => transition.step.step <= upTo);
  while (at > 0 && draw(0, 1) === 0) at--;
  return sites[at];
}

/** Of so many twins, how many did what was hoped. */
interface Score {
  tried: number;
  hit: number;
}

function scoreIn<Key>(scores: Map<Key, Score>, key: Key): Score {
  if (!scores.has(key)) scores.set(key, { tried: 0, hit: 0 });
  return scores.get(key)!;
}

function addTo(counts: Map<string, number>, key: string, amount: number): number {
  const count = (counts.get(key) ?? 0) + amount;
  counts.set(key, count);
  return count;
}

/** A site from which a twin may get to its target, with the scores that say how likely that is. */
interface Aim {
  readonly site: ChangeSite;
  readonly range: 'near' | 'far';
  /** How often a change at this kind of site has counted. */
  readonly hides: Score;
  /** How often a twin that counted, and had about as far to go, still counted when it got there. */
  readonly arrives: Score;
}

/** A kind of site that is new is tried soon, and one that has always been open ever more seldom. */
function promiseOf({ hides, arrives }: Aim): number {
  const hiding = hides.hit > 0 ? hides.hit / hides.tried : 1 / (1 + hides.tried) ** 2;
  return (hiding * (arrives.hit + 1)) / (arrives.tried + 1);
}

/**
 * Aims the twins of a series of runs. It takes each kind of step in turn, and changes something at or before such a step,
 * so that a rare card is played with other hidden cards about as often as a common one.
 */
export class TwinAimer {
  /** For each kind of step: the runs that have had one, and how often twins have been compared at one. */
  readonly #runsWith = new Map<string, number>();
  readonly #tested = new Map<string, number>();
  /** By the kind of site, and by the logarithm of the distance. */
  readonly #hides = new Map<string, Score>();
  readonly #arrives = new Map<number, Score>();
  /** The steps that are left. They are kept apart, since one far twin costs as much as many near ones, and may overdraw. */
  readonly #credit = { near: 0, far: 0 };
  #last: TwinResult | undefined;

  /** The twins of a run. Each is to be played, and given to `note`, before the next is asked for. */
  *twinsOf({ transitions }: PlayedGame, seed: string): Generator<TwinPlan> {
    if (transitions.length === 0) return;
    const draw = quickDraw(`${seed}/twins`);
    const credit = this.#credit;
    const kinds = transitions.map(({ step }) => kindsOf(step).join());
    const targets = [...groupBy([...kinds.keys()], (at) => kinds[at]!)];
    const sites = [...groupBy(transitions.flatMap(sitesIn), kindOfSite)];
    credit.far += Math.sqrt(transitions.length) * BUDGET.aRoot;
    credit.near += BUDGET.aRun;
    for (const [kind] of targets) credit.near += BUDGET.aKind / addTo(this.#runsWith, kind, 1);

    for (let tries = 0; tries < MOST_TRIES && (credit.near > 0 || credit.far > 0); tries++) {
      const needs = targets.map(([kind]) => 1 / (1 + (this.#tested.get(kind) ?? 0)) ** 2);
      const [kind, places] = pickByWeight(targets, needs, draw);
      const target = 1 + Math.min(pick(places, draw), pick(places, draw));
      const aim = this.#aimAt(target, sites, draw);
      if (!aim) continue;
      addTo(this.#tested, kind, A_TRY);
      aim.hides.tried++;
      const change = changeAt(aim.site, draw);
      if (!change) continue;
      yield { ...change, to: target + pick(STEPS_BEYOND, draw) };

      const { steps, countedTo } = this.#last!;
      credit[aim.range] -= Math.max(steps.length, 1);
      if (countedTo === 0) continue;
      aim.hides.hit++;
      aim.arrives.tried++;
      aim.arrives.hit += Number(countedTo >= target);
      for (const passed of new Set(kinds.slice(change.step - 1, countedTo))) addTo(this.#tested, passed, 1);
    }
  }

  /** Takes the result of the twin that was given last. */
  note(result: TwinResult): void {
    this.#last = result;
  }

  /** Where to make a change for this step, unless no site that can be paid for promises enough. */
  #aimAt(target: number, sites: readonly (readonly [string, readonly ChangeSite[]])[], draw: Draw): Aim | undefined {
    const aims = sites.flatMap(([kind, ofKind]): Aim[] => {
      const site = recentSite(ofKind, target, draw);
      if (!site) return [];
      const distance = target - site.transition.step.step;
      const range = distance > NEAR ? 'far' : 'near';
      if (this.#credit[range] <= 0) return [];
      const arrives = scoreIn(this.#arrives, Math.floor(Math.log2(distance + 1)));
      return [{ site, range, hides: scoreIn(this.#hides, kind), arrives }];
    });
    const aim = aims.length > 0 ? pickByWeight(aims, aims.map(promiseOf), draw) : undefined;
    return aim && draw(1, 1000) <= (1000 * promiseOf(aim)) / ENOUGH_PROMISE ? aim : undefined;
  }
}
