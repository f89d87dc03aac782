import type { JSX } from 'preact';
import type { Served } from '../../src/server/page-data.js';
import { Dialogs } from '../parts/dialogs.js';
import { Boundary } from '../parts/errors.js';
import type { GameUi } from '../table/game-ui.js';
import { HostPage } from './host-page.js';
import { TablePage } from './table-page.js';
import './site.css';

interface Props {
  readonly served: Served;
  readonly games: readonly GameUi[];
}

/** What a link of `turnlog serve` shows. */
export function SitePage({ served, games }: Props): JSX.Element {
  const ui = games.find(({ game }) => game.name === served.game)!;
  return (
    <>
      <Boundary>{() => (served.to === 'host' ? <HostPage ui={ui} /> : <TablePage ui={ui} />)}</Boundary>
      <Dialogs />
    </>
  );
}
