/** Walks two games in step, to the first difference and then to their ends. */
import type { Step } from '../../engine/step.js';
import { copy, type JsonObject, sameJson } from '../../json/json.js';
import { type Difference, differences, valueAt } from '../../json/paths.js';
import { align, type Alignment, type EventAtStep } from './align.js';
import type { GameEnd, Side, StepField } from './compared-game.js';

/** Where two games part. Later releases may add causes and fields. What an event log cannot tell is null. */
export interface FirstDifference {
  /** The first step that differs. */
  readonly step: number;
  /** The first that fits of: one game has stopped (`length`), other decisions, other draws (`chance`), other setups, and else the `rules`. */
  readonly cause: 'decision' | 'chance' | 'setup' | 'rules' | 'length' | null;
  /** The type of the first event that differs. */
  readonly event: string | null;
  /** That event's first field that differs. */
  readonly field: string | null;
  /** The step in the first game, if it has one. */
  readonly a: Step | null;
  /** The step in the second game or the variant, if it has one. */
  readonly b: Step | null;
  /** How the states differ after it, in up to 100 places. */
  readonly state: readonly Difference[] | null;
}

/** How two games differ. */
export interface DiffReport extends Alignment {
  /** Whether nothing differs, and both games were followed to their ends. */
  readonly same: boolean;
  /** The first difference. Null if there is none, which is not `same` if both games get stuck alike. */
  readonly first: FirstDifference | null;
  /** Whether the outcomes differ, scores included. False if neither game has one, and null if an event log does not tell. */
  readonly outcomeChanged: boolean | null;
  /** How the setups differ, in up to 100 places. Null for an event log. */
  readonly setup: readonly Difference[] | null;
  /** What was to be ignored, but was in none of the steps compared. It may be misspelt. */
  readonly neverIgnored: readonly string[];
  /** The parts of the state that were left out: only one version has them, or the setups make them differ from the start. */
  readonly notCompared: readonly string[];
  /** How each game ends. */
  readonly ends: {
    /** The first game. */
    readonly a: GameEnd;
    /** The second game, or the variant. */
    readonly b: GameEnd;
  };
}

/** What is compared, and how much is shown. */
export interface CompareOptions {
  /** Events (`TYPE`) and their fields (`TYPE.FIELD`) to leave out. */
  readonly ignore?: readonly string[] | undefined;
  /** The equal steps to show around each difference. Default: 2. */
  readonly context?: number | undefined;
}

/** The equal steps around each difference, unless told otherwise. */
export const DEFAULT_CONTEXT = 2;

/** How many differences of two setups or states are listed. */
export const MOST_DIFFERENCES = 100;

function listed(all: Iterable<Difference>): Difference[] {
  const some = [];
  for (const difference of all) {
    some.push(difference);
    if (some.length === MOST_DIFFERENCES) break;
  }
  return some;
}

/** Reads a side's steps without what is ignored, or what either side lacks. */
function readerOf(
  side: Side,
  ignore: readonly string[],
  lacks: readonly StepField[],
  met: Set<string>,
): (events?: number) => Step | undefined {
  if (ignore.length === 0 && lacks.length === 0) return () => side.next();
  const isIgnored = (name: string): boolean => {
    if (!ignore.includes(name)) return false;
    met.add(name);
    return true;
  };
  const counts = ({ type }: EventAtStep['event']): boolean => !isIgnored(type);
  const without = (event: EventAtStep['event']): EventAtStep['event'] =>
    Object.fromEntries(
      Object.entries(event).filter(([field]) => !isIgnored(`${event.type}.${field}`)),
    ) as EventAtStep['event'];
  return (events) => {
    const step = side.next(events, counts);
    if (!step) return undefined;
    const kept: JsonObject = { ...step, events: step.events.filter(counts).map(without) };
    for (const part of lacks) kept[part] = part === 'draws' ? [] : undefined;
    return kept as unknown as Step;
  };
}

function causeOf(
  sides: readonly [Side, Side],
  steps: readonly (Step | undefined)[],
  setupsDiffer: boolean | null,
): FirstDifference['cause'] {
  const [a, b] = sides.map((side, index) => steps[index] ?? side.refused());
  const stuck = sides.some((side, index) => !steps[index] && side.ending().message !== undefined);
  if ((!steps[0] || !steps[1]) && !stuck) return 'length';
  if (a && b && (!sameJson(a.decision, b.decision) || (a.seat ?? b.seat) !== (b.seat ?? a.seat))) return 'decision';
  const sameChance = sides[0].origin && sides[1].origin && sameJson(sides[0].origin.chance, sides[1].origin.chance);
  if (!sameChance && (steps[0] && steps[1] ? !sameJson(steps[0].draws, steps[1].draws) : setupsDiffer === false))
    return 'chance';
  return setupsDiffer === null ? null : setupsDiffer ? 'setup' : 'rules';
}

