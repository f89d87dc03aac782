/** What the screens of games with bots share: steps that take themselves, undo, and the story. */
import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { type Bot, botMoves, canUndo, describeStep, findBot, type Game, seatToMove, unwrap } from '#core';
import { attempt, isAsking } from '../parts/dialogs.js';
import { Boundary, messageOf, Warning } from '../parts/errors.js';
import { modules } from '../parts/page-data.js';
import { type Audience, stepShownTo } from '../parts/shown.js';
import { useKept } from '../parts/storage.js';
import type { TableProps } from './game-ui.js';
import { audienceAt, beforeHanding, botsAt, isHandedRound, peopleAt } from './people.js';
import { playAt, type TableState, undoAt } from './table-state.js';

/** The milliseconds between steps that need no person. */
const PACES = { Slow: 1200, Steady: 450, Fast: 0, Paused: Infinity };
const BURST_MS = 30;

function needsNobody(table: TableState): boolean {
  const { next } = table.recording.match;
  return next.kind === 'auto' || Boolean(botsAt(table)[seatToMove(next) ?? -1]);
}

const botNamed = (game: Game, name: string): Bot =>
  (modules.get(name) as Bot | undefined) ?? unwrap(findBot(game, name));

/** Takes automatic steps and bots' moves, at a pace that the person picks here. */
export function Pace({ table, setTable }: TableProps): JSX.Element {
  const [pace, setPace] = useKept<keyof typeof PACES>('tab', 'pace', () => 'Steady');
  const [failed, setFailed] = useState<{ readonly at: TableState; readonly error: unknown }>();
  useEffect(() => {
    if (!needsNobody(table) || pace === 'Paused' || table === failed?.at) return undefined;
    function goOn(now: TableState): void {
      const until = performance.now() + BURST_MS;
      const { game } = now.recording;
      try {
        const bots = botsAt(now).map((name) => (name ? botNamed(game, name) : undefined));
        for (now of playAt(now, { moves: botMoves(game, bots) }))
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

/** Takes back the last decision, where the engine allows the person who made it to. */
export function Undo({ table, setTable }: TableProps): JSX.Element {
  const { match } = table.recording;
  const people = peopleAt(table);
  const seat = people.find(
    (person) => canUndo(table.recording, person) && (!isHandedRound(table) || person === table.holder),
  );
  return (
    <button
      data-moves
      disabled={seat === undefined}
      onClick={() => attempt(() => setTable(undoAt(beforeHanding(table), seat!)))}
    >
      {seat !== undefined && people.length > 1 ? `Undo for ${match.seats[seat]!.name}` : 'Undo'}
    </button>
  );
}

/** One step of the story. Its words are worked out once for each audience. */
function Told({
  before,
  step,
  audience,
}: TableState['story'][number] & { readonly audience: Audience }): JSX.Element | null {
  const text = useMemo(
    () => describeStep(before.game, before.match, stepShownTo(audience, before, step)).join(' '),
    [step, audience],
  );
  return text ? (
    <li>
      <span>{step.step}</span>
      {text}
    </li>
  ) : null;
}

/** What has happened, the latest first. */
export function Story({ table }: Pick<TableProps, 'table'>): JSX.Element {
  const audience = audienceAt(table);
  return (
    <section class="panel story">
      <h2>The story</h2>
      <ol tabIndex={0}>
        {table.story.toReversed().map(({ before, step }) => (
          <Boundary key={step.step}>{() => <Told before={before} step={step} audience={audience} />}</Boundary>
        ))}
      </ol>
    </section>
  );
}
