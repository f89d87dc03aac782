/** Walks through a record by key. */
import { type Audience, tell } from '#core/engine';
import { figure } from '#core/games';
import { formatProblem } from '#core/problem';
import type { Timeline } from '#core/replay';
import { formatMatch, formatStep } from './format-story.js';
import { colours, plainLine } from './output.js';
import { Screen } from './screen.js';

const KEYS = '← → step  PgUp PgDn 10  Home End  a number and Enter jumps  q quit';

const JUMPS: Readonly<Record<string, number>> = {
  right: 1,
  down: 1,
  space: 1,
  return: 1,
  n: 1,
  l: 1,
  j: 1,
  left: -1,
  up: -1,
  backspace: -1,
  p: -1,
  b: -1,
  h: -1,
  k: -1,
  pagedown: 10,
  pageup: -10,
  end: Infinity,
  G: Infinity,
  home: -Infinity,
  g: -Infinity,
};

/** Shows one step at a time until the person leaves. It shows only what the audience knew. */
export async function stepThrough(timeline: Timeline, from: number, audience: Audience): Promise<void> {
  const screen = new Screen();
  const clamp = (step: number): number => Math.max(0, Math.min(timeline.length, step));
  let at = clamp(from);
  let typed = '';

  function lines(_columns: number, rows: number): string[] {
    const transition = timeline.transitionAt(at);
    const told = transition ? formatStep(transition.before, tell(transition, audience)) : 'The start.';
    const story = told.trimEnd().split('\n');
    const problem =
      at === timeline.length && timeline.problem ? [colours.red(plainLine(formatProblem(timeline.problem)))] : [];
    const top = [
      colours.bold(`Step ${figure(at)} of ${figure(timeline.length)}`),
      ...story.slice(0, rows >> 1),
      ...problem,
    ];
    // A picture that is too tall loses its top, since games put what matters most last.
    const picture = formatMatch(timeline.matchAt(at), audience)
      .trimEnd()
      .split('\n')
      .slice(top.length + 1 - rows);
    const body = [...top, ...picture];
    return [
      ...body,
      ...Array<string>(Math.max(0, rows - 1 - body.length)).fill(''),
      typed ? `Go to step ${typed}` : colours.dim(KEYS),
    ];
  }

  try {
    for (let key; (key = await screen.ask(lines)) !== 'q';) {
      if (/^\d$/.test(key)) typed += key;
      else if (typed && key === 'backspace') typed = typed.slice(0, -1);
      else [at, typed] = [clamp(typed && key === 'return' ? Number(typed) : at + (JUMPS[key] ?? 0)), ''];
    }
  } finally {
    screen.close();
  }
}
