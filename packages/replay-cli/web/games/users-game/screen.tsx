/** A user's own game, shown through its `picture` or its `render`, and its `describe`. */
import { isRight } from 'fp-ts/lib/Either.js';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Game } from '#core/contract';
import { acceptMove, unlessForbidden, type Audience, labelOf } from '#core/engine';
import { seatedIn } from '#core/live';
import { catchProblem } from '#core/problem';
import { Boundary } from '../../parts/errors.js';
import { MenuBar } from '../../parts/menu-bar.js';
import { shownTo } from '../../parts/shown.js';
import { decide, Decisions } from '../../table/decisions.js';
import type { GameUi, PictureProps, ScreenProps, TableProps } from '../../table/game-ui.js';
import { Pace } from '../../table/pace.js';
import { audienceAt } from '../../table/people.js';
import { programMenu } from '../../table/program-menu.js';
import { Seats, withPlayers } from '../../table/seats.js';
import { Story } from '../../table/story.js';
import { Undo } from '../../table/undo.js';
import { NewGame } from './new-game.js';
import { type Clicks, Svg } from './svg.js';

function Rendered({ text }: { readonly text: string | undefined }): JSX.Element | null {
  const columns = text?.split('\n').reduce((most, { length }) => Math.max(most, length), 1);
  return text ? (
    <pre class="rendered" tabIndex={0} style={{ '--columns': columns }}>
      {text}
    </pre>
  ) : null;
}

function Picture({ shown, clicks }: PictureProps & { readonly clicks?: Clicks | undefined }): JSX.Element | null {
  const { game, seats, seat } = shown;
  const [picture, text] = [shown.picture(), shown.text()];
  if (!picture && !text) return null;
  return (
    <section class="panel text">
      {game.view && (
        <h2>
          As {seats[seat ?? -1]?.name ?? 'an onlooker'} sees it
          {shown.whole && <small> (the referee has no picture of its own)</small>}
        </h2>
      )}
      {picture ? <Svg picture={picture} clicks={clicks} /> : <Rendered text={text} />}
      {picture && text && (
        <details>
          <summary>As text</summary>
          <Rendered text={text} />
        </details>
      )}
    </section>
  );
}

function clicksOf(props: TableProps, seat: Audience): Clicks | undefined {
  const { game, match } = props.table.recording;
  if (typeof seat !== 'number') return undefined;
  return {
    isLegal: (decision) => isRight(catchProblem(() => acceptMove(match, unlessForbidden(match, { seat, decision })))),
    labelOf: (decision) => labelOf(game, decision),
    decide: (decision) => decide({ ...props, seat }, decision),
  };
}

function Table(props: TableProps): JSX.Element {
  const { table, setTable } = props;
  const { game, match } = table.recording;
  const audience = audienceAt(table);
  return (
    <main class="page own">
      <Boundary>
        {() => <Picture shown={shownTo(audience, table.recording.match)} clicks={clicksOf(props, audience)} />}
      </Boundary>
      <div class="side">
        <Decisions {...props} />
        <div class="row">
          <Pace {...props} />
          <Undo {...props} />
        </div>
        <Story table={table} />
        <details class="panel">
          <summary>Who plays</summary>
          <Seats
            game={game}
            seats={match.seats}
            seated={seatedIn(table.recording)}
            onChange={(seated) => setTable(withPlayers(table, seated))}
          />
        </details>
      </div>
    </main>
  );
}

function Screen(props: ScreenProps): JSX.Element {
  const { ui, table, setTable } = props;
  const [choosing, setChoosing] = useState(false);
  return (
    <>
      <MenuBar menus={{ Program: programMenu(props, { newGame: () => setChoosing(true) }) }}>{ui.title}</MenuBar>
      {table && !choosing ? (
        <Table table={table} setTable={setTable} />
      ) : (
        <main class="page narrow">
          <NewGame game={ui.game} last={table} onBegin={setTable} onCancel={table && (() => setChoosing(false))} />
        </main>
      )}
    </>
  );
}

export function uiOfUsersGame(game: Game): GameUi {
  return { game, title: game.name, blurb: 'Your own game, with a person or a bot in each seat.', Screen, Picture };
}
