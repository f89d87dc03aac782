/** Following a game from elsewhere, such as a bot's thread, without playing its whole record again for every move. */
import type { Game } from '../contract/game.js';
import type { Match } from '../engine/match.js';
import { parseRecord } from '../record/parse-record.js';
import { openRecord } from '../replay/open-record.js';
import { playDecisions } from '../replay/play-decisions.js';

/** How far a record has been followed. */
export interface Followed {
  readonly match: Match;
  readonly decisionsUsed: number;
  readonly undos: number;
  readonly draws: number;
}

/** The game after this step of a record that is known to load. `known` must be from a beginning of the same text. */
export function catchUp(games: readonly Game[], text: string, step: number, known?: Followed): Followed {
  const record = parseRecord(text);
  const undos = record.undone.count;
  const draws = record.draws.length;
  const stillHolds = known?.undos === undos && known.draws === draws && known.match.step <= step;
  let { match, decisionsUsed } = stillHolds ? known : { match: openRecord(games, record).start, decisionsUsed: 0 };
  const decisions = record.decisions.slice(decisionsUsed);
  for (const transition of playDecisions(match, record, { decisions, to: step, maxSteps: Infinity })) {
    match = transition.after;
    if (transition.step.seat !== undefined) decisionsUsed++;
  }
  return { match, decisionsUsed, undos, draws };
}
