import { type ComponentChildren, type JSX, render } from 'preact';
import type { Game } from '#core/contract';
import { GAME_MODULE } from '../src/server/page-data.js';
import { App } from './app.js';
import { allGames } from './games/all-games.js';
import { Boundary, messageOf, Warning } from './parts/errors.js';
import { dropStrayInput } from './parts/keys.js';
import { loadModules, modules, pageData, useWatchWarning } from './parts/page-data.js';
import { Report } from './report/report.js';
import './style.css';
import { SitePage } from './site/site-page.js';
import 'uplot/dist/uPlot.min.css';

/** Whatever is wrong with the rules, the page goes on watching them. */
function Page({ draw }: { readonly draw: () => ComponentChildren }): JSX.Element {
  const warning = useWatchWarning();
  return (
    <>
      {warning && <Warning>{warning}</Warning>}
      <Boundary>{draw}</Boundary>
    </>
  );
}

const show = (draw: () => ComponentChildren): void => render(<Page draw={draw} />, document.querySelector('#app')!);

dropStrayInput();
if (pageData.simulation) show(() => <Report {...pageData.simulation!} />);
else
  loadModules().then(
    () => {
      const games = allGames(modules.get(GAME_MODULE) as Game | undefined);
      const { served } = pageData;
      show(() => (served ? <SitePage served={served} games={games} /> : <App games={games} />));
    },
    (error: unknown) => show(() => <Warning>The rules cannot run in a browser: {messageOf(error)}</Warning>),
  );
