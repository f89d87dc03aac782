/** The search beside the runs: many short tries on one setup, each from a position that has shown something seldom seen. */
import type { Draw } from '../../contract/chance.js';
import { quickDraw } from '../../engine/bot-dice.js';
import { type Move, optionalIn } from '../../engine/choices.js';
import { nearestMove } from '../../engine/list-moves.js';
import { moveOf, type StepInput } from '../../engine/step.js';
import type { CheckedGame, Subject } from '../play-under-laws.js';
import { Frontier, type Start } from './frontier.js';
import { kindOf, verbOf } from './kinds.js';
import { run, type RunPlan } from './one-run.js';
import {
  FAIR_DICE,
  type Habits,
  ignoringAdvice,
  OBEDIENT,
  pick,
  type RandomPlayer,
  randomPlayer,
  type RunPlayer,
  scriptedPlayer,
  type Taste,
  varyingPlayer,
} from './players.js';
import {
  goBack,
  lastDecisionIn,
  matchIn,
  type SeededSubject,
  type Position,
  positionAfter,
  wayTo,
} from './position.js';
import { usualOwnBots } from './run-planner.js';

/** How far a try goes, in spans of its start. */
const LENGTHS = [0.5, 1, 1, 2];

/** It goes on while rare steps are at most so far apart. */
const RARE_GAP = 10;

/** A move is worth repeating for so many steps after something rare. A climb need not show at each step: tens rise less often than ones. */
const REPEATS_AFTER_RARE = 2;

/** How many more games the bots may play, and how much of a search's steps those may take. */
const MORE_GAMES = { most: 6, share: 1 / 3 };

/** With overtime, a game gets up to so many times as long. */
const OVERTIME = 2;

/** In steps. */
const FIRST_TRY = 20;
const LONG_TRY = 60;

const SHORT_PATIENCES = [2, 2, 4, Infinity];

/** A variation goes back by up to so many steps. */
const MOST_VARIED = 4;

/** One try in so many varies a rare decision. */
const TRIES_FOR_EACH_DECISION = 5;

/** Looking at so many values of the state counts as one more step. */
const VALUES_A_STEP = 200;

/** What it costs, in steps, to begin a try, and to look in vain for a move that `whyNot` allows. */
const STEPS_A_TRY = 2;
const STEPS_WHEN_STUCK = 200;

/** The search ends when it has seen nothing new for so many steps, and for half of all its steps. */
const PATIENCE = 10_000;

/** How the caller takes part in a search. */
export interface SearchHooks extends Pick<RunPlan, 'lawsFor'> {
  /** Gives the taste of a try's player, in place of the search's own. */
  readonly taste?: (() => Taste | undefined) | undefined;
  /** Gives where a try starts, in place of the search's own choice. */
  readonly start?: (() => Start | undefined) | undefined;
  /** Told of each position that the search reaches. */
  readonly onPosition?: ((position: Position) => void) | undefined;
}

/** A search of one setup. It gives the game of each try. */
export class GuidedSearch {
  readonly frontier: Frontier;
  readonly #origin: SeededSubject;
  /** A try is too short to pay for the laws of a whole game. */
  readonly #subject: Subject;
  readonly #hooks: SearchHooks;
  readonly #draw: Draw;
  /** Where the try under way has got to, and how many steps ago it last showed something rare. */
  #position: Position | undefined;
  #sinceRare = 0;
  #tries = 0;
  #timesStuck = 0;

  constructor(origin: SeededSubject, hooks: SearchHooks = {}, frontier: Frontier = new Frontier(origin.seed)) {
    this.frontier = frontier;
    this.#origin = origin;
    this.#subject = { ...origin.subject, laws: origin.subject.laws.filter(({ scope }) => scope !== 'game') };
    this.#hooks = hooks;
    this.#draw = quickDraw(origin.seed);
  }

  /** Follows a game from its start, and keeps every position of it. */
  follow(script: readonly StepInput[]): CheckedGame {
    return this.#wholeGame(scriptedPlayer(script, this.#player(), false, script.length), { to: script.length });
  }

  /** Lets the seats' own bots play a game, and keeps every position of it. They get further than chance does. */
  followBots(maxSteps: number): CheckedGame {
    const { subject, seed } = this.#origin;
    const player = randomPlayer(subject.game, `${seed}/bots/${this.#tries++}`, OBEDIENT);
    return this.#wholeGame(player, { to: maxSteps, botOf: usualOwnBots(subject.game) });
  }

