/** A user's own game, shown through its `render` and `describe`. */
import type { JSX } from 'preact';
import type { Game } from '#core/engine/game';
import { audienceOf, renderMatch } from '#core/play/story';
import { attempt } from '../parts/dialogs.js';
import { MenuBar } from '../parts/menu-bar.js';
import { Decisions, Pace, Story } from '../table/play.js';
import { programMenu } from '../table/program.js';
import { newSession } from '../table/session.js';
import type { PictureProps, ScreenProps, Shown } from './shown.js';

function Picture({ game, match, seat }: PictureProps): JSX.Element | null {
  const text = renderMatch(game, match, seat);
  const viewer = seat === undefined && match.next.kind === 'choice' ? match.next.seat : seat;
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
  const { shown, session, setSession } = props;
  const newGame = (): void => setSession(newSession(shown.game, undefined));
  const Program = programMenu(props, {
    newGame,
    restart: ({ recording }) => setSession(newSession(recording.game, recording.match.setup)),
  });
  const match = session?.recording.match;
  // While a bot thinks, its hand stays hidden from the people at the table.
  const asked = match?.next.kind === 'choice' && !match.seats[match.next.seat]?.bot ? match.next.seat : undefined;
  return (
    <>
      <MenuBar menus={{ Program }}>{shown.title}</MenuBar>
      <main class="page narrow">
        {session && match ? (
          <>
            <Picture
              game={session.recording.game}
              match={match}
              seat={asked ?? audienceOf(match.seats.map(({ bot }) => bot))}
            />
            <Decisions {...props} session={session} />
            <Pace {...props} />
            <Story story={session.story} />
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

export function plainly(game: Game): Shown {
  return { game, title: game.name, blurb: 'Your own game, in its own words.', Screen, Picture };
}
