/** People's decisions from a prompt on a terminal. */
import { write } from '../../terminal/output.js';
import { leavingNoTrace } from '../../terminal/screen.js';
import type { DecisionInput } from './decision-input.js';
import { KeyboardHolder } from './keyboard-holder.js';
import { type Action, firstAsked, haveOwnViews, isSecret, type People } from './people.js';

/** The lines of the story that are repeated above a secret question. */
const RECENT_LINES = 10;

/** Asks by the menu, each person's inside `around`. Its library is loaded only now, since most commands never need it. */
export async function askPeople(
  people: People,
  holder: KeyboardHolder,
  around: <Result>(ask: () => Promise<Result>) => Promise<Result>,
): Promise<Action | undefined> {
  const { askByMenu, waitForEnter } = await import('./menu.js');
  async function ask(seat: number): Promise<Action | undefined> {
    if (!(await holder.giveTo(people, seat, waitForEnter))) return undefined;
    const answer = await around(() => askByMenu(people, seat));
    return answer && 'handTo' in answer ? ask(answer.handTo) : answer;
  }
  return ask(firstAsked(people));
}

/** A view or a sealed answer is on a screen of its own, which is gone when the next person looks. */
export function inputFromPrompt(): DecisionInput {
  const holder = new KeyboardHolder();
  let recent = '';
  return {
    hear(story) {
      recent = (recent + story)
        .split('\n')
        .slice(-RECENT_LINES - 1)
        .join('\n');
      return write(story);
    },
    ask(people) {
      const isPrivate = isSecret(people) || haveOwnViews(people);
      return askPeople(people, holder, (ask) => (isPrivate ? leavingNoTrace(() => write(recent).then(ask)) : ask()));
    },
  };
}
