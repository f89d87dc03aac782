/** What can be done with a whole form, blank by blank. */
import type { Blank } from '../contract/forms.js';
import { canonical } from '../json/canonical.js';
import { isJsonObject, sameJson } from '../json/json.js';
import { type Path, valueAt } from '../json/paths.js';
import { checkAnswer, describeBlank, everyAnswer, hasAnswer, isBlank, simplerAnswers } from './blanks.js';

/** The form with each blank replaced by what `answer` gives for it. */
export function fillIn(form: unknown, answer: (blank: Blank, path: Path) => unknown, path: Path = []): unknown {
  if (isBlank(form)) return answer(form, path);
  if (Array.isArray(form)) return form.map((part, index) => fillIn(part, answer, [...path, index]));
  if (!isJsonObject(form)) return form;
  return Object.fromEntries(Object.entries(form).map(([key, part]) => [key, fillIn(part, answer, [...path, key])]));
}

/** The blanks of a form, in the order in which `fillIn` meets them. */
export function blanksOf(form: unknown): { blank: Blank; path: Path }[] {
  const blanks: { blank: Blank; path: Path }[] = [];
  fillIn(form, (blank, path) => blanks.push({ blank, path }));
  return blanks;
}

/** Whether any decision fits. It throws if a blank makes no sense. */
export function canBeFilled(form: unknown): boolean {
  if (isBlank(form)) return hasAnswer(form);
  return typeof form !== 'object' || form === null || Object.values(form).every(canBeFilled);
}

/** Whether a decision is this form with something in each blank, right or wrong. */
export function hasShapeOf(form: unknown, decision: unknown): boolean {
  return sameJson(
    fillIn(form, (_blank, path) => valueAt(decision, path)),
    decision,
  );
}

/** A decision that has the form's shape, in its one fixed form; or the first blank that is wrong, and why. */
export function checkForm(
  form: unknown,
  given: unknown,
): { decision: unknown; wrong: { blank: Path; cause: string } | undefined } {
  let wrong: { blank: Path; cause: string } | undefined;
  const decision = fillIn(form, (blank, path) => {
    const checked = checkAnswer(blank, valueAt(given, path));
    if (checked.fault === undefined) return checked.value;
    wrong ??= { blank: path, cause: checked.fault };
    return wrong;
  });
  return { decision, wrong };
}

/** The form with these answers in its blanks, in their order. */
export function withAnswers(form: unknown, answers: readonly unknown[]): unknown {
  let used = 0;
  return fillIn(form, () => answers[used++]);
}

/** Every decision that fits, each made only when it is asked for. */
export function* everyFill(form: unknown, blanks = blanksOf(form), answers: readonly unknown[] = []): Generator {
  if (answers.length === blanks.length) yield withAnswers(form, answers);
  else
    for (const answer of everyAnswer(blanks[answers.length]!.blank))
      yield* everyFill(form, blanks, [...answers, answer]);
}

/** Decisions that are simpler than this one in one blank. */
export function* simplerFills(form: unknown, decision: unknown): Generator {
  const blanks = blanksOf(form);
  const answers = blanks.map(({ path }) => valueAt(decision, path));
  for (const [index, { blank }] of blanks.entries())
    for (const simpler of simplerAnswers(blank, answers[index])) yield withAnswers(form, answers.with(index, simpler));
}

/** A form as the JSON to type, with what `word` says of each blank in angle brackets. */
export function describeForm(form: unknown, word: (blank: Blank) => string = describeBlank): string {
  if (isBlank(form)) return `<${word(form)}>`;
  if (Array.isArray(form)) return `[${form.map((part) => describeForm(part, word)).join(',')}]`;
  if (!isJsonObject(form)) return canonical(form);
  return `{${Object.entries(form)
    .map(([key, part]) => `${canonical(key)}:${describeForm(part, word)}`)
    .join(',')}}`;
}
