/** A game that this page hosts. It holds every secret, and a screen is given only `table`. */
import { isLeft } from 'fp-ts/lib/Either.js';
import type { Bot } from '#core/contract';
import type { Audience, Match, Move } from '#core/engine';
import {
  botsOfSeats,
  canUndo,
  type Enough,
  Host,
  playOn,
  type Recording,
  save,
  seatPlayers,
  takeText,
} from '#core/live';
import { catchProblem, type OrProblem, type Problem, unwrap } from '#core/problem';
import type { Seated } from '#core/record';
import { type Seen, storyAfter, type Table } from '#core/screen';
import { isAsking } from '../parts/dialogs.js';
import { botModules, modules } from '../parts/page-data.js';
import type { GameUi } from '../table/game-ui.js';
import { BotThread } from './bot-thread.js';
import { burst, paceOf, PACES, waitFor } from './pace.js';
import { audienceAt, handOverTo, hasSecrets, peopleAt, playersAt, type Sharing } from './people.js';
import { withFreshDraw } from './recordings.js';

/** Each seat's bot, or why it is missing. */
export const findBots = (recording: Recording): OrProblem<Bot | undefined>[] =>
  botsOfSeats(recording, (module) => (botModules().includes(module) ? (modules.get(module) as Bot) : undefined));

export class LocalGame implements Sharing {
  chosenSeat: Sharing['chosenSeat'];
  holder: Sharing['holder'];
  /** Bots move only while the game is on the screen. */
  isShown = false;
  /** The game as it was last put into a file, or taken from one. */
  saved: Recording | undefined;
  readonly #ui: GameUi;
  readonly #host: Host;
  readonly #onChange: () => void;
  readonly #thread = new BotThread();
  readonly #tables = new Map<Audience, Table>();
  #text: string;
  #failed: { readonly problem: Problem; readonly at: Recording } | undefined;
  /** The last step that ran out of listed draws, and the giving of one more. */
  #drawing: { readonly step: number; readonly given: Promise<unknown> } | undefined;
  #thought: { readonly step: number; readonly move: Promise<Move | undefined> } | undefined;
  /** The position in which a person has last rolled. */
  #rolledAt: Match | undefined;
  #isClosed = false;

  /** `onChange` hears of each change before any screen does. */
  constructor(ui: GameUi, recording: Recording, onChange: () => void) {
    this.#ui = ui;
    this.#onChange = onChange;
    this.#text = takeText(recording).text;
    this.#host = new Host(recording, {
      game: ui.game,
      store: { append: (text) => void (this.#text += text), read: () => this.text },
      checkpoints: 'none',
      bots: (now) => findBots(now).map((bot) => unwrap(bot)),
      pace: () => this.#pace(),
      think: (now) => this.#think(now),
      onFailure: (problem) => this.#fail(problem),
    });
  }

  get recording(): Recording {
    return this.#host.recording;
  }

  /** The whole record, closed by a checkpoint. */
  get text(): string {
    return this.#text + save(this.recording);
  }

  get inProgress(): boolean {
    return this.recording.match.next.kind !== 'over';
  }

  /** What has gone wrong in this position, with its secrets and its whole `record`. */
  get failure(): Problem | undefined {
    return this.#failed?.at === this.recording ? this.#failed.problem : undefined;
  }

