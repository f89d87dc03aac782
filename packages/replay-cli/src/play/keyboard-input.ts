/** A person's decisions by single keys, for a game that offers bindings. */
import { isLeft } from 'fp-ts/lib/Either.js';
import { acceptMove, catchProblem, type Game, type Keys, type Match, renderMatch, seatToMove, viewOf } from '#core';
import { colours, plain, plainLine, write } from '../terminal/output.js';
import { paint, Screen } from '../terminal/screen.js';
import type { DecisionInput } from './decision-input.js';

/** The rows under the game's screen that tell what just happened. */
const STORY_ROWS = 5;

/** The screen opens when somebody is first asked. */
export function inputFromKeys(keys: Keys<unknown, unknown>): DecisionInput {
  let screen: Screen | undefined;
  let selected: number | undefined;
  /** What has happened since the last decision. */
  let story = '';

  function frame(
    game: Game,
    match: Match,
    view: unknown,
    note: string | undefined,
  ): (columns: number, rows: number) => string[] {
    return (columns, rows) => {
      const told = story.split('\n').slice(0, -1);
      // A long story takes rows from the board, so that no death goes untold.
      const storyRows = Math.min(Math.max(told.length, STORY_ROWS), rows >> 1);
      const room = rows - storyRows - 1;
      const picture =
        keys.screen?.(view, { selected, columns, rows: room }).map(paint) ??
        plain(renderMatch(game, match) ?? '').split('\n');
      const body = [...picture.slice(0, room), ...told.slice(-storyRows)];
      const footer = note
        ? colours.bold(plainLine(note))
        : colours.dim(plainLine(`${keys.hint}  ? help  q save and leave`));
      return [...body, ...Array<string>(rows - 1 - body.length).fill(''), footer];
    };
  }

  return {
    async hear(text) {
      story += text;
      if (!screen) await write(text);
    },
    async ask(game, match) {
      screen ??= new Screen();
      const seat = seatToMove(match.next)!;
      const view = viewOf(game, match, seat);
      let note: string | undefined;
      for (;;) {
        const key = await screen.ask(frame(game, match, view, note));
        note = undefined;
        if (key === 'q') return undefined;
        if (key === '?') {
          await screen.ask(() => [
            ...plain(keys.help).split('\n'),
            '',
            colours.dim('q saves and leaves the game. Press any key to go back to it.'),
          ]);
          continue;
        }
        const pressed = keys.press(key, view, selected) ?? { say: 'That key does nothing. Press ? for help.' };
        if ('say' in pressed) note = pressed.say;
        else if ('select' in pressed) selected = pressed.select;
        else if (isLeft(catchProblem(() => acceptMove(match, { seat, decision: pressed.decision }))))
          note = 'That is not legal now.';
        else if (
          !pressed.confirm ||
          /^y$/i.test(await screen.ask(frame(game, match, view, `${pressed.confirm} (y/n)`)))
        ) {
          story = '';
          return { seat, decision: pressed.decision };
        }
      }
    },
    close() {
      if (!screen) return;
      screen.close();
      process.stdout.write(story);
    },
  };
}
