/** People's decisions from a prompt on a terminal. */
import { write } from '../../terminal/output.js';
import { leavingNoTrace } from '../../terminal/screen.js';
import type { DecisionInput } from './decision-input.js';
import { type Action, isSecret, type People } from './people.js';

/** The lines of the story that are repeated above a secret question. */
const RECENT_LINES = 5;

/** Asks by the menu. Its library is loaded only now, since most commands never need it. */
export async function askPeople(people: People): Promise<Action | undefined> {
  const { askByMenu } = await import('./menu.js');
  return askByMenu(people);
}

/** A sealed answer is asked for on a screen of its own, which is gone when the next person looks. */
export function inputFromPrompt(): DecisionInput {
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
      if (!isSecret(people)) return askPeople(people);
      return leavingNoTrace(() => write(recent).then(() => askPeople(people)));
    },
  };
}
