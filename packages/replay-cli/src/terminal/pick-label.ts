import { autocomplete, isCancel } from '@clack/prompts';
import { plainLine } from './output.js';

/** Asks for one of the labels, by the arrows or by typing. Gives its index, or nothing if the person leaves. */
export async function pickLabel(question: string, labels: readonly string[]): Promise<number | undefined> {
  const options = labels.map((label, value) => ({ value, label: plainLine(label) }));
  const leave = new AbortController();
  const leaveOnCtrlD = (data: Buffer): void => {
    if (data.includes(4)) leave.abort();
  };
  process.stdin.on('data', leaveOnCtrlD);
  try {
    const picked = await autocomplete({
      message: plainLine(question),
      placeholder: 'type or pick; Ctrl-C saves and leaves',
      options,
      maxItems: 8,
      withGuide: false,
      signal: leave.signal,
      // A label typed in full stands alone, so that Enter takes "1" and not "10".
      filter(typed, { label = '' }) {
        const wanted = typed.trim().toLowerCase();
        if (labels.includes(typed.trim())) return label === typed.trim();
        return label
          .toLowerCase()
          .split(' ')
          .some((_, index, words) => words.slice(index).join(' ').startsWith(wanted));
      },
      validate: (value) => (value === undefined ? 'That is none of the legal decisions.' : undefined),
    });
    return isCancel(picked) ? undefined : picked;
  } finally {
    process.stdin.off('data', leaveOnCtrlD).pause();
  }
}