  /** The table of whoever has the screen. */
  get table(): Table {
    const audience = audienceAt(this);
    if (!this.#tables.has(audience)) this.#tables.set(audience, this.#keptTable(audience));
    return this.#tables.get(audience)!;
  }

  /** Whether a step that needs no person waits for the pace that the people pick. */
  get isPaced(): boolean {
    return !this.#ui.pacesOnlyBots || playersAt(this.recording).some(Boolean);
  }

  /** Whether the next step waits for a person to throw their die. The record shows no trace of that. */
  get awaitsRoll(): boolean {
    return this.#needsRoll(this.recording.match);
  }

  roll(): void {
    this.#rolledAt = this.recording.match;
  }

  /** Whether a decision of the person at the screen could be undone. Where that could tell a secret, it says no. */
  isUndoable(decision: unknown): boolean {
    const seat = audienceAt(this);
    if (typeof seat !== 'number' || hasSecrets(this.recording)) return false;
    const tried = catchProblem(() => [
      ...playOn(this.recording, { move: { seat, decision }, to: this.recording.match.step + 1 }),
    ]);
    return !isLeft(tried) && canUndo(tried.right.at(-1)!.recording, seat);
  }

  /** This person says that they have the screen. */
  take(seat: number): void {
    this.holder = seat;
    this.#onChange();
  }

  /** This person is to move next. If the screen was on its way to someone, nobody is then known to hold it. */
  choose(seat: number): void {
    if (handOverTo(this) !== undefined) this.holder = null;
    this.chosenSeat = seat;
    this.#onChange();
  }

  async undo(seat: number): Promise<void> {
    this.choose(seat);
    unwrap(await this.#host.undo(seat, {}));
  }

  /** Seats other players. Where people shared the screen, nobody is then known to hold it. */
  async seat(players: Seated): Promise<void> {
    if (peopleAt(this.recording).length > 1) this.holder = null;
    unwrap(await this.#host.amend((recording) => seatPlayers(recording, players)));
  }

  close(): void {
    this.#isClosed = true;
    this.#thread.close();
    void this.#host.close();
  }

  /** A table that is watched once, since the host plays the whole game again for each new watcher. */
  #keptTable(audience: Audience): Table {
    const table = this.#host.table(audience);
    const listeners = new Set<(seen: Seen) => void>();
    let last: Seen | undefined;
    table.watch((seen) => {
      last = { ...seen, steps: storyAfter(last?.steps ?? [], seen) };
      if (!hasSecrets(this.recording)) this.holder = undefined;
      this.#onChange();
      for (const listener of listeners) listener(seen);
    });
    return {
      ...table,
      move: (decision) => this.#move(table, decision),
      watch(listener) {
        listeners.add(listener);
        if (last) listener(last);
        return () => listeners.delete(listener);
      },
    };
  }

  async #move(table: Table, decision: unknown): Promise<OrProblem<void>> {
    const before = this.#drawing;
    const moved = await table.move(decision);
    if (isLeft(moved))
      return this.#drawing === before ? moved : this.#drawing!.given.then(() => this.#move(table, decision));
    this.chosenSeat = undefined;
    this.#onChange();
    return moved;
  }

  #fail(problem: Problem): void {
    if (problem.kind === 'outOfDraws') {
      const given = this.#host.amend((recording) => withFreshDraw(recording, problem));
      this.#drawing = { step: this.recording.match.step, given };
      return;
    }
    const record = problem.record && this.#text + problem.record;
    this.#failed = { problem: { ...problem, ...(record && { record }) }, at: this.recording };
    this.#onChange();
  }

  #needsRoll({ next, state }: Match): boolean {
    return next.kind === 'auto' && peopleAt(this.recording).includes(this.#ui.rollerIn?.(state) ?? -1);
  }

  #isHeld(): boolean {
    return !this.isShown || isAsking() || paceOf(this.#ui.game.name) === 'Paused';
  }

  async #pace(): Promise<Enough> {
    if (this.#drawing?.step === this.recording.match.step) return () => true;
    if (!this.isPaced) return burst();
    const pace = (): number => PACES[paceOf(this.#ui.game.name)];
    const isRolled = (): boolean => this.#rolledAt === this.recording.match;
    await waitFor(() => (this.#isClosed || isRolled() ? 0 : this.#isHeld() || this.awaitsRoll ? Infinity : pace()));
    if (pace() > 0) return () => true;
    const isOver = burst();
    return (transition) => isOver(transition) || this.#needsRoll(transition.after);
  }

  async #think(recording: Recording): Promise<Move | undefined> {
    const { step } = recording.match;
    // A move that only lacked a draw is not thought out again.
    if (this.#drawing?.step === step && this.#thought?.step === step) return this.#thought.move;
    this.#thought = { step, move: this.#thread.ask({ text: this.text, step, players: playersAt(recording) }) };
    const move = await this.#thought.move;
    if (this.#isHeld()) await waitFor(() => (this.#isClosed || !this.#isHeld() ? 0 : Infinity));
    return move;
  }
}