  /** `search`, with some of its steps spent on more games of the bots and their overtime. Which limits one game meets is luck. */
  *searchAfterMoreGames(budget: number, maxSteps: number): Generator<CheckedGame> {
    const until = this.#spent + budget;
    for (let games = 0; games < MORE_GAMES.most && until - this.#spent > budget * (1 - MORE_GAMES.share); games++) {
      yield this.followBots(maxSteps);
      yield* this.overtime(maxSteps);
    }
    yield* this.search(until - this.#spent, maxSteps);
  }

  /**
   * Keeps a game from ending, since it meets the limits of its supplies only if it lasts. Each move that ends it is taken
   * back, and from then on that seat passes the time where its bot advises another such move.
   */
  *overtime(maxSteps: number, end: Position | undefined = this.#position): Generator<CheckedGame> {
    if (!end) return;
    const plan = {
      to: Math.min(maxSteps, matchIn(end).step * OVERTIME),
      botOf: usualOwnBots(this.#origin.subject.game),
    };
    const endings = new Set<string>();
    const nameOf = ({ seat, decision }: Move): string => `${seat} ${verbOf(kindOf(decision))}`;
    this.#position = end;
    while (this.#position && matchIn(this.#position).next.kind === 'over') {
      const last = lastDecisionIn(this.#position);
      if (!last || endings.has(nameOf(last.move))) break;
      endings.add(nameOf(last.move));
      const player = this.#player(last.from, { ...this.frontier.tastes.saver([]), ...OBEDIENT });
      const stalling = ignoringAdvice(player, (advice) => endings.has(nameOf(advice)));
      yield this.#playOn(last.from, stalling, plan, Infinity);
    }
    if (this.#position !== end) this.frontier.keepGame(this.#position);
  }

  /** Searches for so many steps, or until nothing is new. It begins where the last game ended. No game gets longer than `maxSteps`. */
  *search(budget: number, maxSteps: number): Generator<CheckedGame> {
    const { novelty } = this.frontier;
    const until = this.#spent + budget;
    let lastNews = this.#spent;
    for (let tries = 0; this.#spent < until && this.#spent - lastNews < Math.max(PATIENCE, lastNews); tries++) {
      const { news } = novelty;
      yield tries > 0 ? this.#nextTry(maxSteps) : this.#goOn(this.#position, FIRST_TRY, maxSteps);
      if (novelty.news > news) lastNews = this.#spent;
    }
  }

  /** What is soon over is worth doing again with other details. What lasts is worth saving up for one more of. */
  #nextTry(to: number): CheckedGame {
    const rare = this.#draw(1, TRIES_FOR_EACH_DECISION) === 1 && this.frontier.tastes.afterRareDecision();
    if (rare) return this.#vary(rare, to);
    const start = this.#hooks.start?.() ?? this.frontier.pick();
    if (!start) return this.#goOn(undefined, FIRST_TRY, to);
    const { position, span, models } = start;
    if (models) return this.#playOn(position, varyingPlayer(models, this.#player(position), false), { to }, span);
    if (this.#draw(0, 1) === 0) return this.#goOn(position, span, to);
    if (this.#draw(1, LONG_TRY) > span) return this.#vary(position, to);
    return this.#playOn(
      position,
      this.#player(position, this.frontier.saver(position)),
      { to },
      span * pick([1, 2], this.#draw),
    );
  }

  #vary(position: Position, to: number): CheckedGame {
    const { from, moves } = goBack(position, this.#draw(1, MOST_VARIED));
    const interjects = this.#draw(0, 2) > 0 && optionalIn(matchIn(from).next).length > 0;
    const player = varyingPlayer(moves, this.#player(position, FAIR_DICE), interjects);
    return this.#playOn(from, player, { to }, moves.length + (interjects ? 4 : 1));
  }

  #goOn(from: Position | undefined, span: number, to: number): CheckedGame {
    const length = span * pick(LENGTHS, this.#draw);
    // Bots take a game further, and a short try is better spent on what they would not do.
    const asksBots = this.#draw(1, LONG_TRY) <= length && this.#draw(1, 4) > 1;
    const player = this.#repeating(
      this.#player(from, asksBots ? FAIR_DICE : length < FIRST_TRY ? this.#hurried() : {}),
    );
    const botOf = asksBots ? usualOwnBots(this.#origin.subject.game) : undefined;
    return this.#playOn(from, player, { to, botOf }, length);
  }

  /** A short try would seldom hold an optional move, at the usual rate. */
  #hurried(): Habits {
    return { patience: pick(SHORT_PATIENCES, this.#draw) };
  }

  /** Its work so far, in steps. */
  get #spent(): number {
    const { steps, work } = this.frontier.novelty;
    return steps + work / VALUES_A_STEP + this.#tries * STEPS_A_TRY + this.#timesStuck * STEPS_WHEN_STUCK;
  }

  #player(from?: Position, habits: Habits = {}): RandomPlayer {
    const taste = habits.taste ?? this.#hooks.taste?.() ?? this.frontier.tastes.pick(from, () => this.#position);
    return randomPlayer(this.#origin.subject.game, `${this.#origin.seed}/${this.#tries++}`, { ...habits, taste });
  }

  /** A move that has just led to something rare may do so again, so this player often repeats it. */
  #repeating(player: RunPlayer): RunPlayer {
    return {
      ...player,
      decide: (match, advice) => {
        const last = this.#sinceRare < REPEATS_AFTER_RARE && this.#position && moveOf(this.#position.transition.step);
        const move = (last && this.#draw(0, 1) === 1 && nearestMove(match, last)) || player.decide(match, advice);
        if (!move) this.#timesStuck++;
        return move;
      },
    };
  }

  #wholeGame(player: RunPlayer, plan: Pick<RunPlan, 'to' | 'botOf'>): CheckedGame {
    const played = this.#playOn(undefined, player, plan, Infinity);
    this.frontier.keepGame(this.#position);
    return played;
  }

  #playOn(
    from: Position | undefined,
    player: RunPlayer,
    plan: Pick<RunPlan, 'to' | 'botOf'>,
    length: number,
  ): CheckedGame {
    const { lawsFor, onPosition } = this.#hooks;
    this.#position = from;
    this.#sinceRare = 0;
    let end = (from ? matchIn(from).step : 0) + length;
    return run(this.#subject, player, {
      ...plan,
      seed: this.#origin.seed,
      lawsFor,
      from: wayTo(from),
      onStep: (transition) => {
        this.#position = positionAfter(this.#origin, this.#position, transition);
        this.#sinceRare = this.frontier.see(this.#position) ? 0 : this.#sinceRare + 1;
        if (this.#sinceRare === 0) end = Math.max(end, transition.step.step + Math.min(length, RARE_GAP));
        onPosition?.(this.#position);
      },
      stopsAt: ({ step }) => step >= end,
    });
  }
}
