/** Reads an event log, which another program may have written. */
import type { Outcome } from '../../contract/choice.js';
import type { GameEvent } from '../../contract/game.js';
import type { Step } from '../../engine/step.js';
import { isJsonObject, type JsonObject } from '../../json/json.js';
import { findNonJson } from '../../json/limits.js';
import { linesOf } from '../../json/text-lines.js';
import { refuse, refuseInput } from '../../problem/problem-error.js';
import { parseJsonLine, pastLimits } from '../../record/json-lines.js';
import type { Side, StepField } from './compared-game.js';

const PARTS: readonly StepField[] = ['seat', 'decision', 'draws', 'outcome'];

const isEvent = (value: unknown): boolean => isJsonObject(value) && typeof value.type === 'string';

/** Whether a text starts like an event log, with a step or a bare event, and not like a record. */
export function isEventLog(text: string): boolean {
  const [first] = linesOf(text);
  const fields = first ? parseJsonLine(first.text) : '';
  return typeof fields !== 'string' && !('turnlog' in fields) && ('events' in fields || 'type' in fields);
}

function faultOf(fields: JsonObject, step: number, bare: boolean): string | undefined {
  if (findNonJson(fields)) return 'a number on this line is too large.';
  if (bare) return isEvent(fields) ? undefined : 'the first line is an event, so each line must be one, with a "type".';
  if (!Array.isArray(fields.events) || !fields.events.every(isEvent))
    return '"events" must be a list of events, each with a "type".';
  if (fields.step !== undefined && fields.step !== step)
    return `this must be step ${step}: an event log has every step, from 1.`;
  if (fields.draws !== undefined && !Array.isArray(fields.draws)) return '"draws" must be a list.';
  const { outcome = null } = fields;
  return outcome === null || (isJsonObject(outcome) && Array.isArray(outcome.winners))
    ? undefined
    : '"outcome" must be {"winners":[…]}.';
}

/** An event log that has been found sound: one step a line, or one `bare` event a line. What no line has is not compared. */
export interface EventLog extends Pick<Side, 'lacks' | 'bare'> {
  readonly text: string;
}

/** Checks each line of an event log. */
export function parseEventLog(whole: string): EventLog {
  const tooMuch = pastLimits(whole);
  if (tooMuch) refuse(tooMuch);
  const lacks = new Set(PARTS);
  let bare: boolean | undefined;
  let count = 0;
  for (const { line, text } of linesOf(whole)) {
    const fields = parseJsonLine(text);
    if (typeof fields === 'string') refuseInput(fields, { line });
    bare ??= !('events' in fields);
    const fault = faultOf(fields, ++count, bare);
    if (fault) refuseInput(fault, { line });
    if (!bare) for (const part of PARTS) if ((fields[part] ?? null) !== null) lacks.delete(part);
  }

  return { text: whole, lacks: [...lacks], bare };
}

/** An event log, to be read a step at a time. */
export function sideOfEventLog({ text, lacks, bare }: EventLog): Side {
  const lines = linesOf(text);
  const read = (): JsonObject | undefined => {
    const { value } = lines.next();
    return value && (JSON.parse(value.text.trim()) as JsonObject);
  };
  let steps = 0;
  let outcome: Outcome | undefined;

  const nextOfBare: Side['next'] = (wanted, counts = () => true) => {
    const events: GameEvent[] = [];
    while (events.length < (wanted ?? 1)) {
      const event = read() as GameEvent | undefined;
      if (!event) break;
      if (counts(event)) events.push(event);
    }
    return events.length > 0 || wanted === 0 ? { step: ++steps, draws: [], events } : undefined;
  };

  const nextOfSteps: Side['next'] = () => {
    const fields = read() as Partial<Step> | undefined;
    if (!fields) return undefined;
    outcome = fields.outcome ?? undefined;
    const { seat, decision } = fields;
    // Other programs write null where we leave a field out.
    const choice = (seat ?? decision ?? null) === null ? {} : { seat, decision };
    return { step: ++steps, ...choice, draws: fields.draws ?? [], events: fields.events!, outcome };
  };

  return {
    lacks,
    bare,
    next: bare ? nextOfBare : nextOfSteps,
    state: () => undefined,
    refused: () => undefined,
    ending: () => ({ status: outcome ? 'finished' : 'unfinished', steps, outcome: outcome ?? null }),
  };
}

/** The steps of an event log. A bare list of events is cut as the steps of the `other` game are. */
export function stepsOfEventLog(log: EventLog, other: (step: number) => Step | undefined): Step[] {
  const side = sideOfEventLog(log);
  const steps: Step[] = [];
  for (;;) {
    const step = side.next(log.bare ? other(steps.length + 1)?.events.length : undefined);
    if (!step) return steps;
    steps.push(step);
  }
}