function firstEvent(a: Step | undefined, b: Step | undefined): Pick<FirstDifference, 'event' | 'field'> {
  const left = a?.events ?? [];
  const right = b?.events ?? [];
  const index = (left.length > right.length ? left : right).findIndex((_, at) => !sameJson(left[at], right[at]));
  if (index < 0 || !a || !b) return { event: null, field: null };
  const one = left[index];
  const other = right[index];
  if (one && one.type === other?.type) return { event: one.type, field: listed(differences(one, other))[0]!.path };
  return { event: (right.length > left.length ? other : one)!.type, field: null };
}

function* eventsFrom(taken: readonly (Step | undefined)[], read: () => Step | undefined): Generator<EventAtStep> {
  for (const step of taken) if (step) for (const event of step.events) yield { step: step.step, event };
  for (let step = read(); step; step = read()) for (const event of step.events) yield { step: step.step, event };
}

/** Whether this is a key that only one state has. One more item in a list, such as a card in the deck, is none. */
function isOneSided({ path, a, b }: Difference, state: unknown): boolean {
  return (a === undefined || b === undefined) && !Array.isArray(valueAt(state, path.split('.').slice(0, -1)));
}

/** Compares two sides. With `states`, a state that differs is a difference too. Without `aligned`, there are no hunks. */
export function compare(
  a: Side,
  b: Side,
  options: CompareOptions,
  { states = false, aligned = true } = {},
): DiffReport {
  const { ignore = [], context = DEFAULT_CONTEXT } = options;
  const lacks = [...a.lacks, ...b.lacks];
  const met = new Set<string>();
  const readA = readerOf(a, ignore, lacks, met);
  const readB = readerOf(b, ignore, lacks, met);
  const setup = a.origin && b.origin ? listed(differences(a.origin.start.setup, b.origin.start.setup)) : null;

  // A part of the state that only one side has, or that the setup decides, differs from the start and says nothing.
  const atStart = states ? [...differences(a.state(), b.state())] : [];
  const excused = new Set(atStart.filter((one) => setup?.length || isOneSided(one, a.state())).map(({ path }) => path));
  const stateDifferences = (): Difference[] => listed(differences(a.state(), b.state(), [], excused));

  const equal: Step[] = [];
  let steps: (Step | undefined)[] = [];
  let step = 0;
  let first: FirstDifference | null = null;
  for (;;) {
    const stepsDiffer = !sameJson(steps[0], steps[1]);
    if (stepsDiffer || (states && stateDifferences().length > 0)) {
      const cause = stepsDiffer ? causeOf([a, b], steps, setup && setup.length > 0) : 'rules';
      const state =
        setup && steps[0] && steps[1] ? copy<Difference[]>(stateDifferences()) : step === 0 ? stateDifferences() : null;
      first = { step, cause, ...firstEvent(steps[0], steps[1]), a: steps[0] ?? null, b: steps[1] ?? null, state };
      break;
    }
    if (step > 0 && !steps[0]) break;
    if (steps[0]) equal.push(steps[0]);
    if (equal.length > context) equal.shift();
    const leading = a.bare ? readB() : readA();
    const following = (a.bare ? readA : readB)(a.bare && b.bare ? undefined : leading?.events.length);
    steps = a.bare ? [following, leading] : [leading, following];
    step++;
  }

  const alignment =
    first && aligned
      ? align(eventsFrom([...equal, steps[0]], readA), eventsFrom([...equal, steps[1]], readB), context, first.step)
      : { hunks: [], truncated: false };
  for (const side of [a, b]) while (side.next());
  const ends = { a: a.ending(), b: b.ending() };
  const outcomeChanged = lacks.includes('outcome') ? null : !sameJson(ends.a.outcome, ends.b.outcome);
  return {
    same: first === null && ends.a.message === undefined && ends.b.message === undefined,
    first,
    outcomeChanged,
    setup,
    ends,
    ...alignment,
    notCompared: [...excused].slice(0, MOST_DIFFERENCES),
    neverIgnored: ignore.filter((name) => !met.has(name)),
  };
}
