/** The games of a served folder. Each is loaded at its first request, and dropped from memory when it is idle. */
import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { assertSeating } from '#core/bots';
import { type Host, playerNamed, type Recording, save, seatPlayers, startRecording } from '#core/live';
import { lawOf, placed, type Problem, ProblemError, refuse } from '#core/problem';
import { timeAsName } from '../storage/output-file.js';
import { tryTo } from '../storage/read-file.js';
import { writePrivate } from '../storage/served-folder.js';
import { report, reportError } from '../terminal/exit.js';
import { explain } from '../terminal/explain-problem.js';
import { warn } from '../terminal/output.js';
import { secretSeed } from '../terminal/seeds.js';
import type { Rules } from './rules.js';
import { openServedGame, type ServedGame } from './served-game.js';

/** From seats to the names of their bots, or to `person`. */
type BotNames = Readonly<Record<string, string>>;

interface InMemory {
  readonly opened: Promise<ServedGame>;
  users: number;
  idle?: NodeJS.Timeout;
}

const IDLE_MS = 60_000;
const RECORD = '.jsonl';
/** No command takes such a file for one of the folder's records, so `verify` and `migrate` see only live games. */
const FAILED = '.failed';

/** The recording with these bots in their seats. It throws if a seat or a bot is unknown. */
export function withBots(recording: Recording, bots: BotNames): Recording {
  assertSeating(bots, recording.match.seats.length);
  const players = Object.entries(bots).map(([seat, name]) => [seat, playerNamed(recording.game, name)] as const);
  return seatPlayers(recording, Object.fromEntries(players));
}

async function namesIn(folder: string, ending: string): Promise<string[]> {
  const files = existsSync(folder) ? await readdir(folder) : [];
  const names = files.filter((file) => file.endsWith(ending)).map((file) => file.slice(0, -ending.length));
  return names.sort().reverse();
}

const fileIn = (folder: string, name: string, ending: string): string | undefined =>
  !/[/\\\0]/.test(name) && existsSync(join(folder, name + ending)) ? join(folder, name + ending) : undefined;

/** The games of one folder, by their ids. */
export class Games {
  readonly #folder: string;
  readonly #failedFolder: string;
  readonly #rules: Rules;
  readonly #inMemory = new Map<string, InMemory>();
  /** Records that did not load. One is tried again once its file has changed, since loading may stall. */
  readonly #unloadable = new Map<string, { readonly problem: Problem; readonly changed: number }>();
  readonly #failedFiles = new Set<string>();

  constructor(folder: string, rules: Rules) {
    this.#folder = folder;
    this.#failedFolder = join(folder, 'failed');
    this.#rules = rules;
  }

  /** Every game's id, newest first. */
  ids(): Promise<string[]> {
    return namesIn(this.#folder, RECORD);
  }

  /** The name of every failed record, newest game first. */
  failedNames(): Promise<string[]> {
    return namesIn(this.#failedFolder, FAILED);
  }

  /** The records that have been asked for, and did not load. */
  unloadable(): { id: string; problem: string }[] {
    const stillThere = [...this.#unloadable].filter(([id]) => this.fileOf(id));
    return stillThere.map(([id, { problem }]) => ({ id, problem: explain(problem) }));
  }

  /** A game's record, if there is one. */
  fileOf(id: string): string | undefined {
    return fileIn(this.#folder, id, RECORD);
  }

  /** A failed record, if there is one. */
  failedFileOf(name: string): string | undefined {
    return fileIn(this.#failedFolder, name, FAILED);
  }

  /** Whether there is such a game. */
  has(id: string): boolean {
    return this.#inMemory.has(id) || this.fileOf(id) !== undefined;
  }

  /** A new game that is not stored yet. A fault of the rules leaves its failed record. */
  async begin(setup: unknown, bots: BotNames): Promise<{ id: string; recording: Recording }> {
    const id = `${timeAsName()}-${randomBytes(5).toString('hex')}`;
    const start = (): Recording => withBots(startRecording(this.#rules.game, { setup, seed: secretSeed() }), bots);
    try {
      return { id, recording: await this.#rules.newRun()(start) };
    } catch (error) {
      if (error instanceof ProblemError && lawOf(error.cause)) this.#keepFailure(id, error.cause);
      throw error;
    }
  }

  /** Stores a game from `begin`. */
  store(id: string, recording: Recording): Promise<void> {
    return writePrivate(join(this.#folder, id + RECORD), save(recording));
  }

  /** Does something with a game, which stays in memory meanwhile. It throws a problem if the record does not load. */
  async use<Result>(id: string, work: (host: Host) => Result | Promise<Result>): Promise<Result> {
    const game = this.#inMemory.get(id) ?? this.#load(id);
    game.users++;
    clearTimeout(game.idle);
    const { host } = await game.opened;
    try {
      return await work(host);
    } finally {
      if (--game.users === 0) game.idle = setTimeout(() => void this.#dropIfIdle(id, game), IDLE_MS);
    }
  }

  /** Resolves once every change that was begun is stored. No other is begun. */
  async close(): Promise<void> {
    await Promise.allSettled([...this.#inMemory.values()].map(async ({ opened }) => (await opened).host.close()));
  }

  #load(id: string): InMemory {
    const file = join(this.#folder, id + RECORD);
    const changed = tryTo('read it', file, () => statSync(file)).ctimeMs;
    const known = this.#unloadable.get(id);
    if (known?.changed === changed) refuse(known.problem);
    this.#unloadable.delete(id);

    let lastSaid: string | undefined;
    const onFailure = (problem: Problem): void => {
      if (lastSaid !== explain(problem)) this.#keepFailure(id, problem);
      lastSaid = explain(problem);
    };
    const game = { opened: openServedGame(file, this.#rules, onFailure), users: 0 };
    this.#inMemory.set(id, game);
    game.opened.catch((error: unknown) => {
      this.#inMemory.delete(id);
      if (!(error instanceof ProblemError)) return;
      const problem = placed(error.cause, { file });
      if (!known || explain(known.problem) !== explain(problem)) report(problem);
      // Bad input with no line is a matter of the disk or of a lock, which may pass while the file stays the same.
      const mayPass = problem.kind === 'badInput' && problem.line === undefined;
      this.#unloadable.set(id, { problem, changed: mayPass ? NaN : changed });
    });
    return game;
  }

  async #dropIfIdle(id: string, game: InMemory): Promise<void> {
    const { idle } = game;
    const served = await game.opened;
    await served.host.settled();
    if (game.users > 0 || game.idle !== idle) return;
    this.#inMemory.delete(id);
    served.release();
  }

  /** Tells the host of a problem, and keeps the first failed record of each step. */
  #keepFailure(id: string, problem: Problem): void {
    report(placed(problem, { file: join(this.#folder, id + RECORD) }));
    const { record, step = 0 } = problem;
    const file = join(this.#failedFolder, `${id}-${step}${FAILED}`);
    if (record === undefined || this.#failedFiles.has(file)) return;
    this.#failedFiles.add(file);
    const write = async (): Promise<void> => {
      tryTo('write it', file, () => mkdirSync(this.#failedFolder, { recursive: true, mode: 0o700 }));
      await writePrivate(file, record);
      warn(`Saved the failed game in ${file}`);
    };
    write().catch(reportError);
  }
}
