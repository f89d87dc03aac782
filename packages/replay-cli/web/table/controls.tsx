/** What the screens of games with bots share: steps that take themselves, undo, and the story. */
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { botMoves, botsFor, canUndo, seatToMove } from '#core';
import { attempt } from '../parts/dialogs.js';
import type { ScreenProps, TableProps } from './game-ui.js';
import { peopleIn } from './people.js';
import { playAt, type TableState, undoAt } from './table-state.js';

/** The milliseconds between steps that need no person. */
const PACES = { Slow: 1200, Steady: 450, Fast: 0, Paused: Infinity };
const BURST_MS = 30;

function needsNobody({ recording: { match } }: TableState): boolean {
  return match.next.kind === 'auto' || match.seats[seatToMove(match.next) ?? -1]?.bot !== undefined;
}

/** Takes automatic steps and bots' moves, at a pace that the person picks here. */
export function Pace({ table, setTable }: ScreenProps): JSX.Element {
  const [pace, setPace] = useState<keyof typeof PACES>('Steady');
  useEffect(() => {
    if (!table || !needsNobody(table) || pace === 'Paused') return undefined;
    function goOn(now: TableState): void {
      const until = performance.now() + BURST_MS;
      const { game, match } = now.recording;
      try {
        const bots = botsFor(game, match.seats).map((bot, seat) => (match.seats[seat]!.bot ? bot : undefined));
        for (now of playAt(now, { moves: botMoves(game, bots) }))
          if (pace !== 'Fast' || performance.now() > until) break;
      } catch (error) {
        setPace('Paused');
        throw error;
      } finally {
        setTable(now);
      }
    }
    const timer = setTimeout(() => attempt(() => goOn(table)), PACES[pace]);
    return () => clearTimeout(timer);
  }, [table, pace]);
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

/** Takes back the last decision, where the engine allows the person who made it to. */
export function Undo({ table, setTable }: TableProps): JSX.Element {
  const { match } = table.recording;
  const people = peopleIn(match);
  const seat = people.find((person) => canUndo(table.recording, person));
  return (
    <button disabled={seat === undefined} onClick={() => attempt(() => setTable(undoAt(table, seat!)))}>
      {seat !== undefined && people.length > 1 ? `Undo for ${match.seats[seat]!.name}` : 'Undo'}
    </button>
  );
}

/** What has happened, the latest first. */
export function Story({ story }: Pick<TableState, 'story'>): JSX.Element {
  return (
    <section class="panel story">
      <h2>The story</h2>
      <ol tabIndex={0}>
        {story.toReversed().map(({ step, text }) => (
          <li key={step}>
            <span>{step}</span>
            {text}
          </li>
        ))}
      </ol>
    </section>
  );
}
