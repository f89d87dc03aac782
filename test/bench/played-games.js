import { askBot, begin, play, start, step, unwrap } from 'turnlog';

/** Whole games by the game's own bots, with the seeds `bench/0`, `bench/1` and so on. */
export function playedGames(game, count, setup) {
  return Array.from({ length: count }, (_, index) => {
    const seed = `bench/${index}`;
    let { recording, steps } = unwrap(begin(game, { setup, seed }));
    while (recording.match.next.kind !== 'over') {
      const played = unwrap(play(recording, askBot(recording)));
      recording = played.recording;
      steps = [...steps, ...played.steps];
    }
    return { setup, seed, steps, recording, state: recording.match.state };
  });
}

/** Plays one of those games again with `step` alone, and gives its last match. */
export function stepThrough(game, { setup, seed, steps }) {
  let match = unwrap(start(game, { setup, seed }));
  for (const { seat, decision } of steps)
    match = unwrap(step(game, match, seat === undefined ? undefined : { seat, decision })).match;
  return match;
}
