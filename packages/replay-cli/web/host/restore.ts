/** From what the browser has stored to a game under today's rules. No move is dropped: a record that does not fit is put aside. */
import { isLeft } from 'fp-ts/lib/Either.js';
import { sameJson } from '#core/json';
import type { Recording } from '#core/live';
import { catchProblem, ProblemError, refuse } from '#core/problem';
import { parseRecord, type Seated } from '#core/record';
import { messageOf } from '../parts/errors.js';
import { pageData } from '../parts/page-data.js';
import type { GameUi } from '../table/game-ui.js';
import { openFile } from '../viewer/open-file.js';
import { loadAt, playAgain, withNewStateDigests } from './recordings.js';
import type { Stored } from './store.js';

/** A stored game, and what the page must say of it. */
export interface Restored {
  readonly recording?: Recording;
  readonly warning?: string | undefined;
  /** The stored record, where the game is no longer just that. */
  readonly original?: string;
  readonly aside: readonly string[];
}

/** One stored record under today's rules, with the decisions of it that are played. */
type Tried = Omit<Restored, 'aside'> & { readonly played: readonly unknown[] };

const STATE_CHANGED =
  "The events of this game are as recorded, but today's rules lead to another state, so the position may differ. Playing on migrates it.";

const decisionsIn = (text: string): unknown[] => parseRecord(text).decisions.map(({ decision }) => decision);

function open(text: string, ui: GameUi, seated: Seated): Tried {
  const opened = openFile({ file: `The stored game of ${ui.game.name}`, text }, [ui]);
  const played = decisionsIn(text);
  const loaded = catchProblem(() => loadAt(opened, undefined, seated));
  if (!isLeft(loaded)) return { recording: loaded.right, played };
  if (loaded.left.kind === 'stateChanged')
    return {
      recording: loadAt(withNewStateDigests(opened), undefined, seated),
      played,
      original: text,
      warning: STATE_CHANGED,
    };
  if (!pageData.built || opened.record.newVersions.length > 0) refuse(loaded.left);
  const { recording, moves, problem } = playAgain(opened, seated);
  const stop = problem ? `\n${messageOf(new ProblemError(problem))}` : '';
  const warning = `The rules have changed, so the game was played again from its decisions, as far as step ${recording.match.step}.${stop}`;
  return { recording, played: played.slice(0, moves), original: text, warning };
}

function tryToOpen(text: string, ui: GameUi, seated: Seated): Tried {
  const tried = catchProblem(() => open(text, ui, seated));
  if (!isLeft(tried)) return tried.right;
  return {
    played: [],
    original: text,
    warning: `${messageOf(new ProblemError(tried.left))} It is kept until you begin another.`,
  };
}

/** Whether all of a record's decisions are the first of these. */
function isWithin(text: string, played: readonly unknown[]): boolean {
  const own = catchProblem(() => decisionsIn(text));
  return !isLeft(own) && sameJson(own.right, played.slice(0, own.right.length));
}

/** Goes on with the record of which today's rules play the most moves. */
export function restore({ text, aside, seated }: Stored, ui: GameUi): Restored {
  const records = [...new Set(text === undefined ? aside : [text, ...aside])];
  const worth = ({ recording, played }: Tried): number => (recording ? played.length : -1);
  const [best] = records.map((one) => tryToOpen(one, ui, seated)).toSorted((one, other) => worth(other) - worth(one));
  if (!best) return { aside: [] };
  return { ...best, aside: records.filter((one) => !best.recording || !isWithin(one, best.played)) };
}
