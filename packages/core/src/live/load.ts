import type { Game, GameTypes } from '../contract/game.js';
import { assertCall, type KeysOf } from '../contract/validate-call.js';
import { RULES } from '../engine/match.js';
import { withVersions } from '../engine/new-versions.js';
import { linesOf } from '../json/text-lines.js';
import { catchProblem, refuseInput } from '../problem/problem-error.js';
import type { OrProblem } from '../problem/problem.js';
import { digestHeader, digestState, digestStep } from '../record/digest.js';
import { withStateDigest } from '../record/write-record.js';
import { type OpenRecord, openText } from '../replay/open-record.js';
import type { ReadLimits } from '../replay/play-decisions.js';
import { replayChecked } from '../replay/replay-checked.js';
import { type Recording, recordingOf } from './recording.js';
import { afterNewVersion, afterStep, NO_HISTORY } from './undo-history.js';

const OPTIONS: KeysOf<ReadLimits> = { to: true, maxSteps: true };

/** The text with LF line ends, without the `dropped` lines, and with no digest of the state on the `stateless` ones. */
function without(whole: string, dropped: ReadonlySet<number | undefined>, stateless: ReadonlySet<number>): string {
  const kept = [];
  for (const { line, text } of linesOf(whole)) {
    if (!dropped.has(line)) kept.push(stateless.has(line) ? withStateDigest(text, undefined) : text);
  }
  return `${kept.join('\n')}\n`;
}

/** `load`, for a record that is already open. */
export function loadOpened(opened: OpenRecord, text: string, limits: ReadLimits): Recording {
  const { record } = opened;
  const { to = Infinity } = limits;
  // A branch is cut from the record's lines. Undos tie those together, so it then starts its checkpoints afresh.
  const afresh = record.undone.count > 0 && limits.to !== undefined;
  const versions = record.newVersions.filter(({ after }) => after <= to);
  // No undo reaches back past a new version, so all above the last one stays as it is.
  const settled = versions.at(-1)?.line ?? 0;
  const checkpoints = record.checkpoints.filter(({ through, line }) => (afresh ? line < settled : through <= to));
  const digested = checkpoints.at(-1)?.through ?? 0;
  const stateDigested = checkpoints.findLast(({ stateDigest }) => stateDigest !== undefined)?.through;
  let chain = digestHeader(record.header);
  let digests = '';
  let decisionsUsed = 0;
  let history = NO_HISTORY;

  const coming = opened.start[RULES].coming.filter(({ after }) => after <= to);
  const laterVersions = opened.start[RULES].coming.slice(coming.length);
  const start = withVersions(opened.start, coming);
  let match = start;
  let digestedMatch = start;
  for (const transition of replayChecked({ ...opened, start }, { ...limits, laterVersions })) {
    const { step } = transition;
    match = transition.after;
    if (step.seat !== undefined) decisionsUsed++;
    history = step.step === coming.at(-1)?.after ? afterNewVersion(history) : afterStep(history, transition, chain);
    if (!afresh && step.step === record.undone.backTo) history = { ...history, topics: [] };
    const after = digestStep(step, chain);
    if (step.step > digested) digests += after.digest;
    if (step.step === stateDigested) digestedMatch = match;
    chain = after.chain;
  }

  const { step, next } = match;
  const unused = record.decisions.slice(decisionsUsed);
  if (step !== to && unused[0])
    refuseInput('the draws run out before this decision. Add a line {"draws":[…]} above it.', { line: unused[0].line });

  const beforeFailure = (next.kind === 'auto' ? step : to) < (record.end ?? 0);
  const later = [
    ...unused,
    ...record.checkpoints.slice(checkpoints.length),
    ...record.newVersions.slice(versions.length),
  ];
  const undone = afresh ? record.undone.lines.filter((line) => line > settled) : [];
  const cut = [...later.map(({ line }) => line), ...undone, ...(record.torn ? [record.torn] : [])];
  const failure = beforeFailure ? record.failed?.line : undefined;
  // Without the failure's line, the states from before its mend would be compared again.
  const stateless = new Set(failure ? checkpoints.map(({ line }) => line) : []);
  const draft = {
    text: without(text, new Set([...cut, failure]), stateless),
    chain,
    digests,
    closed: later.length === 0 && !failure && !afresh && record.end !== undefined,
    lacksLineEnd: !/[\r\n]/.test(text.at(-1)!),
    seated: record.seated,
    cutShort: cut.length > 0,
    lastState:
      stateDigested === undefined
        ? undefined
        : { step: stateDigested, length: digestState(digestedMatch.state).length },
  };
  const { count: undos, upTo: undoneUpTo } = record.undone;
  return recordingOf(match, draft, afresh ? history : { ...history, undos, undoneUpTo });
}

/**
 * Opens a record to go on with it: at its end, or at step `to`. A record whose steps or states are no longer as
 * recorded is refused. A last line that was cut off is left out.
 */
export function load<T extends GameTypes>(game: Game<T>, text: string, limits?: ReadLimits): OrProblem<Recording<T>>;
export function load(game: Game, text: string, limits: ReadLimits = {}): OrProblem<Recording> {
  return catchProblem(() => {
    assertCall(game, limits, OPTIONS);
    return loadOpened(openText(game, text), text, limits);
  });
}
