/** A game in progress in the page. It never changes: a step gives a new one. */
import type { Game } from '#core/contract';
import { gameOf, type Match, type MoveSource, type Transition } from '#core/engine';
import {
  loadOpened,
  playOn,
  type PlayOnOptions,
  type Recording,
  save,
  seatedIn,
  seatPlayers,
  startRecording,
  takeBack,
  takeText,
} from '#core/live';
import { atPlace, catchProblem, problemIn, refuse } from '#core/problem';
import type { Seated } from '#core/record';
import { lastSafeStep, moveOfLine, replayToEnd, Timeline } from '#core/replay';
import { renewStateDigests } from '#core/tools/migrate';
import { type Opened, openFile } from '../parts/files.js';
import { pageData } from '../parts/page-data.js';

/** What the people have chosen, which is no part of the record but is stored with it. */
export interface TableChoices {
  /** The piece that the keys move. */
  readonly selected?: number | undefined;
}

export interface TableState extends TableChoices {
  /** It stays the same until a game is begun or loaded. */
  readonly id: object;
  /** The record's first line and its later ones are kept apart, since a large map should be stored only once. */
  readonly header: string;
  readonly lines: string;
  /** Its own text is empty. */
  readonly recording: Recording;
  /** The last steps. */
  readonly story: readonly Transition[];
  /** Earlier matches at even distances, for charts. */
  readonly trail: readonly Match[];
  /** The person who has asked to move next. It lasts until a person moves, and is not stored. */
  readonly chosenSeat?: number | undefined;
  /** The person to whom the screen was last handed, or null if it may have left their hands. It is not stored. */
  readonly holder?: number | null | undefined;
}

const STORY_STEPS = 60;
const TRAIL_LENGTH = 256;

/** The distance between the matches of a trail up to this step. */
function strideAt(step: number): number {
  let stride = 1;
  while (stride * TRAIL_LENGTH < step) stride *= 2;
  return stride;
}

/** The bots that the command seats in this game. */
export function seatedByFlags({ name }: Pick<Game, 'name'>): Seated {
  return pageData.start?.game === name ? pageData.start.seated : {};
}

/** The setup that the command gives this game, if it gives one. */
export function setupFromFlags({ name }: Pick<Game, 'name'>): unknown {
  return pageData.start?.game === name ? pageData.start.setup : undefined;
}

function tableOf(whole: Recording, story: TableState['story'], trail: TableState['trail']): TableState {
  const { text, rest: recording } = takeText(whole);
  const cut = text.indexOf('\n') + 1;
  return { id: {}, header: text.slice(0, cut), lines: text.slice(cut), recording, story, trail };
}

/** The table with these players in their seats. */
export function seatAt(table: TableState, players: Seated): TableState {
  return withRecording(table, seatPlayers(table.recording, players));
}

function withRecording(table: TableState, recording: Recording): TableState {
  const { text, rest } = takeText(recording);
  return { ...table, lines: table.lines + text, recording: rest };
}

/** 128 bits from the browser's random source. Such a seed is long, so nobody can work it out from the draws. */
function secretSeed(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** A new game. With no seed, it gets one that nobody can guess. */
export function newTable(game: Game, setup: unknown, seed?: string, seated: Seated = seatedByFlags(game)): TableState {
  const recording = startRecording(game, { setup, seed: seed || secretSeed() });
  return tableOf(seatPlayers(recording, seated), [], [recording.match]);
}

/**
 * A recorded game, to go on with from this step. Default: its end, or just before a step that never ended.
 * `others` play the seats of which the record says nothing.
 */
export function tableAt(
  opened: Opened,
  to: number | undefined = lastSafeStep(opened.record),
  others: Seated = seatedByFlags(opened.newest),
): TableState {
  const loaded = atPlace({ file: opened.file }, () => loadOpened(opened, opened.text, { to }));
  const recording = seatPlayers(loaded, { ...others, ...seatedIn(loaded) });
  const { step } = recording.match;
  const timeline = new Timeline(opened, { to: step });
  const stride = strideAt(step);
  const trail = Array.from({ length: Math.floor(step / stride) + 1 }, (_, index) => timeline.matchAt(index * stride));
  const told = Math.min(step, STORY_STEPS);
  const story = Array.from({ length: told }, (_, at) => timeline.transitionAt(step - told + at + 1)!);
  return tableOf(recording, story, trail);
}

/** A record whose state has changed, with today's digests of it, as `migrate` writes them. */
export function withNewStateDigests(opened: Opened): Opened {
  const { text } = renewStateDigests(opened, opened.text, replayToEnd(opened, {}));
  return openFile({ file: opened.file, text }, [{ game: opened.newest }]);
}

/** A record's decisions under today's rules, as far as they fit. */
export function playAgain({ record, start }: Opened, others: Seated): TableState {
  const decisions = record.decisions.values();
  const moves: MoveSource = ({ next }) => {
    const { value } = decisions.next();
    return value && moveOfLine(next, value);
  };
  const { seed } = record.header;
  const recording = startRecording(gameOf(start), {
    setup: start.setup,
    ...(seed === undefined ? { draws: record.draws } : { seed }),
  });
  let table = tableOf(seatPlayers(recording, { ...others, ...record.seated }), [], [recording.match]);
  catchProblem(() => {
    for (const after of playAt(table, { moves, to: record.checked })) table = after;
  });
  return table;
}

/** The table after each further step. Throws a `ProblemError` at one that cannot be taken. */
export function* playAt(from: TableState, options: PlayOnOptions): Generator<TableState> {
  let table = from;
  try {
    for (const { transition, recording } of playOn(from.recording, options)) {
      const { step } = transition;
      const stride = strideAt(step.step);
      const trail =
        step.step % stride === 0
          ? [...table.trail.filter((match) => match.step % stride === 0), recording.match]
          : table.trail;
      yield (table = {
        ...withRecording(from, recording),
        story: [...table.story.slice(1 - STORY_STEPS), transition],
        trail,
        chosenSeat: options.move ? undefined : table.chosenSeat,
      });
      // A new version has bots of its own.
      if (step.newVersion !== undefined) return;
    }
  } catch (error) {
    const problem = problemIn(error);
    refuse(problem.record === undefined ? problem : { ...problem, record: from.header + from.lines + problem.record });
  }
}

/** The table with this seat's last decision taken back. Throws a `ProblemError` if that is not allowed. */
export function undoAt(table: TableState, seat: number): TableState {
  const recording = takeBack(table.recording, seat);
  const stands = ({ step }: { readonly step: number }): boolean => step <= recording.match.step;
  return {
    ...withRecording(table, recording),
    story: table.story.filter(({ step }) => stands(step)),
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
