/** The ways in which the page comes by a game to play. Each throws a `ProblemError` if it cannot. */
import type { Game } from '#core/contract';
import { gameOf, type MoveSource, scriptOf } from '#core/engine';
import { changeDraws, loadOpened, playOn, type Recording, seatedIn, seatPlayers, startRecording } from '#core/live';
import { atPlace, type Problem, problemOf } from '#core/problem';
import type { Seated } from '#core/record';
import { lastSafeStep, moveOfLine, replayToEnd } from '#core/replay';
import { renewStateDigests } from '#core/tools/migrate';
import { secretSeed } from '../../src/terminal/seeds.js';
import { seatedByFlags } from '../parts/page-data.js';
import { type Opened, openFile } from '../viewer/open-file.js';

/** A new game. With no seed, it gets one that nobody can guess. */
export function begin(game: Game, setup: unknown, seed?: string, seated: Seated = seatedByFlags(game)): Recording {
  return seatPlayers(startRecording(game, { setup, seed: seed || secretSeed() }), seated);
}

/**
 * A recorded game, to go on with from this step. Default: its end, or just before a step that never ended.
 * `others` play the seats of which the record says nothing.
 */
export function loadAt(
  opened: Opened,
  to: number | undefined = lastSafeStep(opened.record),
  others: Seated = seatedByFlags(opened.newest),
): Recording {
  const loaded = atPlace({ file: opened.file }, () => loadOpened(opened, opened.text, { to }));
  return seatPlayers(loaded, { ...others, ...seatedIn(loaded) });
}

/** A record whose state has changed, with today's digests of it, as `migrate` writes them. */
export function withNewStateDigests(opened: Opened): Opened {
  const { text } = renewStateDigests(opened, opened.text, replayToEnd(opened, {}));
  return openFile({ file: opened.file, text }, [{ game: opened.newest }]);
}

/** A game without the listed draws that it has yet to use. */
export const withoutLaterDraws = (recording: Recording): Recording =>
  scriptOf(recording.match) ? changeDraws(recording, [], 0) : recording;

/** A game whose listed draws have run out, with one more from the browser's random source. */
export function withFreshDraw(recording: Recording, { min, max }: { min: number; max: number }): Recording {
  const [high, low] = crypto.getRandomValues(new BigUint64Array(2));
  return changeDraws(recording, [Number(BigInt(min) + (((high! << 64n) | low!) % (BigInt(max) - BigInt(min) + 1n)))]);
}

/** A record's decisions under today's rules. */
interface PlayedAgain {
  readonly recording: Recording;
  /** How many of them have been played. */
  readonly moves: number;
  /** What stood in the way of the next step. */
  readonly problem?: Problem | undefined;
}

/** Rules that go on by themselves for this many steps past a record's own are taken to go on for ever. */
const MOST_NEW_STEPS = 10_000;

/** Plays a record's decisions again for as long as they fit, or up to the step `to`. */
export function playAgain({ record, start }: Opened, others: Seated, to?: number): PlayedAgain {
  const { header, decisions, draws, checked } = record;
  const chance = header.seed === undefined ? { draws } : { seed: header.seed };
  let recording = seatPlayers(startRecording(gameOf(start), { setup: start.setup, ...chance }), {
    ...others,
    ...record.seated,
  });
  let moves = 0;
  const source: MoveSource = ({ next }) => decisions[moves] && moveOfLine(next, decisions[moves]!);
  const problem = problemOf(() => {
    for (const played of playOn(recording, { moves: source, to: to ?? checked + MOST_NEW_STEPS })) {
      recording = played.recording;
      if (played.transition.step.seat !== undefined) moves++;
      if (to === undefined && moves === decisions.length && recording.match.step >= checked) return;
    }
  });
  return { recording, moves, problem };
}
