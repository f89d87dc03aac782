/** Asks a person for the blanks of a form, one at a time. */
import type { Blank } from '#core/contract';
import { blanksOf, checkAnswer, describeBlank, labelOfItem, parseAnswer, withAnswers } from '#core/screen';
import { plainLine, print } from '../../terminal/output.js';
import { pickLabel } from '../../terminal/pick-label.js';
import { typeLine } from '../../terminal/type-line.js';
import { formatItems, type ListBlank, parseItems } from './numbered-items.js';
import { isUndo, UNDO } from './people.js';

/** The word that leads from a form to the menu. An item with this label comes first. */
export const BACK = 'back';

type WayOut = typeof BACK | typeof UNDO;

/** A blank's value, and the text that gave it. */
interface Answer {
  readonly value: unknown;
  readonly typed?: string;
}

/** An answer, a word that was typed in its place, or nothing if the person leaves. */
type Filled = Answer | WayOut | undefined;

function wayOut(typed: string): WayOut | undefined {
  if (isUndo(typed)) return UNDO;
  return typed.trim().toLowerCase() === BACK ? BACK : undefined;
}

function describeList({ $blank, min, max }: ListBlank): string {
  const size = min >= max ? min : `${min} to ${max}`;
  return `${size} of these${$blank === 'ordered' ? ' in order' : ''}, by label or number${min === 0 ? '; Enter for none' : ''}`;
}

function pickItem(
  items: readonly unknown[],
  question: string,
  waysOut: readonly string[],
  last?: Answer,
): Promise<Filled> {
  const entries = items.map((value) => ({ label: labelOfItem(value), value: { value } as Filled }));
  const free = waysOut.filter((word) => !items.includes(word));
  return pickLabel(
    question,
    [...entries, ...free.map((label) => ({ label, value: wayOut(label) }))],
    wayOut,
    last && items.indexOf(last.value),
  );
}

async function askBlank(blank: Blank, question: string, waysOut: readonly string[], last?: Answer): Promise<Filled> {
  if (blank.$blank === 'oneOf') return pickItem(blank.items, question, waysOut, last);
  const isRange = blank.$blank === 'range';
  const items = isRange ? [] : formatItems(blank, process.stdout.columns || 80);
  const hint = [isRange ? describeBlank(blank) : describeList(blank), ...waysOut].join('; or ');
  for (;;) {
    const typed = await typeLine([question, ...items].map(plainLine).join('\n'), hint, last?.typed);
    if (typed === undefined) return undefined;
    const checked = checkAnswer(blank, isRange ? parseAnswer(blank, typed) : parseItems(blank, typed));
    if (checked.fault === undefined) return { value: checked.value, typed };
    if (wayOut(typed)) return wayOut(typed);
    await print(`The answer ${checked.fault}`);
  }
}

/**
 * Gives the decision as its `value`. `waysOut` are the words that are worth offering in place of an answer. While `whyNot`
 * has a sentence, the form is asked again with its answers filled in.
 */
export async function fillForm(
  form: unknown,
  question: string,
  waysOut: readonly string[],
  whyNot: (decision: unknown) => string | undefined,
): Promise<Filled> {
  const blanks = blanksOf(form);
  const answers: Answer[] = [];
  for (;;) {
    for (const [at, { blank, path }] of blanks.entries()) {
      const answer = await askBlank(
        blank,
        path.length > 0 ? `${question} (${path.join('.')})` : question,
        waysOut,
        answers[at],
      );
      if (typeof answer !== 'object') return answer;
      answers[at] = answer;
    }
    const value = withAnswers(
      form,
      answers.map((answer) => answer.value),
    );
    const why = whyNot(value);
    if (why === undefined) return { value };
    await print(why);
    if (blanks.length === 0) return BACK;
  }
}
