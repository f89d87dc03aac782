/** What the command and the page use of simulations. */
export { addBatch, type Batch, batchPlayer, emptySums, type GameRange, rangesOf, type SimulatedGame } from './batch.js';
export { parseCounted } from './event-counts.js';
export type { Scenario, SimulationPlan } from './lineup.js';
export {
  changeRows,
  countRows,
  formatMean,
  LINK_NOT_CAUSE,
  type MeasureRow,
  metricRows,
  VARIANT_SHOWS_CAUSE,
} from './measure-tables.js';
export { type Figures, reportOf, type Shift, type SimulateReport, type Wins } from './report.js';
export { scenariosOf, SIMULATE_DEFAULTS } from './simulate.js';
export type { Interval } from './statistics.js';
