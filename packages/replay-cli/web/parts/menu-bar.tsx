import type { ComponentChildren, JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { attempt } from './dialogs.js';
import { START } from './pages.js';

/** One line of a menu. With no `act` it is disabled, and with `checked` it is a checkbox. */
export interface Item {
  readonly label: string;
  readonly keys?: string;
  readonly checked?: boolean;
  readonly act: (() => void | Promise<unknown>) | undefined | false;
}

const keepFocus = (event: MouseEvent): void => event.preventDefault();

function Menu({ title, items }: { readonly title: string; readonly items: readonly Item[] }): JSX.Element {
  const [open, setOpen] = useState(false);
  const byKey = useRef(false);
  function onKeyDown(event: KeyboardEvent): void {
    if (!open) return;
    event.stopPropagation();
    const buttons = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>('button:enabled')];
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (by) event.preventDefault();
    if (by) buttons.at((buttons.indexOf(event.target as HTMLElement) + by) % buttons.length)!.focus();
    if (event.key !== 'Escape') return;
    setOpen(false);
    // Only someone who came by the keys goes back to the menu's title. For anyone else, space would now open it again.
    if (byKey.current) buttons[0]!.focus();
    else (event.target as HTMLElement).blur();
  }
  function close(event: MouseEvent): void {
    event.preventDefault();
    setOpen(false);
  }
  const choose = ({ act }: Item): void => {
    setOpen(false);
    if (act) attempt(act);
  };
  return (
    <div
      class="menu"
      onKeyDown={onKeyDown}
      onFocusOut={(event) => event.currentTarget.contains(event.relatedTarget as Node) || setOpen(false)}
    >
      <button
        aria-haspopup="menu"
        aria-expanded={open}
        onClick={(event) => {
          byKey.current = event.detail === 0;
          if (open && !byKey.current) event.currentTarget.blur();
          else event.currentTarget.focus();
          setOpen(!open);
        }}
      >
        {title}
      </button>
      {open && <div class="beside-menu" onMouseDown={keepFocus} onClick={close} onContextMenu={close} />}
      {open && (
        <div role="menu" aria-label={title} onMouseDown={keepFocus}>
          {items.map((item) => (
            <button
              key={item.label}
              role={item.checked === undefined ? 'menuitem' : 'menuitemcheckbox'}
              aria-checked={item.checked}
              disabled={!item.act}
              onClick={() => choose(item)}
            >
              <span aria-hidden="true" class="tick">
                {item.checked ? '✓' : ''}
              </span>
              {item.label}
              {item.keys && <kbd aria-hidden="true">{item.keys}</kbd>}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}

/** The bar at the top of every page but the first. */
export function MenuBar({
  menus = {},
  children,
}: {
  readonly menus?: Readonly<Record<string, readonly Item[] | undefined>>;
  readonly children?: ComponentChildren;
}): JSX.Element {
  return (
    <header class="bar">
      <a href={`#${START}`} class="brand">
        turnlog
      </a>
      <nav>
        {Object.entries(menus).map(([title, items]) => items && <Menu key={title} title={title} items={items} />)}
      </nav>
      <h1>{children}</h1>
    </header>
  );
}
