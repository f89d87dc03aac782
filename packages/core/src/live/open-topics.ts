/** Moves that cross: what a game in progress remembers of each topic, so that it can tell whether a late move still holds. */
import type { Choice } from '../contract/choice.js';
import { choicesOf, findDecision, type Move } from '../engine/choices.js';
import { gameOf, type Match } from '../engine/match.js';
import type { Transition } from '../engine/step.js';
import { vetoIn } from '../engine/why-not.js';
import { sameJson } from '../json/json.js';

/** The positions from this match up to the next stretch, in all of which a seat had the same decisions on a topic. */
interface Stretch {
  readonly match: Match;
  readonly earlier: Stretch | undefined;
}

/** A topic that a seat has now, and has had in each of the `past` positions, without moving. */
export interface OpenTopic {
  readonly seat: number;
  readonly topic: unknown;
  readonly past: Stretch;
}

type SeatAndTopic = Pick<OpenTopic, 'seat' | 'topic'>;

const isAbout = ({ seat, topic }: SeatAndTopic, other: Choice | SeatAndTopic): boolean =>
  other.seat === seat && other.topic !== undefined && sameJson(other.topic, topic);

const choicesAbout = (subject: SeatAndTopic, { next }: Match): Choice[] =>
  choicesOf(next).filter((choice) => isAbout(subject, choice));

/** A topic may last all game, as one for resigning would, so a match is kept only where it could allow something else. */
function extend(subject: SeatAndTopic, earlier: Stretch | undefined, match: Match): Stretch {
  if (!earlier) return { match, earlier };
  const optionsIn = (one: Match): { legal: unknown; forms: readonly unknown[] }[] =>
    choicesAbout(subject, one).map(({ legal, forms = [] }) => ({ legal, forms }));
  const now = optionsIn(match);
  const restsOnView = gameOf(match).whyNot !== undefined && now.some(({ forms }) => forms.length > 0);
  return !restsOnView && sameJson(optionsIn(earlier.match), now) ? earlier : { match, earlier };
}

/** The open topics after one more step. */
export function topicsAfter(topics: readonly OpenTopic[], { before, step, after }: Transition): OpenTopic[] {
  const open: OpenTopic[] = [];
  for (const { seat, topic } of choicesOf(before.next)) {
    if (topic === undefined || seat === step.seat) continue;
    const subject = { seat, topic };
    if (open.some((other) => isAbout(subject, other)) || choicesAbout(subject, after).length === 0) continue;
    const known = topics.find((other) => isAbout(subject, other));
    open.push({ seat, topic, past: extend(subject, known?.past, before) });
  }
  return open;
}

function allows(subject: SeatAndTopic, match: Match, decision: unknown): boolean {
  return choicesAbout(subject, match).some((choice) => {
    const found = findDecision(choice, decision);
    return found !== undefined && vetoIn(match, choice)?.(found) === undefined;
  });
}

/** Whether one topic has allowed this move in every position from step `seen`, which is past, until `now`. */
export function stillHolds(topics: readonly OpenTopic[], now: Match, { seat, decision }: Move, seen: number): boolean {
  return topics.some((open) => {
    if (open.seat !== seat || !allows(open, now, decision)) return false;
    for (let at: Stretch | undefined = open.past; at && allows(open, at.match, decision); at = at.earlier)
      if (at.match.step <= seen) return true;
    return false;
  });
}
