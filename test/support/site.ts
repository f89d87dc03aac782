// A running `turnlog serve`, and what its host and players do with it.
import { connect } from 'turnlog/client';
import { expect, onTestFinished } from 'vitest';
import { storyAfter } from '#core/screen';
import { until } from './cli.js';

/** A request's status, and its body as JSON if it is that. With a body, it is a POST. */
export async function ask(url, body?) {
  const sent =
    body === undefined ? {} : { method: 'POST', body: typeof body === 'string' ? body : JSON.stringify(body) };
  const response = await fetch(url, sent);
  const isJson = response.headers.get('content-type')?.includes('json');
  return { status: response.status, body: await (isJson ? response.json() : response.text()) };
}

/** Makes a move for the position that the link sees now. */
export async function move(link, decision) {
  const { step, undos } = (await ask(`${link}/view`)).body;
  return ask(`${link}/move`, { decision, step: step + 1, undos });
}

/** Serves the sandbox's folder `games`. `words` are the game and any flags. */
export async function serve(box, words, { port = 0, seeded = false } = {}) {
  const running = box.start(`serve ${words} --dir games --port ${port}`, { seeded });
  await until(() => expect(running.child.exitCode !== null || /^http\S+\n/m.test(running.output)).toBe(true));
  const host = /^http\S+/m.exec(running.output)?.[0];
  if (!host) throw new Error(running.output);
  return {
    running,
    host,
    port: Number(new URL(host).port),
    async newGame(body = {}) {
      const made = await ask(`${host}/games`, body);
      expect(made).toMatchObject({ status: 201 });
      return made.body;
    },
    async stop(signal: NodeJS.Signals = 'SIGTERM') {
      running.child.kill(signal);
      return running.ended;
    },
  };
}

/** A watched table, once it has told its first position. */
export async function sit(link) {
  const place = { table: undefined, seen: undefined, story: [], all: [], lines: [] };
  place.table = connect(link, { onLine: (line) => place.lines.push(line) });
  onTestFinished(
    place.table.watch((seen) => {
      place.all.push(seen);
      Object.assign(place, { seen, story: storyAfter(place.story, seen) });
    }),
  );
  await until(() => expect(place.seen).toBeDefined());
  return place;
}
