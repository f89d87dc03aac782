/** A user's own game, shown through its `picture` or its `render`, and its `describe`. */
import { isRight } from 'fp-ts/lib/Either.js';
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Game, PictureChild } from '#core/contract';
import { sameJson } from '#core/json';
import { catchProblem, unwrap } from '#core/problem';
import { labelOf, pictureOfSeen, renderSeen, sentenceAgainstSeen } from '#core/screen';
import { Boundary } from '../../parts/errors.js';
import { MenuBar } from '../../parts/menu-bar.js';
import { useSteadyHeight } from '../../parts/use-steady-height.js';
import { choiceWith } from '../../table/choice-with.js';
import { Controls, decide, Decisions } from '../../table/decisions.js';
import { type Picking, type Pictured, PicturedContext } from '../../table/forms/picking.js';
import type { GameUi, PictureProps, ScreenProps } from '../../table/game-ui.js';
import { Story } from '../../table/story.js';
import { Lobby } from './lobby.js';
import { type Clicks, Svg, valuesIn } from './svg.js';

function Rendered({ text }: { readonly text: string | undefined }): JSX.Element | null {
  const columns = text?.split('\n').reduce((most, { length }) => Math.max(most, length), 1);
  return text ? (
    <pre class="rendered" tabIndex={0} style={{ '--columns': columns }}>
      {text}
    </pre>
  ) : null;
}

interface Props extends PictureProps {
  readonly picture?: PictureChild;
  readonly clicks?: Clicks;
}

function Picture({ shown, picture = pictureOfSeen(shown.game, shown), clicks }: Props): JSX.Element | null {
  const { game, seats, seat } = shown;
  const text = renderSeen(game, shown);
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

function picturedIn(picture: PictureChild, offer: Pictured['offer']): Pictured {
  const decisions = valuesIn(picture, 'decision');
  const shown = valuesIn(picture, 'item');
  const times = (item: unknown, among: readonly unknown[]): number => among.filter((one) => sameJson(one, item)).length;
  return {
    hasDecision: (decision) => decisions.some((one) => sameJson(one, decision)),
    hasItems: (items) => items.every((item) => times(item, shown) >= times(item, items)),
    offer,
  };
}

function Screen(props: ScreenProps): JSX.Element {
  const { ui, game, seen, extras } = props;
  const shown = { ...seen, game };
  const [picking, offer] = useState<Picking>();
  const picture = useMemo(() => catchProblem(() => pictureOfSeen(game, seen)), [seen]);
  const pictured = useMemo(() => picturedIn(isRight(picture) && picture.right, offer), [picture]);
  const clicks: Clicks = {
    seat: seen.seat,
    picking,
    isLegal: (decision) =>
      choiceWith(seen.choices, decision) !== undefined && !sentenceAgainstSeen(game, seen, decision),
    labelOf: (decision) => labelOf(game, decision),
    decide: (decision) => decide(props, decision),
  };
  return (
    <>
      <MenuBar menus={{ Program: extras.program?.() }}>{ui.title}</MenuBar>
      <main class="page own">
        <div class="position" ref={useSteadyHeight<HTMLDivElement>()}>
          <Boundary>{() => <Picture shown={shown} picture={unwrap(picture)} clicks={clicks} />}</Boundary>
        </div>
        <div class="side">
          <Controls {...props} />
          <PicturedContext.Provider value={pictured}>
            <Decisions {...props} />
          </PicturedContext.Provider>
          <Story {...props} />
          {extras.players}
        </div>
      </main>
    </>
  );
}

/** The page's way to show any game. */
export function uiOfUsersGame(game: Game): GameUi {
  const blurb = 'Your own game, with a person or a bot in each seat.';
  return { game, title: game.name, blurb, Lobby, Screen, Picture };
}
