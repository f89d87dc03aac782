/** The menu of all that a person may do, and the way from it to an action. */
import { isLeft } from 'fp-ts/lib/Either.js';
import { formInWords, type LabelledOption, labelledOptions, seatsAsked, sentenceAgainstSeen } from '#core/screen';
import { formatSeen } from '../../terminal/format-story.js';
import { print, write } from '../../terminal/output.js';
import { type MenuEntry, pickLabel } from '../../terminal/pick-label.js';
import { typeLine } from '../../terminal/type-line.js';
import { BACK, fillForm } from './fill-form.js';
import {
  type Action,
  firstAsked,
  haveOwnViews,
  isUndo,
  parseAction,
  type People,
  peopleWhoMayMove,
  questionFor,
  seenBy,
  UNDO,
  undoerOf,
  whyNoUndo,
} from './people.js';

/** The person who is to have the keyboard next. */
interface HandTo {
  readonly handTo: number;
}

/** An action as it is, a form to fill in, the person who takes the keyboard, why a move is forbidden, or an undo that may yet be refused. */
type Picked =
  { readonly action: Action } | { readonly form: unknown } | HandTo | { readonly why: string } | typeof UNDO;

function optionEntry({ seat, label, decision, form, optional }: LabelledOption): MenuEntry<Picked> {
  const hint = optional ? 'optional' : undefined;
  if (form === undefined) return { label, hint, value: { action: { seat, decision } } };
  return { label: formInWords(form), hint, value: { form } };
}

/** Another person's options may be secret, so the entry names only the person. */
function handOverEntries(people: People, seat: number): MenuEntry<Picked>[] {
  const { seats, next } = people.position;
  const ifNotAsked = haveOwnViews(people) ? undefined : 'may move out of turn';
  return peopleWhoMayMove(people)
    .filter((other) => other !== seat)
    .map((other) => ({
      label: `${seats[other]!.name}: …`,
      hint: seatsAsked(next).includes(other) ? 'is asked too' : ifNotAsked,
      value: { handTo: other },
    }));
}

function undoEntries(people: People, options: readonly LabelledOption[]): MenuEntry<Picked>[] {
  const undoer = undoerOf(people);
  if (undoer === undefined) return [];
  const label = options.some((option) => isUndo(option.label)) ? 'take back' : UNDO;
  return [{ label, hint: `${people.position.seats[undoer]!.name}'s last decision`, value: UNDO }];
}

/** What a text means that is no entry: a decision's JSON, `Bob: resign`, or an undo that is not on offer. */
function unlisted(people: People, seat: number, typed: string): Picked | undefined {
  const parsed = parseAction(people, seat === firstAsked(people) ? typed : `${seat}: ${typed}`);
  if (isLeft(parsed)) return isUndo(typed) ? UNDO : undefined;
  const action = parsed.right;
  if ('undo' in action) return UNDO;
  const why = sentenceAgainstSeen(people.game, seenBy(people, action.seat), action.decision);
  return why === undefined ? { action } : { why };
}

/** The form, if it is all that the game waits for from this seat. */
function loneForm(options: readonly LabelledOption[]): Picked | undefined {
  const [only, ...others] = options.filter(({ optional }) => !optional);
  return only?.form !== undefined && others.length === 0 ? { form: only.form } : undefined;
}

/** Waits for Enter, and says whether it came. */
export async function waitForEnter(request: string): Promise<boolean> {
  return (await typeLine(request, 'Ctrl-C saves and leaves')) !== undefined;
}

/** Shows a person the game and asks, until they act or give up the keyboard. Gives nothing if they leave. */
export async function askByMenu(people: People, seat: number): Promise<Action | HandTo | undefined> {
  const { game, position } = people;
  const seen = seenBy(people, seat);
  await write(`${formatSeen(game, seen)}\n`);
  const question = questionFor(people, seat);
  const options = labelledOptions(game, position, seat);
  const moves = [...options.map(optionEntry), ...handOverEntries(people, seat)];
  const entries = [...moves, ...undoEntries(people, options)];
  const undo = undoerOf(people);
  const waysOut = [...(moves.length > 1 ? [BACK] : []), ...(undo === undefined ? [] : [UNDO])];

  async function follow(given: Picked | undefined): Promise<Action | HandTo | undefined> {
    const picked = given ?? (await pickLabel(question, entries, (typed) => unlisted(people, seat, typed)));
    if (picked === undefined) return undefined;
    if (picked === UNDO) {
      if (undo !== undefined) return { undo };
      await print(await whyNoUndo(people));
      return follow(loneForm(options));
    }
    if ('action' in picked) return picked.action;
    if ('why' in picked) return print(picked.why).then(() => follow(undefined));
    if ('handTo' in picked) return picked;
    const filled = await fillForm(picked.form, question, waysOut, (decision) =>
      sentenceAgainstSeen(game, seen, decision),
    );
    if (typeof filled === 'string') return follow(filled === UNDO ? UNDO : undefined);
    return filled && { seat, decision: filled.value };
  }
  return follow(loneForm(options));
}
