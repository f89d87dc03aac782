/** Questions and messages in a modal dialog. Any code may ask, and gets the answer as a promise. */
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { ProblemError } from '#core';
import { explain } from '../../src/terminal/explain-problem.js';

interface Question {
  readonly title: string;
  readonly body?: ComponentChildren;
  /** The first is the one that Enter presses. */
  readonly buttons: readonly string[];
  readonly answer: (form: FormData | undefined) => void;
}

let enqueue: (question: Question) => void = () => {};

/** Gives the dialog's fields, with the button that was pressed as `button`. Nothing, for Cancel or Escape. */
export function ask(
  title: string,
  body: ComponentChildren,
  buttons: readonly string[] = ['OK'],
): Promise<FormData | undefined> {
  return new Promise((answer) => enqueue({ title, body, buttons, answer }));
}

const messageOf = (error: unknown): string =>
  error instanceof ProblemError ? explain(error.cause) : error instanceof Error ? error.message : String(error);

/** Does something, and shows the message of whatever goes wrong. */
export function attempt(work: () => void | Promise<unknown>): void {
  const show = (error: unknown): void => void ask('That did not work', <pre class="message">{messageOf(error)}</pre>);
  try {
    void Promise.resolve(work()).catch(show);
  } catch (error) {
    show(error);
  }
}

function Dialog({ title, body, buttons, answer }: Question): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current!.showModal(), []);
  const finish = (form?: FormData): void => {
    dialog.current!.close();
    answer(form);
  };
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    finish(new FormData(event.currentTarget as HTMLFormElement, event.submitter));
  };
  return (
    <dialog ref={dialog} aria-labelledby="dialog-title" onCancel={() => finish()}>
      <form onSubmit={submit}>
        <h2 id="dialog-title">{title}</h2>
        {body}
        <div class="buttons">
          {buttons.map((label, index) =>
            label === 'Cancel' ? (
              <button key={label} type="button" onClick={() => finish()}>
                Cancel
              </button>
            ) : (
              <button key={label} name="button" value={label} class={index === 0 ? 'primary' : ''}>
                {label}
              </button>
            ),
          )}
        </div>
      </form>
    </dialog>
  );
}

/** Where the dialogs appear, one at a time. */
export function Dialogs(): JSX.Element | null {
  const [[question], setQueue] = useState<readonly Question[]>([]);
  enqueue = (asked) => setQueue((queue) => [...queue, asked]);
  if (!question) return null;
  const answer = (form: FormData | undefined): void => {
    setQueue((queue) => queue.filter((other) => other !== question));
    question.answer(form);
  };
  return <Dialog key={question} {...question} answer={answer} />;
}
