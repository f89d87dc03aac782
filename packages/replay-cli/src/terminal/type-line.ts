import { text } from '@clack/prompts';
import { leavable } from './leavable.js';
import { plain, plainLine } from './output.js';

/** Asks for a line of text, with a hint in its place until it is typed. Gives nothing if the person leaves. */
export function typeLine(question: string, hint: string, initialValue: string = ''): Promise<string | undefined> {
  return leavable<string>((signal) =>
    text({ message: plain(question), placeholder: plainLine(hint), initialValue, withGuide: false, signal }),
  );
}
