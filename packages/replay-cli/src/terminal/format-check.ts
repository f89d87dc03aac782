/** What `check` prints around its failures. */
import type { Game } from '#core/contract';
import { count, figure } from '#core/games';
import { LAWS } from '#core/problem';
import type { CheckReport, FoundFailure } from '#core/tools/check';
import { flagsAsTyped } from './flags.js';
import { plainLine } from './output.js';

/** Lines of a file, counted from 1. The code that is meant may be only a part of a line. */
export interface CodePlace {
  readonly file: string;
  readonly line: number;
  readonly endLine: number;
}

/** The core's report, with what only the command can see. */
type CommandReport = CheckReport & { readonly neverRun: readonly CodePlace[] };

/** Something that is left untested or unproved: as a sentence, and in a few words for the last line. */
interface Gap {
  readonly text: string;
  readonly brief?: string;
}

/** So many places of one file are listed. */
const PLACES_A_FILE = 20;

/** The first word of a failure, while its game is being shrunk. */
export function formatFound({ law, steps, message }: FoundFailure): string {
  return `Found: ${plainLine(law)} (${count(steps, 'step')} so far)\n${message}\nA shorter game is being looked for. Ctrl-C keeps the shortest so far.\n`;
}

function formatPlaces(places: readonly CodePlace[]): string {
  const lines = [...new Set(places.map(({ file }) => file))].map((file) => {
    const all = places
      .filter((place) => place.file === file)
      .map(({ line, endLine }) => (line === endLine ? line : `${line}-${endLine}`));
    const more = all.length > PLACES_A_FILE ? `, and ${all.length - PLACES_A_FILE} more that --json lists` : '';
    return `  ${plainLine(file)}:${all.slice(0, PLACES_A_FILE).join(', ')}${more}`;
  });
  return ['No run reached some of the code on these lines:', ...lines].join('\n');
}

function gapsIn(report: CommandReport, maxSteps: number): Gap[] {
  const { ok, neverRun, neverEmitted, neverReached, neverHidden, secretsUntested, finished } = report;
  const { runs, noneAllowed = 0 } = report;
  const neverTested = report.neverTested.filter((path) => !neverHidden.includes(path));
  const gaps: (Gap | false | undefined)[] = [
    // A broken law ends its runs, so what lies behind it is not reached.
    ok &&
      neverRun.length > 0 && { text: formatPlaces(neverRun), brief: `${count(neverRun.length, 'place')} never run` },
    neverEmitted.length > 0 && {
      text: `No run emitted: ${neverEmitted.join(', ')}.`,
      brief: `${count(neverEmitted.length, 'event')} never emitted`,
    },
    neverReached.length > 0 && {
      text: `Never reached: ${neverReached.join('; ')}.`,
      brief: `${neverReached.length} "sometimes" never reached`,
    },
    neverHidden.length > 0 && {
      text: `These paths of "secrets.hidden" matched nothing, and may be misspelt: ${neverHidden.join(', ')}.`,
      brief: `${count(neverHidden.length, 'hidden path')} never matched`,
    },
    noneAllowed > 0 && {
      text: `${count(noneAllowed, 'run')} stopped at a form for which sampling found no decision that "whyNot" allows. That may be a dead end.`,
      brief: `${figure(noneAllowed)} stopped by "whyNot"`,
    },
    ok &&
      finished === 0 &&
      noneAllowed < runs && {
        text: `Warning: no run came to the end of the game. Either it cannot end, or it takes more than --max-steps ${maxSteps}.`,
      },
    ok &&
      neverTested.length > 0 && {
        text: `No twin differed at these paths of "secrets.hidden", so a leak of them would go unseen: ${neverTested.join(', ')}.`,
        brief: `${count(neverTested.length, 'hidden path')} never tested`,
      },
    secretsUntested && {
      text: 'Nothing has looked for leaks: the game has a "view" and no "secrets". If it has none, write secrets: { hidden: () => [] }.',
      brief: 'secrets never tested',
    },
  ];
  return gaps.filter((gap) => typeof gap === 'object');
}

/** The gaps, and last the verdict with its extent. A check that has bailed out, or was ended by a rule that hangs, has gaps that mean nothing. */
export function formatVerdict(
  game: Game,
  report: CommandReport,
  {
    interrupted,
    bail,
    maxSteps,
  }: { readonly interrupted: boolean; readonly bail?: boolean; readonly maxSteps: number },
): string[] {
  const { ok, failures, runs, finished, twins, steps, seed } = report;
  const verdict = `${interrupted ? 'stopped early; so far, ' : ''}${ok ? 'every law holds' : `${count(failures.length, 'law')} broken`}`;
  const repeat = flagsAsTyped({ seed }).trim();
  // The steps and events of the run that hung were never counted.
  if (failures.some(({ law }) => law === LAWS.returns))
    return [
      `${game.name}: ${verdict}. The check ended at the call that did not return, so more may be broken (${repeat}).`,
    ];
  if (runs === 0)
    return [`${game.name}: ${ok ? 'stopped before any run was done, so nothing is known' : `${verdict} (${repeat})`}.`];
  const gaps = bail && !ok ? [] : gapsIn(report, maxSteps);
  const extent = [
    `${figure(finished)} finished`,
    ...(game.secrets ? [count(twins, 'twin')] : []),
    ...gaps.flatMap(({ brief }) => brief ?? []),
  ];
  return [
    ...gaps.map(({ text }) => text),
    `${game.name}: ${verdict} in ${count(runs, 'run')} of ${count(steps, 'step')} in all: ${extent.join(', ')} (${repeat}).`,
  ];
}
