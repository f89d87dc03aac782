/** `#core`: what the command and the page use of the core. It is not published, and may change with them. */
export type { Blank } from './contract/forms.js';
export type { Bot, Game, Seat } from './contract/game.js';
export type { Keys, Pressed, Span } from './contract/key-bindings.js';
export { buildElement, type PictureChild, type PictureElement } from './contract/picture.js';
export { faultOfGame } from './contract/validate-game.js';
export { checkAnswer, describeBlank } from './engine/blanks.js';
export { isGenerator } from './engine/check-return-values.js';
export { acceptMove, choicesOf, type Move, seatsAsked, seatToMove } from './engine/choices.js';
export { blanksOf, withAnswers } from './engine/forms.js';
export { type Match, scriptOf, start } from './engine/match.js';
export {
  type LabelledOption,
  labelledOptions,
  labelOf,
  labelOfItem,
  parseAnswer,
  parseMove,
  promptsFor,
} from './engine/options-as-text.js';
export { parseSetup, storableSetup } from './engine/parse-setup.js';
export type { Step, StepInput } from './engine/runner.js';
export { asksSealed, openSetup, tell, type ToldStep, unknownSeat, viewOf } from './engine/secrets.js';
export { pictureOf, renderMatch } from './engine/show.js';
export { withParts } from './engine/with-parts.js';
export { BUNDLED_NAMES } from './games/bundled-names.js';
export { alignColumns, count, figure } from './games/format-text.js';
export { hash } from './json/hash.js';
export { type DeepReadonly, formatValue, isJsonObject, sameJson } from './json/json.js';
export { MAX_DEPTH } from './json/limits.js';
export { type Difference, fieldOf, type Path } from './json/paths.js';
export { type Line, linesOf } from './json/text-lines.js';
export { lawOf, LAWS, leakOf } from './laws/laws.js';
export { causeOfFailure, formatProblem, quote, wordingIn } from './problem/format-problem.js';
export {
  callAtStep,
  catchProblem,
  ProblemError,
  refuse,
  refuseInput,
  unwrap,
  unwrapAt,
} from './problem/problem-error.js';
export { badInput, eachProblem, type OrProblem, placed, type Problem, several } from './problem/problem.js';
export { parseRecord, warningsOf } from './record/parse-record.js';
export { botMoves, botsFor, findBot, type Seating, unknownSeatIn, usualBot } from './session/bots.js';
export { canUndo } from './session/for-a-seat.js';
export { loadOpened } from './session/load.js';
export type { InPlay } from './session/new-versions.js';
export { differentGames, lastSafeStep, openRecord, type OpenRecord, versionsOf } from './session/open-record.js';
export type { MoveSource } from './session/play-loop.js';
export { botsOfSeats, playerNamed, playersIn, seatedIn, seatPlayers } from './session/players.js';
export { MAX_STEPS, moveOfLine, type ReadLimits } from './session/recorded-moves.js';
export { changeDraws, type Recording, save, startRecording } from './session/recording.js';
export { recordedOutcome } from './session/replay-lenient.js';
export { endlessPlay } from './session/replay-strict.js';
export { replayToEnd } from './session/replay-strict.js';
export { replayOpened } from './session/replay.js';
export { whyNoSearch } from './session/search-bot.js';
export { type PlayOptions, Session } from './session/session.js';
export {
  audienceOf,
  describeEvent,
  describeFailedStep,
  describeNewVersion,
  describeOutcome,
  describeStep,
  formatEvent,
} from './session/story.js';
export { type Moment, Timeline } from './session/timeline.js';
export { valueHistory } from './session/value-history.js';
export { type Verdict, verdictOf, verifyOpened } from './session/verify.js';
export type { FullCheckOptions } from './tools/check/check-options.js';
export { type CheckPart, checkPart, type GameSoFar } from './tools/check/check-part.js';
export {
  type CheckReport,
  CheckTally,
  type FoundFailure,
  type Known,
  type PartReport,
} from './tools/check/check-report.js';
export { gameSoFar, partsOfCheck, RUNS_A_PART } from './tools/check/check.js';
export { CHECK_DEFAULTS } from './tools/check/one-run.js';
export type { EventAtStep, Row } from './tools/diff/align.js';
export type { GameEnd } from './tools/diff/compared-game.js';
export { describeCause, describeNoDifference, describeOutcomes } from './tools/diff/describe-diff.js';
export { diffGames, diffVariant, type VariantOptions } from './tools/diff/diff.js';
export {
  DEFAULT_CONTEXT,
  type DiffReport,
  type FirstDifference,
  MOST_DIFFERENCES,
} from './tools/diff/first-difference.js';
export { firstDifferenceFor } from './tools/diff/for-a-seat.js';
export { type Impact, impactOn, sumUp } from './tools/diff/impact.js';
export { type EventLog, isEventLog, parseEventLog, stepsOfEventLog } from './tools/diff/parse-event-log.js';
export { explore, type ExploreOptions, type ExploreReport, MAX_STATES } from './tools/explore/explore.js';
export { MAX_BRANCHES } from './tools/explore/state-graph.js';
export { type Failure, twinOf } from './tools/failure.js';
export { migrateOpened } from './tools/migrate/migrate.js';
export { type MigrateOptions, type Migration, notMigrated } from './tools/migrate/migration.js';
export { renewStateDigests } from './tools/migrate/renew-state-digests.js';
export { type StepUnderWay, stepUnderWay } from './laws/step-under-way.js';
export { emptyPartReport } from './tools/check/check-report.js';
export { inOrderOfLaws } from './tools/failure.js';
export { failureOfStall, replayFailure, tryShorterGames } from './tools/stalled-game.js';
export { HEARTBEAT } from './tools/simulate/heartbeat.js';
export * from './tools/simulate/index.js';
export type { Variant } from './tools/variant.js';
export type { Player, Seated } from './record/seated-line.js';
