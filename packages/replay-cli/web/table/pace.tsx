import { isRight } from 'fp-ts/lib/Either.js';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { botMoves, isBotAsked } from '#core/bots';
import type { Bot } from '#core/contract';
import { type Match, type Move, seatsAsked } from '#core/engine';
import { attempt, isAsking } from '../parts/dialogs.js';
import { messageOf, Warning } from '../parts/errors.js';
import { useKept } from '../parts/storage.js';
import type { TableProps } from './game-ui.js';
import { findBotsAt } from './people.js';
import { playAt, type TableState } from './table-state.js';

/** The steps that take themselves: automatic ones, and the moves of bots. */

/** The milliseconds between steps that need no person. */
const PACES = { Slow: 1200, Steady: 450, Fast: 0, Paused: Infinity };
const BURST_MS = 30;

/** A seat whose bot is missing waits, as a person's does. */
const readyBots = (table: TableState): (Bot | undefined)[] =>
  findBotsAt(table).map((bot) => (isRight(bot) ? bot.right : undefined));

/** The matches in which every bot has passed. They are not asked again while the game waits for people. */
const passed = new WeakSet<Match>();

function needsNobody(table: TableState): boolean {
  const { match } = table.recording;
  const bots = readyBots(table);
  if (passed.has(match)) return seatsAsked(match.next).some((seat) => bots[seat]);
  return match.next.kind === 'auto' || isBotAsked(match, bots);
}

function moveOfBots(match: Match, table: TableState): Move | undefined {
  const move = botMoves(readyBots(table))(match);
  if (!move) passed.add(match);
  return move;
}

/** Takes automatic steps and bots' moves, at a pace that the person picks here. */
export function Pace({ table, setTable }: TableProps): JSX.Element {
  const [pace, setPace] = useKept<keyof typeof PACES>('tab', 'pace', () => 'Steady');
  const [failed, setFailed] = useState<{ readonly at: TableState; readonly error: unknown }>();
  useEffect(() => {
    if (!needsNobody(table) || pace === 'Paused' || table === failed?.at) return undefined;
    function goOn(now: TableState): void {
      const until = performance.now() + BURST_MS;
      try {
        for (now of playAt(now, { moves: (match) => moveOfBots(match, table) }))
          if (pace !== 'Fast' || performance.now() > until) break;
      } catch (error) {
        setFailed({ at: now, error });
        throw error;
      } finally {
        setTable(now);
      }
    }
    const timer = setInterval(() => isAsking() || (clearInterval(timer), attempt(() => goOn(table))), PACES[pace]);
    return () => clearInterval(timer);
  }, [table, pace]);
  if (table === failed?.at) return <Warning>The game has stopped: {messageOf(failed.error)}</Warning>;
  return (
    <label class="inline">
      Pace{' '}
      <select value={pace} onChange={(event) => setPace(event.currentTarget.value as typeof pace)}>
        {Object.keys(PACES).map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </label>
  );
}
