import { closestMatch } from 'leven';
import { canonical } from '../json/canonical.js';
import { placed, type Problem } from './problem.js';

const MOST_PROBLEMS = 100;
const MOST_LISTED = 12;
const LONGEST_QUOTE = 60;

const LATE_MOVES =
  'A late move is taken only if its seat has not moved since, and all along had a choice that allows it, with one "topic".';

/** Says where, what, and what to do: one line for each problem. */
export function formatProblem(problem: Problem): string {
  const where = [problem.file, problem.line, problem.column].filter((part) => part !== undefined);
  if (problem.kind === 'several' || where.length === 0) return sentence(problem);
  return `${problem.file === undefined ? 'line ' : ''}${where.join(':')}: ${sentence(problem)}`;
}

/** What is wrong, without where: for use inside another sentence. */
export const formatCause = (problem: Problem): string => sentence(problem, '');

/** Why a law is broken, without its name or the step. */
export const causeOfFailure = (problem: Problem): string =>
  problem.kind === 'brokeLaw' ? problem.cause : formatCause(problem);

/** Words the problems that go into a report. The command brings its own, which adds advice about its flags. */
export type Wording = (problem: Problem) => string;

/** The wording for problems that are met in this file. */
export function wordingIn(file: string | undefined, word: Wording = formatProblem): Wording {
  return (problem) => word(placed(problem, { file }));
}

/** A value as it appears in a message: as JSON, cut short if it is long. */
export function quote(value: unknown): string {
  const text = value === undefined ? 'nothing' : canonical(value);
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}

/** The candidate that `name` is most likely a misspelling of, in any letter case. */
export function nearest(name: string, candidates: readonly string[]): string | undefined {
  const lower = candidates.map((candidate) => candidate.toLowerCase());
  const maxDistance = Math.min(4, Math.ceil(name.length / 2));
  const match = closestMatch(name.slice(0, LONGEST_QUOTE).toLowerCase(), lower, { maxDistance });
  return match === undefined ? undefined : candidates[lower.indexOf(match)];
}

/** The first few items, with commas between them. */
export function list(items: readonly (string | number)[]): string {
  const more = items.length > MOST_LISTED ? ` and ${items.length - MOST_LISTED} more` : '';
  return items.length === 0 ? 'none' : items.slice(0, MOST_LISTED).join(', ') + more;
}

function sentence(problem: Problem, step: string = problem.step === undefined ? '' : `step ${problem.step}: `): string {
  switch (problem.kind) {
    case 'several': {
      const more = problem.problems.length - MOST_PROBLEMS;
      const lines = problem.problems.slice(0, MOST_PROBLEMS).map(formatProblem);
      return [...lines, ...(more > 0 ? [`…and ${more} more.`] : [])].join('\n');
    }
    case 'badInput':
      return `${step}${problem.cause}`;
    case 'badSetup':
      return `${['setup', ...problem.path].join('.')}: ${problem.cause}`;
    case 'unknownName': {
      const near = nearest(problem.name, problem.known);
      const mend = near === undefined ? `Known: ${list(problem.known)}.` : `Did you mean ${near}?`;
      return `unknown ${problem.what} ${quote(problem.name)}. ${mend}${problem.hint ? ` ${problem.hint}` : ''}`;
    }
    case 'newerFormat':
      return `this record has format ${problem.format}, which only a newer turnlog reads. Upgrade turnlog.`;
    case 'unknownVersion':
      return `this record needs version ${problem.version} of ${problem.game}, and the rules here have ${list(problem.known)}. Older rules belong in the game's "previous".`;
    case 'gameOver':
      return `${step}the game is already over.`;
    case 'moveNeeded':
      return `${step}seat ${problem.asked} is asked, so this step needs a move.`;
    case 'nobodyAsked':
      return `${step}nobody is asked: this step is automatic.`;
    case 'wrongSeat': {
      const { seat, asked, waitingFor = [asked], answered } = problem;
      const who = waitingFor.length > 1 ? `seats ${list(waitingFor)} are` : `seat ${asked} is`;
      return answered
        ? `${step}seat ${seat} has answered already. Now ${who} asked.`
        : `${step}${who} asked, not seat ${seat}.`;
    }
    case 'undone':
      return `${step}the move is meant for a position that has been undone since.`;
    case 'cannotUndo':
      return `seat ${problem.seat} cannot undo: ${problem.cause}`;
    case 'wrongStep': {
      const { meantFor, undo, line } = problem;
      const isLate = !undo && line === undefined && meantFor < (problem.step ?? 0);
      return `${step}the ${undo ? 'undo' : 'move'} is meant for step ${meantFor}.${isLate ? ` ${LATE_MOVES}` : ''}`;
    }
    case 'illegal': {
      const { decision, forms = [], blank = [], cause } = problem;
      // A cause with no blank is the game's own sentence.
      if (cause && !problem.blank) return `${step}${quote(decision)} is not legal: ${cause}`;
      const why = cause ? `: ${blank.length > 0 ? quote(blank.join('.')) : 'it'} ${cause}` : '.';
      // The cause has told all of a form that is the only option.
      const options =
        cause && problem.legal.length + forms.length === 1
          ? ''
          : ` Legal: ${list([...forms, ...problem.legal.map(quote)])}.`;
      return `${step}${quote(decision)} is not legal${why}${options}`;
    }
    case 'noneAllowed':
      return `${step}sampling found no decision for seat ${problem.seat} that "whyNot" allows. Whether there is one is not known.`;
    case 'outOfDraws':
      return `${step}the draws ran out. The next must be from ${problem.min} to ${problem.max}.`;
    case 'drawOutOfRange':
      return `${step}draw number ${problem.index + 1} is ${problem.value}, but the rules ask for ${problem.min} to ${problem.max}.`;
    case 'gameFailed':
      return 'the game has failed. Only its host is told how, since that could give a secret away.';
    case 'notStored':
      return `the game could not be stored, and stays where it was.${problem.error instanceof Error ? ` ${problem.error.message}` : ''}`;
    case 'tooManySteps':
      return `the game goes on by itself for more than ${problem.maxSteps} steps past the record.`;
    case 'threw':
      return `${step}a rule threw ${String(problem.error)}`;
    case 'brokeLaw':
      return `${step}"${problem.law}" is broken: ${problem.cause}`;
    case 'stateChanged':
      return `${step}the events are as recorded, but the state is not. Either it has been reshaped, or "evolve" or "initial" now does something else. If you meant that, "migrate" writes new digests of the state.`;
    case 'diverged':
      if (problem.because) {
        return `step ${problem.step} differs from the recording: ${sentence(problem.because, '')}`;
      }
      return problem.step === 0
        ? 'step 0 differs from the recording: the header has changed, though no step has.'
        : `step ${problem.step} differs from the recording.`;
  }
}
