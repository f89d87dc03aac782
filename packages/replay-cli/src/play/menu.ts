/** The menu of all that a person may do, and the way from it to an action. */
import { isRight } from 'fp-ts/lib/Either.js';
import {
  type LabelledOption,
  labelledOptions,
  seatsAsked,
  seatToMove,
  sentenceAgainst,
  sentenceIn,
} from '#core/engine';
import { formatProblem } from '#core/problem';
import { formatMatch } from '../terminal/format-story.js';
import { print, write } from '../terminal/output.js';
import { type MenuEntry, pickLabel } from '../terminal/pick-label.js';
import { BACK, fillForm } from './fill-form.js';
import { type Action, isUndo, parseAction, peopleWhoMayMove, questionFor, type Table, UNDO, undoAt } from './table.js';

/** An action as it is, a form to fill in, the person who takes the keyboard, why a move is forbidden, or an undo that may yet be refused. */
type Picked =
  | { readonly action: Action }
  | { readonly form: unknown }
  | { readonly handTo: number }
  | { readonly why: string }
  | typeof UNDO;

function optionEntry({ seat, label, decision, form, optional }: LabelledOption): MenuEntry<Picked> {
  const value = form === undefined ? { action: { seat, decision } } : { form };
  return { label, hint: optional ? 'optional' : undefined, value };
}

/** Another person's options may be secret, so the entry names only the person. */
function handOverEntries(table: Table, seat: number): MenuEntry<Picked>[] {
  const { seats, next } = table.recording.match;
  return peopleWhoMayMove(table)
    .filter((other) => other !== seat)
    .map((other) => ({
      label: `${seats[other]!.name}: …`,
      hint: seatsAsked(next).includes(other) ? 'is asked too' : 'may move out of turn',
      value: { handTo: other },
    }));
}

function undoEntries(table: Table, options: readonly LabelledOption[]): MenuEntry<Picked>[] {
  const undo = undoAt(table);
  if (!isRight(undo)) return [];
  const label = options.some((option) => isUndo(option.label)) ? 'take back' : UNDO;
  return [{ label, hint: `${table.recording.match.seats[undo.right.undo]!.name}'s last decision`, value: UNDO }];
}

/** What a text means that is no entry: a decision's JSON, `Bob: resign`, or an undo that is not on offer. */
function unlisted(table: Table, seat: number, typed: string): Picked | undefined {
  const isFirst = seat === seatToMove(table.recording.match.next);
  const action = parseAction(table, isFirst ? typed : `${seat}: ${typed}`);
  if (isRight(action)) return { action: action.right };
  const why = sentenceIn(action.left);
  if (why !== undefined) return { why };
  return isUndo(typed) ? UNDO : undefined;
}

/** The form, if it is all that the game waits for from this seat. */
function loneForm(options: readonly LabelledOption[]): Picked | undefined {
  const [only, ...others] = options.filter(({ optional }) => !optional);
  return only?.form !== undefined && others.length === 0 ? { form: only.form } : undefined;
}

/** Shows a person the game and asks, until there is an action. Gives nothing if they leave. */
export async function askByMenu(
  table: Table,
  seat: number = seatToMove(table.recording.match.next)!,
): Promise<Action | undefined> {
  const { game, match } = table.recording;
  await write(`${formatMatch(match, seat)}\n`);
  const question = questionFor(match, seat);
  const options = labelledOptions(game, match, seat);
  const moves = [...options.map(optionEntry), ...handOverEntries(table, seat)];
  const entries = [...moves, ...undoEntries(table, options)];
  const undo = undoAt(table);
  const waysOut = [...(moves.length > 1 ? [BACK] : []), ...(isRight(undo) ? [UNDO] : [])];

  async function follow(given: Picked | undefined): Promise<Action | undefined> {
    const picked = given ?? (await pickLabel(question, entries, (typed) => unlisted(table, seat, typed)));
    if (picked === undefined) return undefined;
    if (picked === UNDO) {
      if (isRight(undo)) return undo.right;
      await print(formatProblem(undo.left));
      return follow(loneForm(options));
    }
    if ('action' in picked) return picked.action;
    if ('why' in picked) return print(picked.why).then(() => follow(undefined));
    if ('handTo' in picked) return askByMenu(table, picked.handTo);
    const filled = await fillForm(picked.form, question, waysOut, (decision) =>
      sentenceAgainst(match, { seat, decision }),
    );
    if (typeof filled === 'string') return follow(filled === UNDO ? UNDO : undefined);
    return filled && { seat, decision: filled.value };
  }
  return follow(loneForm(options));
}
