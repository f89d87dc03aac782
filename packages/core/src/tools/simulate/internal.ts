/** `#core/tools/simulate`: what the command and the page use of this room. It is not published. */
export { addBatch, type Batch, batchPlayer, emptySums, type GameRange, rangesOf, type SimulatedGame } from './batch.js';
export { MOST_VALUES, nameOfValue, parseCounted } from './event-counts.js';
export { HEARTBEAT } from './heartbeat.js';
export { type Scenario, type SimulationPlan, usualBots } from './lineup.js';
export { type Figures, reportOf, type Shift, type SimulateReport, type Wins } from './report.js';
export { scenariosOf, SIMULATE_DEFAULTS } from './simulate.js';
export type { Interval, Mean } from './statistics.js';
