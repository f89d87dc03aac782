import { render } from 'preact';
import 'uplot/dist/uPlot.min.css';
import { App } from './app.js';
import { boot } from './boot.js';
import { Report } from './report.js';
import './style.css';

render(boot.simulation ? <Report {...boot.simulation} /> : <App />, document.querySelector('#app')!);
