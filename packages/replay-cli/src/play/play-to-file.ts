/** Plays a session in the terminal: each step goes to the record file first, and is told after that. */
import { setImmediate as nextTask } from 'node:timers/promises';
import { isLeft } from 'fp-ts/lib/Either.js';
import { type Audience, type Move, tell } from '#core/engine';
import { checkpoint, playOn, takeBack } from '#core/live';
import { catchProblem, type Problem, problemOf } from '#core/problem';
import type { OutputFile } from '../storage/output-file.js';
import { formatStep, formatUndo } from '../terminal/format-story.js';
import { write } from '../terminal/output.js';
import type { AwaitedBots } from './awaited-bots.js';
import type { CtrlC } from './ctrl-c.js';
import type { DecisionInput } from './decision-input.js';
import { type Action, type Session, drain } from './table.js';

/** Who plays, who watches, and when to stop. */
export interface PlayersAndLimits {
  readonly bots: AwaitedBots;
  /** The seats that `input` decides for. */
  readonly people: readonly number[];
  readonly input: DecisionInput;
  /** Whose knowledge the story is limited to. */
  readonly audience: Audience;
  readonly quiet: boolean;
  readonly maxSteps: number;
  readonly ctrlC: CtrlC;
}

/** Why play stopped. */
export type StopReason = 'over' | 'maxSteps' | 'interrupted' | 'noMove' | 'newVersion' | Problem;

/** How long bots play before the record and the story are written, and Ctrl-C is looked for. */
const BURST_MS = 100;

/** Plays until something stops the game. The session's text is what the file lacks. A failed write is thrown. */
export async function playToFile(session: Session, file: OutputFile, players: PlayersAndLimits): Promise<StopReason> {
  const { bots, people, input, audience, quiet, maxSteps, ctrlC } = players;
  const interrupted = ctrlC.signal;
  let story = '';

  /** Takes a person's move, or else the steps that need no person, for a short while. */
  function burst(move: Move | undefined): StopReason | undefined {
    const until = performance.now() + BURST_MS;
    const steps = playOn(session.recording, { move, moves: input.moves ?? bots.moves, to: maxSteps });
    for (;;) {
      const played = catchProblem(() => steps.next());
      if (isLeft(played)) return played.left;
      if (played.right.done) break;
      const { transition, recording } = played.right.value;
      session.recording = recording;
      if (!quiet) story += formatStep(transition.before, tell(transition, audience));
      if (transition.step.newVersion !== undefined) return 'newVersion';
      // A person's move or a promised one may not come again, so it is stored before the next bot is asked.
      if (move || bots.havePromised || performance.now() > until) return undefined;
    }
    return session.recording.match.next.kind === 'over'
      ? 'over'
      : session.recording.match.step >= maxSteps
        ? 'maxSteps'
        : 'noMove';
  }

  function undo(seat: number): StopReason | undefined {
    const problem = problemOf(() => (session.recording = takeBack(session.recording, seat)));
    if (!problem && !quiet) story += formatUndo(session.recording.match, seat);
    return problem;
  }

  async function act(action: Action | undefined): Promise<StopReason | undefined> {
    if (action && 'undo' in action) return undo(action.undo);
    return !action && interrupted.aborted ? 'interrupted' : ctrlC.unlessPressed(() => burst(action));
  }

  for (let action: Action | undefined; ;) {
    await nextTask();
    const reason = await act(action);
    // Where bots play on, the clock ends a burst, and must not decide what the record holds.
    if (reason === 'noMove' || (action && reason === undefined)) session.recording = checkpoint(session.recording);
    const text = drain(session);
    // A person's decision is on the disk before the next is asked for.
    file.append((typeof reason === 'object' && reason.record) || text, { sync: action !== undefined });
    if (story) await (input.hear ?? write)(story);
    story = '';
    action = undefined;
    if (reason === undefined) continue;
    if (reason !== 'noMove') return reason;
    if (bots.thinking) {
      if (await bots.wait(interrupted)) continue;
      return 'interrupted';
    }
    if (interrupted.aborted) return 'interrupted';
    action = await input.ask?.({ recording: session.recording, people });
    if (!action) return interrupted.aborted ? 'interrupted' : reason;
  }
}
