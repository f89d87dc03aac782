import type { Setup, SetupInput } from './setup.js';
import type { Decision, Event, State } from './state.js';
import type { View } from './view.js';

/** The types of Knights, for `Game`, `Bot` and `Context`. */
export interface Knights {
  setup: Setup;
  input: SetupInput;
  state: State;
  decision: Decision;
  event: Event;
  view: View;
  secretSetup: true;
}
