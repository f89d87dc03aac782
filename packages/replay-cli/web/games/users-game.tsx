/** A user's own game, shown through its `render` and `describe`. */
import type { JSX } from 'preact';
import { type Game, renderMatch, seatToMove } from '#core';
import { attempt } from '../parts/dialogs.js';
import { MenuBar } from '../parts/menu-bar.js';
import { Pace, Story, Undo } from '../table/controls.js';
import { Decisions } from '../table/decisions.js';
import type { GameUi, PictureProps, ScreenProps } from '../table/game-ui.js';
import { seatAtScreen } from '../table/people.js';
import { programMenu } from '../table/program-menu.js';
import { newTable } from '../table/table-state.js';

/** From this many lines, a wide screen has the controls beside the picture, where they need no scrolling. */
const TALL = 12;

function Picture({ game, match, seat }: PictureProps): JSX.Element | null {
  const text = renderMatch(game, match, seat);
  const viewer = seat === undefined ? seatToMove(match.next) : seat;
  if (!text) return null;
  const lines = text.split('\n');
  const columns = lines.reduce((most, { length }) => Math.max(most, length), 1);
  return (
    <section class={lines.length < TALL ? 'panel text' : 'panel text tall'} style={{ '--columns': columns }}>
      {game.view && <h2>As {match.seats[viewer ?? -1]?.name ?? 'an onlooker'} sees it</h2>}
      <pre class="rendered" tabIndex={0}>
        {text}
      </pre>
    </section>
  );
}

function Screen(props: ScreenProps): JSX.Element {
  const { ui, table, setTable } = props;
  const newGame = (): void => setTable(newTable(ui.game, undefined));
  const Program = programMenu(props, { newGame });
  return (
    <>
      <MenuBar menus={{ Program }}>{ui.title}</MenuBar>
      <main class="page narrow">
        {table ? (
          <>
            <Picture game={table.recording.game} match={table.recording.match} seat={seatAtScreen(table)} />
            <div class="side">
              <Decisions {...props} table={table} />
              <div class="row">
                <Pace {...props} />
                <Undo {...props} table={table} />
              </div>
              <Story story={table.story} />
            </div>
          </>
        ) : (
          <button class="primary" onClick={() => attempt(newGame)}>
            Begin a game
          </button>
        )}
      </main>
    </>
  );
}

export function textUiOf(game: Game): GameUi {
  return { game, title: game.name, blurb: 'Your own game, in its own words.', Screen, Picture };
}
