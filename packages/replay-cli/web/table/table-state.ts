/** A game in progress in the page. It never changes: a step gives a new one. */
import {
  audienceOf,
  type Game,
  type InPlay,
  loadOpened,
  type Match,
  narrate,
  type PlayOptions,
  type Recording,
  refuse,
  save,
  Session,
  startRecording,
  type Step,
  Timeline,
  unwrap,
  unwrapAt,
} from '#core';
import type { Opened } from '../parts/files.js';

export interface TableState {
  /** The record's first line and its later ones are kept apart, since a large map should be stored only once. */
  readonly header: string;
  readonly lines: string;
  /** Its own text is empty. */
  readonly recording: Recording;
  /** The last steps that have words, as the people at the table were told them. */
  readonly story: readonly { readonly step: number; readonly text: string }[];
  /** Earlier matches at even distances, for charts. */
  readonly trail: readonly Match[];
  /** The person who has asked to move next. It lasts until a person moves, and is not stored. */
  readonly chosenSeat?: number | undefined;
}

const STORY_STEPS = 60;
const TRAIL_LENGTH = 256;

/** The distance between the matches of a trail up to this step. */
function strideAt(step: number): number {
  let stride = 1;
  while (stride * TRAIL_LENGTH < step) stride *= 2;
  return stride;
}

function withStep(story: TableState['story'], before: InPlay, step: Step): TableState['story'] {
  const text = narrate(before, step, audienceOf(before.match.seats.map(({ bot }) => bot))).join(' ');
  return text ? [...story.slice(1 - STORY_STEPS), { step: step.step, text }] : story;
}

function tableOf(whole: Recording, story: TableState['story'], trail: TableState['trail']): TableState {
  const session = new Session(whole);
  const [text, recording] = [session.drain(), session.recording];
  const cut = text.indexOf('\n') + 1;
  return { header: text.slice(0, cut), lines: text.slice(cut), recording, story, trail };
}

/** A new game. With no seed, it takes one from the browser's random source. */
export function newTable(game: Game, setup: unknown, seed?: string): TableState {
  const recording = unwrap(
    startRecording(game, { setup, seed: seed || crypto.getRandomValues(new BigUint64Array(1))[0]!.toString(16) }),
  );
  return tableOf(recording, [], [recording.match]);
}

/** A recorded game, to go on with from this step. Default: its end. */
export function tableAt(opened: Opened, to?: number): TableState {
  const recording = unwrapAt(loadOpened(opened, opened.text, { to }), { file: opened.file });
  const { step } = recording.match;
  const timeline = new Timeline(opened);
  const stride = strideAt(step);
  const trail = Array.from({ length: Math.floor(step / stride) + 1 }, (_, index) => timeline.at(index * stride).match);
  let story: TableState['story'] = [];
  for (let at = Math.max(1, step - STORY_STEPS + 1); at <= step; at++) {
    const moment = timeline.at(at);
    if (moment.step) story = withStep(story, moment.before, moment.step);
  }
  return tableOf(recording, story, trail);
}

/** The table after each further step. Throws a `ProblemError` at one that cannot be taken. */
export function* playAt(table: TableState, options: PlayOptions): Generator<TableState> {
  const session = new Session(table.recording);
  for (const played of session.play(options)) {
    const { before, step } = unwrap(played);
    const lines = table.lines + session.drain();
    const { recording } = session;
    const stride = strideAt(step.step);
    const trail =
      step.step % stride === 0
        ? [...table.trail.filter((match) => match.step % stride === 0), recording.match]
        : table.trail;
    yield (table = {
      header: table.header,
      lines,
      recording,
      story: withStep(table.story, before, step),
      trail,
      chosenSeat: options.move ? undefined : table.chosenSeat,
    });
    // A new version has bots of its own.
    if (step.newVersion !== undefined) return;
  }
}

/** The table with this seat's last decision taken back. Throws a `ProblemError` if that is not allowed. */
export function undoAt(table: TableState, seat: number): TableState {
  const session = new Session(table.recording);
  const problem = session.undo(seat);
  if (problem) refuse(problem);
  const lines = table.lines + session.drain();
  const stands = ({ step }: { readonly step: number }): boolean => step <= session.position.step;
  return {
    header: table.header,
    lines,
    recording: session.recording,
    story: table.story.filter(stands),
    trail: table.trail.filter(stands),
    chosenSeat: seat,
  };
}

/** All of the record but its header, closed by a checkpoint. */
export function bodyOf({ lines, recording }: TableState): string {
  return lines + save(recording);
}

export function inProgress(table: TableState | undefined): boolean {
  return table !== undefined && table.recording.match.next.kind !== 'over';
}
