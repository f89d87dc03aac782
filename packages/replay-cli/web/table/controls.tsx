/** What the screens of games with bots share: steps that take themselves, the question to a person, and the story. */
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { botMoves, botsFor, describeOutcome, labelledOptions, type Move, seatToMove } from '#core';
import { attempt } from '../parts/dialogs.js';
import type { ScreenProps } from './game-ui.js';
import { playAt, type TableState } from './table-state.js';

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

/** The legal decisions of a person who is asked, or the outcome. */
export function Decisions({ table, setTable }: ScreenProps & { readonly table: TableState }): JSX.Element | null {
  const { game, match } = table.recording;
  const { next } = match;
  if (next.kind === 'over')
    return (
      <p class="outcome" role="status">
        {describeOutcome(next, match.seats)}
      </p>
    );
  if (needsNobody(table)) return null;
  const decide = (move: Move): void => attempt(() => setTable(playAt(table, { move }).next().value as TableState));
  return (
    <div class="decisions" role="group" aria-label="Your decision">
      <strong role="status">{match.seats[seatToMove(next)!]!.name}, your decision</strong>
      {labelledOptions(game, match).map(({ seat, decision, label }, index) => (
        <button key={index} class="primary" onClick={() => decide({ seat, decision })}>
          {label}
        </button>
      ))}
    </div>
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
