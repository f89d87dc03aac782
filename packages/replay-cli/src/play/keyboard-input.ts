/** A person's decisions by single keys, for a game that offers bindings. */
import { isLeft, isRight } from 'fp-ts/lib/Either.js';
import type { Keys } from '#core/contract';
import { acceptMove, sentenceAgainst, promptsFor, REFEREE, renderMatch, seatToMove, viewOf } from '#core/engine';
import { catchProblem, formatProblem } from '#core/problem';
import { colours, plain, plainLine, write } from '../terminal/output.js';
import { leavingNoTrace, paint, Screen } from '../terminal/screen.js';
import type { DecisionInput } from './decision-input.js';
import { askPeople } from './prompt-input.js';
import { type Action, hasMoreThanList, isSecret, questionFor, type Table, undoAt } from './table.js';

/** The rows under the game's screen that tell what just happened. */
const STORY_ROWS = 5;

/** These keys work where the game has no use for them. */
const [UNDO_KEY, MENU_KEY] = ['u', 'm'];

/** The screen opens when somebody is first asked. */
export function inputFromKeys(keys: Keys<unknown, unknown>): DecisionInput {
  let screen: Screen | undefined;
  let selected: number | undefined;
  /** What has happened since the last decision. */
  let story = '';

  function frame(table: Table, view: unknown, note: string | undefined): (columns: number, rows: number) => string[] {
    const { match } = table.recording;
    const seat = seatToMove(match.next)!;
    const question =
      promptsFor(match.next, seat)[0] || isSecret(table) ? [colours.bold(plainLine(questionFor(match, seat)))] : [];
    const isFree = (key: string): boolean => !keys.press(key, view, selected);
    const hints = [
      keys.hint,
      ...(hasMoreThanList(table) && isFree(MENU_KEY) ? [`${MENU_KEY} menu`] : []),
      ...(isRight(undoAt(table)) && isFree(UNDO_KEY) ? [`${UNDO_KEY} undo`] : []),
    ];
    return (columns, rows) => {
      const told = [...story.split('\n').slice(0, -1), ...question];
      // A long story takes rows from the board, so that no death goes untold.
      const storyRows = Math.min(Math.max(told.length, STORY_ROWS), rows >> 1);
      const room = rows - storyRows - 1;
      const picture =
        keys.screen?.(view, { selected, columns, rows: room }).map(paint) ??
        plain(renderMatch(match, REFEREE) ?? '').split('\n');
      const body = [...picture.slice(0, room), ...told.slice(-storyRows)];
      const footer = note
        ? colours.bold(plainLine(note))
        : colours.dim(plainLine(`${hints.join('  ')}  ? help  q save and leave`));
      return [...body, ...Array<string>(rows - 1 - body.length).fill(''), footer];
    };
  }

  /** Asks as in a game that has no keys. */
  async function askByMenu(table: Table): Promise<Action | undefined> {
    screen?.close();
    const action = await leavingNoTrace(() => askPeople(table));
    screen = new Screen();
    return action;
  }

  async function askByKeys(table: Table): Promise<Action | undefined> {
    const { match } = table.recording;
    screen ??= new Screen();
    const seat = seatToMove(match.next)!;
    const view = viewOf(match, seat);
    let note: string | undefined;
    for (;;) {
      const key = await screen.ask(frame(table, view, note));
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
      let pressed = keys.press(key, view, selected);
      if (!pressed && key === MENU_KEY && hasMoreThanList(table)) return askByMenu(table);
      if (!pressed && key === UNDO_KEY) {
        const undo = undoAt(table);
        if (isRight(undo)) return undo.right;
        pressed = { say: formatProblem(undo.left) };
      }
      pressed ??= { say: 'That key does nothing. Press ? for help.' };
      const why = 'decision' in pressed ? sentenceAgainst(match, { seat, decision: pressed.decision }) : undefined;
      if (why !== undefined) note = why;
      else if ('say' in pressed) note = pressed.say;
      else if ('select' in pressed) selected = pressed.select;
      else if (isLeft(catchProblem(() => acceptMove(match, { seat, decision: pressed.decision }))))
        note = 'That is not legal now.';
      else if (!pressed.confirm || /^y$/i.test(await screen.ask(frame(table, view, `${pressed.confirm} (y/n)`))))
        return { seat, decision: pressed.decision };
    }
  }

  return {
    async hear(text) {
      story += text;
      if (!screen) await write(text);
    },
    async ask(table) {
      const action = await askByKeys(table);
      if (action) story = '';
      if (isSecret(table)) selected = undefined;
      return action;
    },
    close() {
      if (!screen) return;
      screen.close();
      process.stdout.write(story);
    },
  };
}
