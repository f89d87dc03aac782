import { autocomplete, type Option } from '@clack/prompts';
import { leavable } from './leavable.js';
import { plainLine } from './output.js';

/** A line of a menu. Its hint is shown while it is selected. */
export interface MenuEntry<Value> {
  readonly label: string;
  readonly hint?: string | undefined;
  readonly value: Value;
}

const PLACEHOLDER = 'type or pick; Ctrl-C saves and leaves';

/** Whether some word of the label starts so. A number must be whole, so that Enter never takes "10" for "1". */
function fits(label: string, typed: string): boolean {
  const wanted = typed.toLowerCase();
  const words = label.toLowerCase().split(' ');
  const cutsNumber = (rest: string): boolean => /^-?\d+$/.test(wanted) && /\d/.test(rest.charAt(wanted.length));
  return words.map((_, at) => words.slice(at).join(' ')).some((rest) => rest.startsWith(wanted) && !cutsNumber(rest));
}

/**
 * Asks for one of the entries, by the arrows or by typing. `unlisted` may give a value for a text that is no label.
 * The entry at `selected` is where the arrows start. Gives nothing if the person leaves.
 */
export async function pickLabel<Value>(
  question: string,
  entries: readonly MenuEntry<Value>[],
  unlisted: (typed: string) => Value | undefined,
  selected?: number,
): Promise<Value | undefined> {
  const listed = entries.map(({ label, hint }, value) => ({
    value,
    label: plainLine(label),
    ...(hint && { hint: plainLine(hint) }),
  }));
  function optionsFor(typed: string): Option<number | string>[] {
    if (typed === '') return listed;
    // A label typed in full stands alone.
    const exact = listed.filter(({ label }) => label === typed);
    if (exact.length > 0) return exact;
    if (unlisted(typed) !== undefined) return [{ value: typed, label: plainLine(typed) }];
    return listed.filter(({ label }) => fits(label, typed));
  }
  const picked = await leavable<number | string>((signal) =>
    autocomplete<number | string>({
      message: plainLine(question),
      placeholder: PLACEHOLDER,
      options() {
        return optionsFor(this.userInput.trim());
      },
      // The options are filtered already. This only keeps Tab from typing the placeholder.
      filter: (typed) => typed !== PLACEHOLDER,
      ...(selected !== undefined && { initialValue: selected }),
      maxItems: 8,
      withGuide: false,
      signal,
      validate: (value) => (value === undefined ? 'That is none of the legal decisions.' : undefined),
    }),
  );
  return typeof picked === 'string' ? unlisted(picked) : entries[picked ?? -1]?.value;
}
