/** Questions and messages in a modal dialog. Any code may ask, and gets the answer as a promise. */
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { ProblemError } from '#core/problem';
import { messageOf } from './errors.js';
import { download } from './files.js';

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

/** Whether the person is being asked something, so that nothing should go on behind it. */
export const isAsking = (): boolean => document.querySelector('dialog[open]') !== null;

async function show(error: unknown): Promise<void> {
  const record = error instanceof ProblemError && error.cause.record;
  const message = (
    <pre class="message" tabIndex={0}>
      {messageOf(error)}
    </pre>
  );
  const form = await ask('That did not work', message, record ? ['OK', 'Save the failed record'] : ['OK']);
  if (record && form && form.get('button') !== 'OK') download('failure.jsonl', record);
}

/** Does something, and shows the message of whatever goes wrong. */
export function attempt(work: () => void | Promise<unknown>): void {
  try {
    void Promise.resolve(work()).catch(show);
  } catch (error) {
    void show(error);
  }
}

function Dialog({ title, body, buttons, answer }: Question): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    dialog.current!.showModal();
    dialog.current!.scrollTop = 0;
  }, []);
  const finish = (form?: FormData): void => {
    dialog.current!.close();
    answer(form);
  };
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    finish(new FormData(event.currentTarget as HTMLFormElement, event.submitter));
  };
  // A form is sent by Enter only from a field or a button, and a text that scrolls has the focus itself.
  const sendOnEnter = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || (event.target as Element).closest('button, input, select, textarea, a, summary'))
      return;
    event.preventDefault();
    event.stopPropagation();
    dialog.current!.querySelector<HTMLElement>('button.primary')!.click();
  };
  return (
    <dialog ref={dialog} aria-labelledby="dialog-title" onCancel={() => finish()} onKeyDown={sendOnEnter}>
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

/** Where the dialogs appear, one at a time. Leaving the page cancels them. */
export function Dialogs(): JSX.Element | null {
  const [waiting, setQueue] = useState<readonly Question[]>([]);
  const [question] = waiting;
  enqueue = (asked) => setQueue((queue) => [...queue, asked]);
  useLayoutEffect(() => {
    function cancelAll(): void {
      setQueue((queue) => queue.filter((one) => !waiting.includes(one)));
      for (const { answer } of waiting) answer(undefined);
    }
    addEventListener('popstate', cancelAll);
    return () => removeEventListener('popstate', cancelAll);
  }, [waiting]);
  if (!question) return null;
  const answer = (form: FormData | undefined): void => {
    setQueue((queue) => queue.filter((other) => other !== question));
    question.answer(form);
  };
  return <Dialog key={question} {...question} answer={answer} />;
}
