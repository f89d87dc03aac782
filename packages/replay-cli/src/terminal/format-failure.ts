/** How a game in which a law broke is shown, by every command that looks for them. */
import { count } from '#core/games';
import { LAWS } from '#core/problem';
import type { Failure } from '#core/tools';
import { usersFrames } from './exit.js';
import { flagsAsTyped, isModulePath, TURNLOG } from './flags.js';
import { colours, plain, plainLine, shellWord } from './output.js';

/** A failure whose `record` is the file that holds it, or null if that could not be written. */
export type Saved<Found extends Failure> = Omit<Found, 'record' | 'twin'> & {
  readonly record: string | null;
  readonly twin?: string | null;
};

const NOT_REPLAYED: Readonly<Record<string, string>> = {
  [LAWS.deterministic]: 'Chance from outside the game may not show again in the record.',
  [LAWS.saving]: 'A replay never stops to save, so the record may not show this again.',
  [LAWS.legalBots]: 'A replay runs no bot, so the record shows only the game up to the fault.',
};

/** A record, and its rules if they are the user's own, as a command needs them typed. */
const withRules = (record: string, name: string): string =>
  shellWord(record) + flagsAsTyped({ game: isModulePath(name) && name });

/** How to replay a record of the game that was typed as `name`. */
export function replayCommand(record: string, name: string, verb: string): string {
  return `${verb} it with: ${TURNLOG} replay ${withRules(record, name)}`;
}

/** A saved failure, ready to write. `name` is the game as it was typed. */
export function formatFailure(
  { law, steps, message, lastSteps, stack, record, twin, test }: Saved<Failure>,
  name: string,
  howToSee?: string,
): string {
  const lines = [
    message,
    ...usersFrames(stack),
    ...(lastSteps.length > 0 ? ['', ...lastSteps.map((line) => `  ${line}`)] : []),
    '',
    record === null
      ? 'Its record could not be saved. Name another folder with --out.'
      : (howToSee ?? replayCommand(record, name, 'Repeat')),
    ...(record ? [`Test it with: ${test}`] : []),
    ...(twin ? [`Its twin is ${shellWord(twin)}.`] : []),
    ...(twin && record ? [`See both with: ${TURNLOG} web ${withRules(record, name)}`] : []),
    ...(Object.hasOwn(NOT_REPLAYED, law) ? [NOT_REPLAYED[law]] : []),
  ];
  return `${colours.red(colours.bold(`FAILED: ${plainLine(law)}`))} (${count(steps, 'step')})\n${plain(lines.join('\n'))}\n\n`;
}
