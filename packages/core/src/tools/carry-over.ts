/** A record's decisions under newer rules, by their `rewrite` and `mend`. `migrate` and `diff` share it. */
import type { Game, Mend, Origin } from '../contract/game.js';
import { choiceOf } from '../engine/choices.js';
import { gameOf } from '../engine/match.js';
import { copy, isJsonObject } from '../json/json.js';
import { findNonJson } from '../json/limits.js';
import { quote } from '../problem/format-problem.js';
import { refuseInput, unlessProblem } from '../problem/problem-error.js';
import { lastVersionOf, type OpenRecord } from '../replay/open-record.js';
import { type DecisionOptions, playDecisions, type Recorded } from '../replay/play-decisions.js';

type Dated = Recorded & { readonly from: number };

/** Each decision with its seat, and with the version that it was made under. */
function datedDecisions(opened: OpenRecord): Dated[] {
  const { record, start } = opened;
  const { decisions } = record;
  const dated: Dated[] = [];
  let from = gameOf(start).version;
  if (record.newVersions.length > 0 || decisions.some(({ seat }) => seat === undefined))
    unlessProblem(() => {
      for (const { step, after } of playDecisions(start, record, { to: record.end })) {
        if (step.seat !== undefined) dated.push({ ...decisions[dated.length]!, seat: step.seat, from });
        from = gameOf(after).version;
      }
    });
  return [...dated, ...decisions.slice(dated.length).map((line) => ({ ...line, from }))];
}

function faultOfMoves(moves: unknown): string | undefined {
  if (!Array.isArray(moves)) return `it gave ${moves instanceof Promise ? 'a promise' : quote(moves)}`;
  const at = moves.findIndex(
    (move: unknown) => !isJsonObject(move) || !Number.isSafeInteger(move.seat) || findNonJson({ it: move.decision }),
  );
  return at < 0 ? undefined : `item ${at} is ${quote(moves[at])}`;
}

/** A move keeps its line if it is handed back, or if all are changed one for one. */
function rewritten(rewrite: NonNullable<Game['rewrite']>, lines: readonly Dated[], origin: Origin): Dated[] {
  const given = new Map(lines.map((line) => [{ seat: line.seat!, decision: copy(line.decision) }, line]));
  let moves;
  try {
    moves = rewrite([...given.keys()], origin);
  } catch (error) {
    refuseInput(`"rewrite" threw ${String(error)}`);
  }
  const fault = faultOfMoves(moves);
  if (fault) refuseInput(`"rewrite" must return a list of { seat, decision }, and ${fault}.`);
  const oneForOne = moves.length === lines.length && !moves.some((move) => given.has(move));
  return moves.map((move, at) => {
    const line = (oneForOne ? lines[at] : given.get(move))?.line;
    return { seat: move.seat, decision: move.decision, line, from: origin.from };
  });
}

/** The game's `mend`, guarded: whatever it throws or returns, the record is only stuck. */
function guarded(mend: NonNullable<Game['mend']>, last: number): DecisionOptions['whenUnfit'] {
  return (line, match) => {
    const { state, step, setup } = match;
    const next = { kind: 'choice', ...choiceOf(match.next, line?.seat)! } as const;
    let mended: Mend;
    try {
      mended = mend({
        state,
        next,
        setup,
        recorded: line?.decision,
        recordedSeat: line?.seat,
        from: line?.from ?? last,
      });
    } catch (error) {
      refuseInput(`"mend" threw ${String(error)}`, { step: step + 1 });
    }
    if (
      mended === undefined ||
      mended === 'drop' ||
      (typeof mended === 'object' && mended && ('insert' in mended || 'replace' in mended))
    )
      return mended;
    refuseInput(`"mend" must return { insert }, { replace }, 'drop' or undefined.`, { step: step + 1 });
  };
}

/**
 * How to play a record under these rules. The decisions of each older version are rewritten apart, but for the versions
 * that are `kept`. It throws a `ProblemError` if `rewrite` fails.
 */
export function carryOver(
  opened: OpenRecord,
  { rewrite, mend, version }: Game,
  setup: unknown,
  kept: readonly number[] = [],
): { decisions: readonly Recorded[]; whenUnfit: DecisionOptions['whenUnfit'] } {
  const dated = datedDecisions(opened);
  const decisions = [...new Set(dated.map(({ from }) => from))].flatMap((from) => {
    const lines = dated.filter((line) => line.from === from);
    return rewrite && from !== version && !kept.includes(from) ? rewritten(rewrite, lines, { from, setup }) : lines;
  });
  return { decisions, whenUnfit: mend && guarded(mend, lastVersionOf(opened).game.version) };
}
