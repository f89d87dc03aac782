/** Hosts a game in the terminal, with a file as its store. */
import type { Searches, SeatBots } from '#core/bots';
import type { Game } from '#core/contract';
import { audienceOf, type Enough, Host, type Recording, viewOfNothing } from '#core/live';
import { type Problem, ProblemError, refuseInput } from '#core/problem';
import type { OutputFile } from '../storage/output-file.js';
import type { CtrlC } from './ctrl-c.js';
import type { DecisionInput } from './screens/decision-input.js';
import { SharedScreen } from './screens/shared-screen.js';

/** Who plays, and when to stop. */
export interface PlayersAndLimits {
  /** The newest rules. */
  readonly game: Game;
  /** With no bots at all, a file decides for every seat, and the referee's story is told. */
  readonly bots: ((recording: Recording) => SeatBots) | undefined;
  /** Where people's decisions come from under these rules. It may be the same as before. */
  readonly inputFor: (rules: Game) => DecisionInput;
  readonly searches: Searches;
  readonly quiet: boolean;
  readonly maxSteps: number;
  readonly ctrlC: CtrlC;
}

/** Why play stopped. */
export type StopReason = 'over' | 'maxSteps' | 'interrupted' | 'noMove' | Problem;

/** Bots play this long, or this many steps, before the record and the story are written. */
const [BURST_MS, BURST_STEPS] = [100, 250];

/** The longest time that a timer takes. */
const FOR_EVER_MS = 2 ** 31 - 1;

/** A game that is played into a file, which has the recording's text already. It begins at once. */
export class PlayToFile {
  readonly host: Host;
  readonly #players: PlayersAndLimits;
  #seated: { readonly rules: Game; readonly screen: SharedScreen } | undefined;
  /** The first thing that has ended play. */
  #end: { readonly reason: StopReason } | { readonly error: unknown } | undefined;

  constructor(recording: Recording, file: OutputFile, players: PlayersAndLimits) {
    const { game, bots, searches, maxSteps, ctrlC } = players;
    this.#players = players;
    this.host = new Host(recording, {
      game,
      store: {
        // A person's decision is on the disk before the next is asked for.
        append: (text, { byPerson }) => file.append(text, { sync: byPerson && bots !== undefined }),
        read: () => refuseInput('the terminal tells only the steps that it plays.'),
      },
      bots: bots ?? (() => []),
      pace: () => this.#pace(),
      run: async (work) => {
        if ((await ctrlC.unlessPressed(work)) !== 'interrupted') return;
        this.#stop({ reason: 'interrupted' });
        refuseInput('Ctrl-C was pressed.');
      },
      onFailure: (problem) =>
        this.#stop(file.appendFailed && 'error' in problem ? { error: problem.error } : { reason: problem }),
      checkpoints: bots ? 'waiting' : 'none',
      maxSteps,
      searches,
    });
  }

  get input(): DecisionInput | undefined {
    return this.#seated?.screen.input;
  }

  /** Plays until something stops the game. A failed write is thrown. */
  async play(): Promise<StopReason> {
    const { signal } = this.#players.ctrlC;
    const interrupt = (): void => this.#stop({ reason: 'interrupted' });
    if (signal.aborted) interrupt();
    signal.addEventListener('abort', interrupt);
    // Node would exit, with the record unclosed, if nothing were left that could settle a bot's promise.
    const keepAlive = setInterval(() => {}, FOR_EVER_MS);
    while (!this.#end) await this.#nextAction().catch((error: unknown) => this.#fail(error));
    await this.host.close();
    clearInterval(keepAlive);
    await this.#seated?.screen.tell().catch((error: unknown) => this.#fail(error));
    if ('error' in this.#end) throw this.#end.error;
    return this.#end.reason;
  }

  async #nextAction(): Promise<void> {
    await this.host.settled();
    const screen = await this.#catchUp();
    // A screen that is new has yet to be told the position.
    await this.host.settled();
    if (this.#end) return;
    const { next, step } = this.host.recording.match;
    if (next.kind === 'over') this.#stop({ reason: 'over' });
    else if (step >= this.#players.maxSteps) this.#stop({ reason: 'maxSteps' });
    else if (!(await screen.ask())) this.#stop({ reason: 'noMove' });
  }

  /** Waits for the reader of the story, so that a slow one does not make it pile up. */
  async #pace(): Promise<Enough> {
    await this.#catchUp().catch((error: unknown) => this.#fail(error));
    const until = performance.now() + BURST_MS;
    return ({ step }) => step.step % BURST_STEPS === 0 || performance.now() > until;
  }

  /** Tells the story so far. A new version has bots and keys of its own, so it gets a new screen. */
  async #catchUp(): Promise<SharedScreen> {
    await this.#seated?.screen.tell();
    const { recording } = this.host;
    if (this.#seated?.rules === recording.game) return this.#seated.screen;
    const { game, bots, quiet, inputFor } = this.#players;
    const seated = bots?.(recording) ?? [];
    const { step: after, undos, seats } = viewOfNothing(recording, null);
    const people = [...seats.keys()].flatMap((seat) => (seated[seat] ? [] : this.host.table(seat, { after, undos })));
    const story = quiet ? undefined : this.host.table(audienceOf(seated), { after, undos });
    const input = inputFor(recording.game);
    this.#seated?.screen.leave();
    if (input !== this.input) this.input?.close?.();
    this.#seated = { rules: recording.game, screen: new SharedScreen(game, { story, people }, input) };
    return this.#seated.screen;
  }

  /** A problem of the game or of a move is how play ends. Any other ends the command. */
  #fail(error: unknown): void {
    const isOfPlay =
      error instanceof ProblemError && (error.cause.step !== undefined || error.cause.kind === 'cannotUndo');
    this.#stop(isOfPlay ? { reason: error.cause } : { error });
  }

  #stop(end: { readonly reason: StopReason } | { readonly error: unknown }): void {
    this.#end ??= end;
    void this.host.close();
  }
}
