/** A game in progress in the page. It never changes: a step gives a new one. */
import type { Game } from '#core/engine/game';
import type { Match, Taken } from '#core/engine/match';
import { orThrow } from '#core/engine/refusal';
import type { Move } from '#core/engine/rules';
import { tell } from '#core/engine/secrets';
import { loadOpened } from '#core/play/load';
import { drain, type Recording, recordStep, save, startRecording } from '#core/play/recording';
import { audienceOf, describeStep } from '#core/play/story';
import { Timeline } from '#core/record/timeline';
import { inFile, type Opened } from '../files.js';

export interface Session {
  /** The record's first line and its later ones are kept apart, since a large map should be stored only once. */
  readonly header: string;
  readonly lines: string;
  /** Its own text is empty. */
  readonly recording: Recording;
  /** The last steps that have words, as the people at the table were told them. */
  readonly story: readonly { readonly step: number; readonly text: string }[];
  /** Earlier matches at even distances, for charts. */
  readonly trail: readonly Match[];
}

const STORY_STEPS = 60;
const TRAIL_LENGTH = 256;

/** The distance between the matches of a trail up to this step. */
function strideAt(step: number): number {
  let stride = 1;
  while (stride * TRAIL_LENGTH < step) stride *= 2;
  return stride;
}

function withStep(story: Session['story'], game: Game, before: Match, { step }: Pick<Taken, 'step'>): Session['story'] {
  const audience = audienceOf(before.seats.map(({ bot }) => bot));
  const text = describeStep(game, before, tell(game, before, step, audience)).join(' ');
  return text ? [...story.slice(1 - STORY_STEPS), { step: step.step, text }] : story;
}

function sessionOf(whole: Recording, story: Session['story'], trail: Session['trail']): Session {
  const [text, recording] = drain(whole);
  const cut = text.indexOf('\n') + 1;
  return { header: text.slice(0, cut), lines: text.slice(cut), recording, story, trail };
}

/** A new game. With no seed, it takes one from the browser's random source. */
export function newSession(game: Game, setup: unknown, seed?: string): Session {
  const recording = orThrow(
    startRecording(game, { setup, seed: seed || crypto.getRandomValues(new BigUint64Array(1))[0]!.toString(16) }),
  );
  return sessionOf(recording, [], [recording.match]);
}

/** A recorded game, to go on with from this step. Default: its end. */
export function sessionAt(opened: Opened, to?: number): Session {
  const recording = inFile(opened.file, loadOpened(opened, opened.text, { to }));
  const { step } = recording.match;
  const timeline = new Timeline(opened);
  const stride = strideAt(step);
  const trail = Array.from({ length: Math.floor(step / stride) + 1 }, (_, index) => timeline.at(index * stride).match);
  let story: Session['story'] = [];
  for (let at = Math.max(1, step - STORY_STEPS + 1); at <= step; at++) {
    const moment = timeline.at(at);
    if (moment.step) story = withStep(story, opened.game, moment.before, moment);
  }
  return sessionOf(recording, story, trail);
}

/** The session after one more step. Throws a `Refusal` if it cannot be taken. */
export function stepped(session: Session, move?: Move): Session {
  const { game, match: before } = session.recording;
  const taken = orThrow(recordStep(session.recording, move));
  const [text, recording] = drain(taken.recording);
  const stride = strideAt(recording.match.step);
  const trail =
    recording.match.step % stride === 0
      ? [...session.trail.filter(({ step }) => step % stride === 0), recording.match]
      : session.trail;
  return {
    header: session.header,
    lines: session.lines + text,
    recording,
    story: withStep(session.story, game, before, taken),
    trail,
  };
}

/** All of the record but its header, closed by a checkpoint. */
export function bodyOf({ lines, recording }: Session): string {
  return lines + save(recording);
}

export function inProgress(session: Session | undefined): boolean {
  return session !== undefined && session.recording.match.next.kind !== 'over';
}
