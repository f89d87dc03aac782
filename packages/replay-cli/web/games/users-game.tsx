/** A user's own game, shown through its `render` and `describe`. */
import type { JSX } from 'preact';
import { audienceOf, type Game, renderMatch, seatToMove } from '#core';
import { attempt } from '../parts/dialogs.js';
import { MenuBar } from '../parts/menu-bar.js';
import { Decisions, Pace, Story } from '../table/controls.js';
import type { GameUi, PictureProps, ScreenProps } from '../table/game-ui.js';
import { programMenu } from '../table/program-menu.js';
import { newTable } from '../table/table-state.js';

function Picture({ game, match, seat }: PictureProps): JSX.Element | null {
  const text = renderMatch(game, match, seat);
  const viewer = seat === undefined ? seatToMove(match.next) : seat;
  if (!text) return null;
  return (
    <section class="panel">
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
  const match = table?.recording.match;
  // While a bot thinks, its hand stays hidden from the people at the table.
  const toMove = match && seatToMove(match.next);
  const asked = match?.seats[toMove ?? -1]?.bot ? undefined : toMove;
  return (
    <>
      <MenuBar menus={{ Program }}>{ui.title}</MenuBar>
      <main class="page narrow">
        {table && match ? (
          <>
            <Picture
              game={table.recording.game}
              match={match}
              seat={asked ?? audienceOf(match.seats.map(({ bot }) => bot))}
            />
            <Decisions {...props} table={table} />
            <Pace {...props} />
            <Story story={table.story} />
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
