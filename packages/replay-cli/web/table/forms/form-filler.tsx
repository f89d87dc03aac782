import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { blanksOf, checkAnswer, formInWords, withAnswers } from '#core/screen';
import { attempt } from '../../parts/dialogs.js';
import { BlankControl } from './blank-control.js';

interface Props {
  /** It has at least one blank. */
  readonly form: unknown;
  /** If it gives a sentence, that is shown, and the form stays as it is. */
  readonly onFilled: (decision: unknown) => Promise<string | undefined>;
  /** Where Back leads from the first blank, if anywhere. */
  readonly onLeave: (() => void) | undefined;
}

/** Asks for a form's blanks, one at a time. Once it is filled in, it starts afresh. */
export function FormFiller({ form, onFilled, onLeave }: Props): JSX.Element {
  const [answers, setAnswers] = useState<readonly unknown[]>([]);
  const [turn, setTurn] = useState(0);
  const [fault, setFault] = useState<string>();
  const blanks = blanksOf(form);
  const { blank, path } = blanks[answers.length]!;
  const isLast = answers.length === blanks.length - 1;

  // On a phone, a form that the person has opened may begin at the screen's lower edge.
  const place = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (onLeave) place.current!.scrollIntoView({ block: 'nearest' });
  }, [answers.length]);

  function goOnFrom(given: readonly unknown[]): void {
    setAnswers(given);
    setTurn(turn + 1);
    setFault(undefined);
  }

  function answer(given: unknown): void {
    const checked = checkAnswer(blank, given);
    if (checked.fault !== undefined) return setFault(`The answer ${checked.fault}`);
    const all = [...answers, checked.value];
    if (!isLast) return goOnFrom(all);
    attempt(async () => {
      const why = await onFilled(withAnswers(form, all));
      if (why === undefined) goOnFrom([]);
      else setFault(why);
    });
  }

  const back = answers.length > 0 ? () => goOnFrom(answers.slice(0, -1)) : onLeave;
  return (
    <div class="form" ref={place} onKeyDown={({ key }) => key === 'Escape' && back?.()}>
      {path.length > 0 && <p>{formInWords(form, answers)}</p>}
      {blanks.length > 1 && (
        <b>
          Part {answers.length + 1} of {blanks.length}
          {typeof path.at(-1) === 'string' && `: ${path.at(-1)}`}
        </b>
      )}
      <BlankControl key={turn} blank={blank} action={isLast ? 'Done' : 'Next'} onAnswer={answer} />
      {fault && (
        <p class="warning" role="alert">
          {fault}
        </p>
      )}
      {back && <button onClick={back}>Back</button>}
    </div>
  );
}
