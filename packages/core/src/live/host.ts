/** The host of one game in play, for the terminal, the page and a server. It has no clock and no threads: it is given them. */
import { isLeft, left, right } from 'fp-ts/lib/Either.js';
import { type DueMove, dueBotMove, isBotAsked } from '../bots/bot-move.js';
import { type SeatBots, usualBot } from '../bots/bots.js';
import type { Searches } from '../bots/imagine.js';
import type { Game } from '../contract/game.js';
import { type Move, seatToMove } from '../engine/choices.js';
import type { Match } from '../engine/match.js';
import { assertSeat, type Audience } from '../engine/secrets.js';
import type { Transition } from '../engine/step.js';
import { catchProblem, ProblemError, problemIn, problemOf, refuse, unwrap } from '../problem/problem-error.js';
import { badInput, type OrProblem, type Problem } from '../problem/problem.js';
import { type MeantFor, playOn, type PlayOnOptions, takeBack } from './play-on.js';
import { botInSeat, playersIn, seatedIn } from './players.js';
import { checkpoint, type Recording, refuseWithRecord, save, takeText, UNDO } from './recording.js';
import type { Seen, Table } from './table.js';
import { isRefusal, Telling, withoutFacts } from './telling.js';
import { type Tellings, type Watcher, Watchers } from './watchers.js';

/** Where a game's record is kept. It already holds the text of the recording that the host starts with. */
interface Store {
  /** Adds all of this text, or else none of it, and throws. What is not `byPerson` would be played again if it were lost. */
  append(text: string, change: { readonly byPerson: boolean }): void | Promise<void>;
  /** The whole record. The host keeps no past steps, so a new watcher's story is played again from this. */
  read(): string | Promise<string>;
}

/** Asked after each step that needs no person: whether to store and tell now, and to wait for `pace` again. */
export type Enough = (transition: Transition) => boolean;

/** What a host is given. */
interface HostOptions {
  /** The newest rules, with their `previous` ones. */
  readonly game: Game;
  readonly store: Store;
  /** Each seat's bot. It is asked again after `amend` and under a new version. Default: those that the record names. */
  readonly bots?: (recording: Recording) => SeatBots;
  /** Awaited before each run of steps that need no person. People can move meanwhile. Default: no wait. */
  readonly pace?: () => Promise<Enough>;
  /** Gives `dueBotMove` from elsewhere, such as another thread. All up to this position is stored by then. */
  readonly think?: (recording: Recording, bots: SeatBots) => DueMove;
  /** Calls `work`, in which the game's code runs. If it has to stop that code, it throws a problem. */
  readonly run?: (work: () => void) => void | Promise<void>;
  /** Hears of each failure, with its secrets. Its `record` is the text that would make the stored record a failed one. */
  readonly onFailure?: (problem: Problem) => void;
  /** Which appends end with a checkpoint. With `waiting`, no clock decides what a record holds. Default: `all`. */
  readonly checkpoints?: 'all' | 'waiting' | 'none';
  /** The step after which the host takes none by itself. */
  readonly maxSteps?: number;
  /** Where the searches of bots that think here are counted. */
  readonly searches?: Searches;
}

/** What a watcher has been told before. Unless `undos` is the game's own, the story starts from the beginning. */
export interface ToldBefore {
  readonly after?: number | undefined;
  readonly undos?: number | undefined;
}

/** A change that is neither stored nor told yet. */
interface PendingChange {
  recording: Recording;
  readonly tellings: Tellings;
  /** Set if the bots have been asked where it ends, and have passed or are thinking. */
  asked?: { readonly thought: Promise<Move | undefined> | undefined };
}

const STEPS_AT_ONCE = 1000;

const atOnce = async (): Promise<Enough> => (transition) => transition.step.step % STEPS_AT_ONCE === 0;

const botsInRecord = (recording: Recording): SeatBots =>
  recording.match.seats.map((_, seat) => botInSeat(recording, seat));

/** Takes steps into a change, one by one, so that it keeps them if the next one fails. */
function playInto(change: PendingChange, options: PlayOnOptions, enough: Enough): void {
  for (const { transition, recording } of playOn(change.recording, options)) {
    let hasFailed = false;
    for (const telling of change.tellings.values()) {
      telling.add(transition);
      if (telling.failure) hasFailed = true;
    }
    change.recording = recording;
    if (hasFailed || transition.step.newVersion !== undefined || enough(transition)) return;
  }
}

