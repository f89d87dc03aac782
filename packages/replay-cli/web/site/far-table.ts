import { isLeft, right } from 'fp-ts/lib/Either.js';
import { connect, type LineStatus } from 'turnlog/client';
import type { Game } from '#core/contract';
import { sameJson } from '#core/json';
import { catchProblem, type OrProblem, type Problem } from '#core/problem';
import { rulesOf, type SeatView, type Seen, type Table } from '#core/screen';
import { choiceWith } from '../table/choice-with.js';
import { OWN_LINK, reloadIfOutdated } from './own-link.js';

/** A screen offers only what its position allows, so these mean that the position was no longer the game's. */
const TOO_LATE: ReadonlySet<Problem['kind']> = new Set([
  'wrongStep',
  'wrongSeat',
  'undone',
  'cannotUndo',
  'nobodyAsked',
  'gameOver',
]);

const NOTICE_MS = 8000;

const isSamePosition = (one: SeatView, other: SeatView): boolean =>
  one.step === other.step && one.undos === other.undos;

/** The table of this page's link. To come too late is normal here, so that is noted and is no error. */
export class FarTable implements Table {
  seen: SeatView | undefined;
  /** Nothing, until the first try has ended. */
  line: LineStatus | undefined;
  /** Whether a move or an undo has just come too late. */
  wasLate: boolean = false;
  readonly #game: Game;
  readonly #onChange: () => void;
  readonly #table: Table;
  /** By what they send. */
  readonly #underWay = new Map<string, Promise<OrProblem<void>>>();
  #notice: ReturnType<typeof setTimeout> | undefined;

  constructor(game: Game, onChange: () => void) {
    this.#game = game;
    this.#onChange = onChange;
    this.#table = connect(OWN_LINK, {
      onLine: (line) => {
        this.line = line;
        if (line.up) void reloadIfOutdated();
        onChange();
      },
    });
  }

  watch(listener: (seen: Seen) => void): () => void {
    return this.#table.watch((seen) => {
      // Such rules have been deployed since this page was loaded.
      if (this.seen && isLeft(catchProblem(() => rulesOf(this.#game, seen)))) return void reloadIfOutdated();
      this.seen = seen;
      listener(seen);
      this.#onChange();
    });
  }

  move(decision: unknown): Promise<OrProblem<void>> {
    return this.#sendOnce({ decision }, () => this.#table.move(decision));
  }

  undo(): Promise<OrProblem<void>> {
    return this.#sendOnce('undo', () => this.#table.undo());
  }

  /** Whether a decision that was picked in an earlier position still means the same. If not, it is noted as late. */
  isStillMeant(decision: unknown, then: SeatView): boolean {
    const now = this.seen!;
    const [topic, topicNow] = [then, now].map(({ choices }) => choiceWith(choices, decision)?.topic);
    const hasSameTopic = then.undos === now.undos && topic !== undefined && sameJson(topic, topicNow);
    this.#noteLate(!isSamePosition(then, now) && !hasSameTopic);
    return !this.wasLate;
  }

  /** On a slow line people press again, and mean no second move by it. */
  #sendOnce(what: unknown, send: () => Promise<OrProblem<void>>): Promise<OrProblem<void>> {
    const { step, undos } = this.seen!;
    const key = JSON.stringify([what, step, undos]);
    const answer = this.#underWay.get(key) ?? this.#send(send).finally(() => this.#underWay.delete(key));
    this.#underWay.set(key, answer);
    return answer;
  }

  async #send(send: () => Promise<OrProblem<void>>): Promise<OrProblem<void>> {
    const { step } = this.seen!;
    const result = await send();
    const problem = isLeft(result) ? result.left : undefined;
    const hasBecomeIllegal = problem?.kind === 'illegal' && (problem.step ?? 0) > step + 1;
    this.#noteLate(problem !== undefined && (TOO_LATE.has(problem.kind) || hasBecomeIllegal));
    return this.wasLate ? right(undefined) : result;
  }

  #noteLate(wasLate: boolean): void {
    this.wasLate = wasLate;
    clearTimeout(this.#notice);
    if (wasLate) this.#notice = setTimeout(() => this.#noteLate(false), NOTICE_MS);
    this.#onChange();
  }
}
