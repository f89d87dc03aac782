/** Keeps a game's past as it was played, and lets it go on under the newest rules. */
import type { Game } from '../../contract/game.js';
import { gameOf, type Match, type NewVersion, RULES, WAITING, withFields } from '../../engine/match.js';
import { upgradeMatch, withVersions } from '../../engine/new-versions.js';
import { storableSetup } from '../../engine/parse-setup.js';
import { isJsonObject, sameJson } from '../../json/json.js';
import { fieldOf } from '../../json/paths.js';
import { assertUpgraded } from '../../laws/own-laws.js';
import { loadOpened } from '../../live/load.js';
import { close, RECORD, recordingOf, save } from '../../live/recording.js';
import { NO_HISTORY } from '../../live/undo-history.js';
import { list } from '../../problem/format-problem.js';
import { callAtStep, refuseInput } from '../../problem/problem-error.js';
import { writeNewVersion } from '../../record/write-record.js';
import { lastVersionOf, type OpenRecord } from '../../replay/open-record.js';
import type { ReadLimits } from '../../replay/play-decisions.js';
import type { Migration } from './migration.js';

/** A rule that waits has yet to give its state. So the upgrades are tried on the one that it began with. */
function tryUpgrades(match: Match, coming: readonly NewVersion[]): Match {
  let upgraded = withFields(match, { state: match[WAITING]?.state ?? match.state });
  for (const change of coming) {
    upgraded = upgradeMatch(upgraded, change);
    assertUpgraded(upgraded);
  }
  if (upgraded.next.kind === 'over')
    refuseInput(
      `under version ${gameOf(upgraded).version} the game would be over at once. Let it end under its own rules.`,
    );
  return upgraded;
}

/** The parts that every new game's state has, and this one lacks. */
function missingParts({ initial }: Game, { state, setup }: Match): string[] {
  const fresh = initial(setup);
  return isJsonObject(fresh)
    ? Object.keys(fresh).filter((key) => fresh[key] !== undefined && fieldOf(state, key) === undefined)
    : [];
}

/** The record with a change to the newest version at its end. It throws a `ProblemError` if there can be none. */
export function fromNow(opened: OpenRecord, text: string, { maxSteps }: ReadLimits): Migration {
  const { newest: game } = opened;
  const last = lastVersionOf(opened);
  const old = close(loadOpened(opened, text, { maxSteps }));
  if (last.game === game || old.match.next.kind === 'over') return { status: 'unchanged' };
  const line = opened.record.skippedNewVersion;
  if (line) refuseInput('the key "newVersion" would be read as a change of rules. Give it another name.', { line });

  const change = { game, setup: storableSetup(game, last.setup), after: old.match.step };
  const coming = [...old.match[RULES].coming, change];
  const upgraded = callAtStep(change.after, () => tryUpgrades(old.match, coming));
  const missing = callAtStep(change.after, () => missingParts(game, upgraded));
  const draft = writeNewVersion(old[RECORD], {
    newVersion: game.version,
    after: change.after,
    game: game.name === last.game.name ? undefined : game.name,
    setup: sameJson(change.setup, last.setup) ? undefined : change.setup,
  });
  const migrated = {
    status: 'migrated',
    text: save(recordingOf(withVersions(old.match, coming), draft, NO_HISTORY)),
  } as const;
  if (missing.length === 0) return migrated;
  return { ...migrated, warning: `its state lacks ${list(missing)}, which a new game has. Does "upgrade" add that?` };
}