/** Takes moves and undos one at a time, moves the bots, stores each change, and only then tells it. */
export class Host {
  /** Whether a bot has ever returned a promise. */
  hasAwaitedBot = false;
  readonly #options: HostOptions;
  readonly #watchers = new Watchers();
  #recording: Recording;
  #bots: OrProblem<SeatBots>;
  /** Why the game does not go on by itself. */
  #stoppedBy: Problem | undefined;
  #asked: PendingChange['asked'];
  #queue: Promise<unknown> = Promise.resolve();
  #queued = 0;
  #isPacing = false;
  #isClosed = false;
  #whenSettled: (() => void)[] = [];

  constructor(recording: Recording, options: HostOptions) {
    this.#options = options;
    this.#recording = takeText(recording).rest;
    this.#bots = this.#botsOf(recording);
    // In its turn, so that the owner has its host before `pace` or `onFailure` is called.
    void this.retry();
  }

  /** The game as it is stored, without its text. It holds every secret, so it is for the host's owner and no screen. */
  get recording(): Recording {
    return this.#recording;
  }

  /** The table of a seat, an onlooker or the referee. The referee is told every step whole, and sits at the seat to move. */
  table(audience: Audience, known: ToldBefore = {}): Table {
    assertSeat(audience, this.#recording.match.seats.length);
    let last: Seen | undefined;
    const fromLast = (act: (seat: number, meantFor: MeantFor) => Promise<OrProblem<void>>): Promise<OrProblem<void>> =>
      last && last.seat !== null
        ? act(last.seat, { step: last.step + 1, undos: last.undos })
        : Promise.resolve(left(badInput(last ? 'an onlooker has no moves.' : 'this table has told no position yet.')));
    return {
      watch: (listener) => this.#watch({ audience, listener: (seen) => listener((last = seen)) }, known),
      move: (decision) => fromLast((seat, meantFor) => this.move({ seat, decision, ...meantFor })),
      undo: () => fromLast((seat, meantFor) => this.undo(seat, meantFor)),
    };
  }

  /** What a new watcher would be told first. */
  seen(audience: Audience, known: ToldBefore = {}): Promise<Seen> {
    return this.#inTurn(() => this.#storyFor(audience, known));
  }

  /** A person's move. Its problem may be sent to that seat. */
  move(move: Move): Promise<OrProblem<void>> {
    return this.#forPerson(move.seat, (change) => playInto(change, { move }, () => true), move);
  }

  /** A person's undo. Its problem may be sent to that seat. */
  undo(seat: number, meantFor: MeantFor): Promise<OrProblem<void>> {
    return this.#forPerson(seat, (change) => (change.recording = takeBack(change.recording, seat, meantFor)));
  }

  /** Stores and tells a change that takes no step, such as `seatPlayers`. Its problem is for the owner. */
  amend(edit: (recording: Recording) => Recording): Promise<OrProblem<void>> {
    return this.#inTurn(async () => {
      const work = (change: PendingChange): unknown => (change.recording = edit(change.recording));
      const problem = this.#isClosed ? CLOSED : await this.#change(work, { byPerson: true, seatsAgain: true });
      return problem ? left(problem) : right(undefined);
    });
  }

  /** Tries again what has stopped the game, such as a bot's move that could not be stored. Any other change does so too. */
  retry(): Promise<void> {
    return this.#inTurn(() => this.#stop(isLeft(this.#bots) ? this.#bots.left : undefined));
  }

  /** Resolves when nothing more will happen until a person or the owner does something. */
  settled(): Promise<void> {
    return new Promise((resolve) => {
      this.#whenSettled.push(resolve);
      this.#goOn();
    });
  }

  /** Begins no more changes. Once it resolves, nothing more is stored or told. */
  close(): Promise<void> {
    this.#isClosed = true;
    return this.#inTurn(() => this.#watchers.clear());
  }

  #inTurn<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    this.#queued++;
    const result = this.#queue.then(task).finally(() => {
      this.#queued--;
      this.#goOn();
    });
    this.#queue = result.catch(() => {});
    // Another promise, so that a fault of ours which nobody awaits is still reported.
    return result.then((value) => value);
  }

  #botsOf(recording: Recording): OrProblem<SeatBots> {
    return catchProblem(() => (this.#options.bots ?? botsInRecord)(recording));
  }

  /** While a bot is missing, its seat is still no person's. */
  #hasBot(bots: OrProblem<SeatBots>, recording: Recording, seat: number): boolean {
    return Boolean((isLeft(bots) ? playersIn(recording.match.seats, seatedIn(recording)) : bots.right)[seat]);
  }

  #needsNoPerson(match: Match, bots: OrProblem<SeatBots>): boolean {
    return !isLeft(bots) && (match.next.kind === 'auto' || isBotAsked(match, bots.right));
  }

  #isDue(): boolean {
    const { match } = this.#recording;
    if (this.#isClosed || this.#stoppedBy || this.#asked) return false;
    return match.step < (this.#options.maxSteps ?? Infinity) && this.#needsNoPerson(match, this.#bots);
  }

  #goOn(): void {
    if (!this.#isDue()) {
      const isThinking = this.#asked?.thought !== undefined && !this.#isClosed;
      if (this.#queued === 0 && !isThinking) for (const resolve of this.#whenSettled.splice(0)) resolve();
    } else if (!this.#isPacing) {
      this.#isPacing = true;
      void (this.#options.pace ?? atOnce)().then((enough) =>
        this.#inTurn(async () => {
          if (this.#isDue()) await this.#byItself((change) => this.#playAlone(change, enough));
          this.#isPacing = false;
        }),
      );
    }
  }

  #playAlone(change: PendingChange, enough: Enough): void {
    const { think, maxSteps, searches } = this.#options;
    const bots = unwrap(this.#bots);
    const moves = (match: Match): Move | undefined => {
      if (think && (match !== this.#recording.match || !isBotAsked(match, bots))) return undefined;
      const due = think ? think(this.#recording, bots) : dueBotMove(match, bots, searches);
      if (due && !(due instanceof Promise)) return due;
      change.asked = { thought: due };
      if (due) this.hasAwaitedBot = true;
      // It is read only once the change is stored, and may fail before that.
      due?.catch(() => {});
      return undefined;
    };
    playInto(change, { moves, to: maxSteps }, enough);
  }

  /** Takes a bot's answer when it comes, unless the game has changed by then. */
  async #awaitBot(asked: NonNullable<PendingChange['asked']>): Promise<void> {
    const step = this.#recording.match.step + 1;
    const answer: OrProblem<Move | undefined> = await asked.thought!.then(right, (error) =>
      left(error instanceof ProblemError ? error.cause : badInput(`no bot could be asked: ${String(error)}`, { step })),
    );
    await this.#inTurn(async () => {
      if (this.#asked !== asked || this.#isClosed) return;
      this.#asked = { thought: undefined };
      if (isLeft(answer)) return this.#byItself(() => refuse(answer.left));
      const move = answer.right;
      if (move) await this.#byItself((change) => playInto(change, { move }, () => true));
    });
  }

  async #byItself(work: (change: PendingChange) => void): Promise<void> {
    const problem = await this.#change(work, { byPerson: false });
    if (problem) await this.#stop(problem);
  }

  #forPerson(seat: number, work: (change: PendingChange) => void, move?: Move): Promise<OrProblem<void>> {
    return this.#inTurn(async () => {
      const { seats, step } = this.#recording.match;
      if (this.#isClosed) return left(CLOSED);
      if (this.#hasBot(this.#bots, this.#recording, seat))
        return left(badInput(`a bot plays for ${seats[seat]!.name}.`, { step: step + 1 }));
      const problem = await this.#change(work, { byPerson: true, move });
      if (!problem) return right(undefined);
      if (isRefusal(problem)) return left(problem);
      this.#options.onFailure?.(problem);
      return left(withoutFacts(problem));
    });
  }

  /** Does the work, stores and tells as much of it as was done, and gives the problem that stood in its way. */
  async #change(
    work: (change: PendingChange) => void,
    { byPerson, seatsAgain = false, move }: { byPerson: boolean; seatsAgain?: boolean; move?: Move | undefined },
  ): Promise<Problem | undefined> {
    const before = this.#recording;
    const change: PendingChange = { recording: before, tellings: this.#watchers.newTellings() };
    const failure = await this.#run(() => work(change));
    if (change.recording !== before || seatsAgain) {
      const bots = seatsAgain || change.recording.game !== before.game ? this.#botsOf(change.recording) : this.#bots;
      // Also before a step that has failed: with no checkpoint, whoever opens the record would play on into that step.
      const isDue = this.#isCheckpointDue(change, bots, byPerson);
      const { text, rest } = takeText(isDue ? checkpoint(change.recording) : change.recording);
      try {
        if (text) await this.#options.store.append(text, { byPerson });
      } catch (error) {
        return { kind: 'notStored', error };
      }
      this.#recording = rest;
      this.#bots = bots;
      this.#asked = undefined;
      this.#stoppedBy = isLeft(bots) ? bots.left : undefined;
      if (this.#stoppedBy) this.#options.onFailure?.(this.#stoppedBy);
      await this.#tell(change.tellings);
    }
    if (change.asked) this.#asked = change.asked;
    if (change.asked?.thought) void this.#awaitBot(change.asked);
    return failure && withFailedEnd(change.recording, this.#recording, failure, move);
  }

  #isCheckpointDue(
    { recording: { match }, asked }: PendingChange,
    bots: OrProblem<SeatBots>,
    byPerson: boolean,
  ): boolean {
    const { checkpoints = 'all' } = this.#options;
    if (checkpoints !== 'waiting') return checkpoints === 'all';
    return (
      byPerson || asked !== undefined || (seatToMove(match.next) !== undefined && !this.#needsNoPerson(match, bots))
    );
  }

  async #run(work: () => void): Promise<Problem | undefined> {
    try {
      await (this.#options.run ? this.#options.run(work) : work());
      return undefined;
    } catch (error) {
      return problemIn(error);
    }
  }

  async #stop(problem: Problem | undefined): Promise<void> {
    if (!problem && !this.#stoppedBy) return;
    this.#stoppedBy = problem;
    this.#asked = undefined;
    if (problem) this.#options.onFailure?.(problem);
    await this.#tell(this.#watchers.newTellings());
  }

  /** The message of each telling. Its seats say who really plays, which the record need not. */
  async #finish(tellings: readonly Telling[], first?: () => void): Promise<Seen[]> {
    const recording = this.#recording;
    let all: Seen[] = [];
    const problem = await this.#run(() => {
      first?.();
      all = tellings.map((telling) => telling.finish(recording, this.#stoppedBy));
    });
    if (problem) all = tellings.map((telling) => telling.giveUp(recording, problem));
    const failure = tellings.find((telling) => telling.failure)?.failure;
    if (failure) this.#options.onFailure?.(failure);
    const seats = all[0]!.seats.map(({ name, bot }, seat) =>
      this.#hasBot(this.#bots, recording, seat)
        ? { name, bot: bot ?? usualBot(recording.game, recording.match.seats[seat]) }
        : { name },
    );
    return all.map((seen) => ({ ...seen, seats }));
  }

  #tell(tellings: Tellings): Promise<void> {
    return this.#watchers.tell(tellings, (all) => this.#finish(all));
  }

  async #storyFor(audience: Audience, known: ToldBefore): Promise<Seen> {
    const { match, [UNDO]: history } = this.#recording;
    assertSeat(audience, match.seats.length);
    const after = known.undos === history.undos && known.after! <= match.step ? known.after! : 0;
    const telling = new Telling(audience);
    let replay: (() => void) | undefined;
    try {
      const text = after < match.step ? await this.#options.store.read() : undefined;
      if (text !== undefined) replay = () => telling.addRecorded(this.#options.game, text, after, match.step);
    } catch (error) {
      telling.failure = { kind: 'notStored', error };
    }
    return (await this.#finish([telling], replay))[0]!;
  }

  #watch(watcher: Watcher, known: ToldBefore): () => void {
    let hasLeft = false;
    void this.#inTurn(async () => {
      if (hasLeft || this.#isClosed) return;
      const seen = await this.#storyFor(watcher.audience, known);
      if (!hasLeft) this.#watchers.add(watcher, seen);
    });
    return () => {
      hasLeft = true;
      this.#watchers.remove(watcher);
    };
  }
}

const CLOSED = badInput('this table has been closed.');

/** The problem of the step after `played`. Any failed `record` is cut to what follows the text of `stored`, at the same step. */
function withFailedEnd(played: Recording, stored: Recording, problem: Problem, move: Move | undefined): Problem {
  if (isRefusal(problem)) return problem;
  const { record, ...facts } = problem;
  if (record !== undefined) return { ...facts, record: save(stored) + record.slice(save(played).length) };
  return problemOf(() => refuseWithRecord(stored, { step: stored.match.step + 1, ...facts }, move))!;
}
