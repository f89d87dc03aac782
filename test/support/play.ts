import { readFileSync } from 'node:fs';
import { askBot, begin, formatProblem, play, replay } from 'turnlog';

export function unwrap(result) {
  if (result._tag === 'Left') throw new Error(formatProblem(result.left));
  return result.right;
}

export function problemOf(result) {
  if (result._tag === 'Right') throw new Error('expected a problem');
  return result.left;
}

/** Lets bots play on from a `Progress`, and gathers all of its steps and appends. */
export function playOn({ recording, steps = [], append = '' }, maxSteps = Infinity) {
  const all = [...steps];
  const played = [];
  while (recording.match.next.kind !== 'over' && recording.match.step < maxSteps) {
    const move = recording.match.next.kind === 'auto' ? undefined : askBot(recording);
    const progress = unwrap(play(recording, move, { maxSteps }));
    recording = progress.recording;
    all.push(...progress.steps);
    played.push(progress);
  }
  return {
    recording,
    steps: all,
    // A recording that `load` has cut short has no appends to read.
    get append() {
      return append + played.map((progress) => progress.append).join('');
    },
  };
}

export const playOut = (game, options) => playOn(unwrap(begin(game, options)), options.maxSteps);

export const replayAll = (game, text, options?) => [...replay(game, text, options)].map(unwrap);

export const jsonLines = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

export const toText = (lines) => lines.map((line) => `${JSON.stringify(line)}\n`).join('');

export const projectFile = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');

/** The events of the types that `expected` has, each cut down to the fields that it has there. */
export function cutDownTo(expected, events) {
  const fields = new Map(expected.map((event) => [event.type, Object.keys(event)]));
  return events
    .filter(({ type }) => fields.has(type))
    .map((event) => Object.fromEntries(fields.get(event.type).map((key) => [key, event[key]])));
}
