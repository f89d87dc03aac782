/** The ways in which the host hands a link to somebody. */
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { renderSVG } from 'uqr';
import { ask } from '../parts/dialogs.js';

const COPIED_MS = 2500;

/** Whether the text is now in the clipboard. Unlike `navigator.clipboard`, this is there on plain http too. */
function copy(text: string): boolean {
  const focused = document.activeElement as HTMLElement | null;
  const field = Object.assign(document.createElement('textarea'), { value: text, readOnly: true, className: 'unseen' });
  document.body.append(field);
  field.select();
  field.setSelectionRange(0, text.length);
  const isCopied = document.execCommand('copy');
  field.remove();
  focused?.focus();
  return isCopied;
}

function showLink(whose: string, link: string): void {
  const source = `data:image/svg+xml,${encodeURIComponent(renderSVG(link, { border: 4, ecc: 'M' }))}`;
  const body = (
    <div class="link">
      <img src={source} alt="The link as a QR code" />
      <code>{link}</code>
    </div>
  );
  void ask(`The link for ${whose}`, body, ['Done']);
}

/** Copy, QR code and Open, for one link. */
export function LinkButtons({ whose, link }: { readonly whose: string; readonly link: string }): JSX.Element {
  const [isCopied, setCopied] = useState(false);
  useEffect(() => {
    const timer = isCopied ? setTimeout(() => setCopied(false), COPIED_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isCopied]);
  return (
    <div class="links">
      <button aria-live="polite" onClick={() => (copy(link) ? setCopied(true) : showLink(whose, link))}>
        {isCopied ? 'Copied' : 'Copy link'}
      </button>
      <button onClick={() => showLink(whose, link)}>QR code</button>
      <a class="button" href={link} target="_blank" rel="noreferrer">
        Open
      </a>
    </div>
  );
}
