import type { ComponentChildren, JSX } from 'preact';
import { attempt } from '../parts/dialogs.js';
import { MenuBar } from '../parts/menu-bar.js';
import type { LobbyProps } from './game-ui.js';

interface Props extends Pick<LobbyProps, 'ui' | 'extras' | 'onCancel'> {
  readonly beginButton: JSX.Element;
  readonly onSubmit: (fields: FormData) => void;
  readonly children: ComponentChildren;
}

/** A lobby that is one form, with these fields. */
export function SetupPage({ ui, extras, onCancel, beginButton, onSubmit, children }: Props): JSX.Element {
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    attempt(() => onSubmit(new FormData(event.currentTarget as HTMLFormElement)));
  }
  return (
    <>
      <MenuBar menus={{ Program: extras.program() }}>{ui.title}</MenuBar>
      <main class="page narrow">
        <form class="panel setup" onSubmit={submit}>
          {children}
          <div class="buttons">
            {beginButton}
            {onCancel && (
              <button type="button" onClick={onCancel}>
                Cancel
              </button>
            )}
          </div>
        </form>
      </main>
    </>
  );
}
