import { type ComponentChildren, render } from 'preact';
import { App } from './app.js';
import { allGames } from './games/all-games.js';
import { pageData, usersGame } from './parts/page-data.js';
import { Report } from './report/report.js';
import './style.css';
import 'uplot/dist/uPlot.min.css';

const show = (page: ComponentChildren): void => render(page, document.querySelector('#app')!);

if (pageData.simulation) show(<Report {...pageData.simulation} />);
else
  usersGame().then(
    (game) => show(<App games={allGames(game)} />),
    (error: unknown) =>
      show(
        <p class="warning" role="alert">
          The rules cannot run in a browser: {String(error)}
        </p>,
      ),
  );
