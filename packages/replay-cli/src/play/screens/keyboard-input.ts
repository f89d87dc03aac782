/** A person's decisions by single keys, for a game that offers bindings. */
import { isLeft } from 'fp-ts/lib/Either.js';
import type { Keys } from '#core/contract';
import { catchProblem } from '#core/problem';
import { acceptMove, promptsFor, renderSeen, sentenceAgainstSeen } from '#core/screen';
import { colours, plain, plainLine, write } from '../../terminal/output.js';
import { leavingNoTrace, paint, Screen } from '../../terminal/screen.js';
import type { DecisionInput } from './decision-input.js';
import { askPeople } from './prompt-input.js';
import { KeyboardHolder } from './keyboard-holder.js';
import {
  type Action,
  firstAsked,
  hasMoreThanList,
  isSecret,
  type People,
  questionFor,
  seenBy,
  undoerOf,
  whyNoUndo,
} from './people.js';

/** The rows under the game's screen that tell what just happened. */
const STORY_ROWS = 5;

/** These keys work where the game has no use for them. */
const [UNDO_KEY, MENU_KEY] = ['u', 'm'];

/** The screen opens when somebody is first asked. */
export function inputFromKeys(keys: Keys<unknown, unknown>): DecisionInput {
  const holder = new KeyboardHolder();
  let screen: Screen | undefined;
  let selected: number | undefined;
  /** What has happened since the last decision. */
  let story = '';

  function frame(people: People, view: unknown, note: string | undefined): (columns: number, rows: number) => string[] {
    const seat = firstAsked(people);
    const question =
      promptsFor(people.position.next, seat)[0] || isSecret(people)
        ? [colours.bold(plainLine(questionFor(people, seat)))]
        : [];
    const isFree = (key: string): boolean => !keys.press(key, view, selected);
    const hints = [
      keys.hint,
      ...(hasMoreThanList(people) && isFree(MENU_KEY) ? [`${MENU_KEY} menu`] : []),
      ...(undoerOf(people) !== undefined && isFree(UNDO_KEY) ? [`${UNDO_KEY} undo`] : []),
    ];
    return (columns, rows) => {
      const told = [...story.split('\n').slice(0, -1), ...question];
      // A long story takes rows from the board, so that no death goes untold.
      const storyRows = Math.min(Math.max(told.length, STORY_ROWS), rows >> 1);
      const room = rows - storyRows - 1;
      const picture =
        keys.screen?.(view, { selected, columns, rows: room }).map(paint) ??
        plain(renderSeen(people.game, seenBy(people, seat)) ?? '').split('\n');
      const body = [...picture.slice(0, room), ...told.slice(-storyRows)];
      const footer = note
        ? colours.bold(plainLine(note))
        : colours.dim(plainLine(`${hints.join('  ')}  ? help  q save and leave`));
      return [...body, ...Array<string>(rows - 1 - body.length).fill(''), footer];
    };
  }

  /** Asks as in a game that has no keys. */
  async function askByMenu(people: People): Promise<Action | undefined> {
    screen?.close();
    const action = await askPeople(people, holder, leavingNoTrace);
    screen = new Screen();
    return action;
  }

  async function waitForEnter(request: string): Promise<boolean> {
    selected = undefined;
    const lines = (_columns: number, rows: number): string[] =>
      [...story.split('\n'), colours.bold(plainLine(request))].slice(-rows);
    for (;;) {
      const key = await screen!.ask(lines);
      if (key === 'return' || key === 'q') return key === 'return';
    }
  }

  async function askByKeys(people: People): Promise<Action | undefined> {
    const { game, position } = people;
    screen ??= new Screen();
    const seat = firstAsked(people);
    if (!(await holder.giveTo(people, seat, waitForEnter))) return undefined;
    const seen = seenBy(people, seat);
    const { view } = seen;
    let note: string | undefined;
    for (;;) {
      const key = await screen.ask(frame(people, view, note));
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
      if (!pressed && key === MENU_KEY && hasMoreThanList(people)) return askByMenu(people);
      if (!pressed && key === UNDO_KEY) {
        const undo = undoerOf(people);
        if (undo !== undefined) return { undo };
        pressed = { say: await whyNoUndo(people) };
      }
      pressed ??= { say: 'That key does nothing. Press ? for help.' };
      const why = 'decision' in pressed ? sentenceAgainstSeen(game, seen, pressed.decision) : undefined;
      if (why !== undefined) note = why;
      else if ('say' in pressed) note = pressed.say;
      else if ('select' in pressed) selected = pressed.select;
      else if (isLeft(catchProblem(() => acceptMove(position, { seat, decision: pressed.decision }))))
        note = 'That is not legal now.';
      else if (!pressed.confirm || /^y$/i.test(await screen.ask(frame(people, view, `${pressed.confirm} (y/n)`))))
        return { seat, decision: pressed.decision };
    }
  }

  return {
    async hear(text) {
      story += text;
      if (!screen) await write(text);
    },
    async ask(people) {
      const action = await askByKeys(people);
      if (action) story = '';
      if (isSecret(people)) selected = undefined;
      return action;
    },
    close() {
      if (!screen) return;
      screen.close();
      process.stdout.write(story);
    },
  };
}
