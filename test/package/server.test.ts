// docs/examples/server.ts, built and started as its first lines say, in a project that has turnlog.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync, symlinkSync } from 'node:fs';
import { get } from 'node:http';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import game from '../../docs/examples/deck-builder.js';
import { begin, load, sample, save, unwrap, verify } from '../../packages/core/src/index.js';
import { ROOT, sandbox } from '../support/cli.js';
import { projectFile } from '../support/play.js';

const source = projectFile('docs/examples/server.ts');

function project() {
  const box = sandbox({ 'server.ts': source, 'deck-builder.ts': projectFile('docs/examples/deck-builder.ts') });
  mkdirSync(box.path('node_modules'));
  symlinkSync(ROOT, box.path('node_modules/turnlog'));
  symlinkSync(`${ROOT}node_modules/zod`, box.path('node_modules/zod'));
  const built = box.shell(`"${ROOT}node_modules/.bin/esbuild" ${/npx esbuild (.*)/.exec(source)![1]}`);
  expect(built.status, built.stderr).toBe(0);
  return box;
}

/** Follows the game at a seat's URL. `hear` waits for the next message, which is then also `news`. */
async function connect(url) {
  const [stream] = await once(get(url), 'response');
  const lines = createInterface(stream)
    .on('error', () => {})
    [Symbol.asyncIterator]();
  const client = {
    url,
    news: undefined,
    async hear() {
      client.news = JSON.parse((await lines.next()).value.replace('data: ', ''));
      await lines.next();
    },
    async post(path, body?) {
      const text = typeof body === 'string' ? body : JSON.stringify(body);
      const response = await fetch(url + path, { method: 'POST', body: text });
      return [response.status, await response.text()];
    },
  };
  await client.hear();
  return client;
}

async function startServer(box, limit = 'unlimited') {
  const child = spawn('bash', ['-c', `ulimit -f ${limit}; exec "${process.execPath}" server.mjs game.jsonl 0`], {
    cwd: box.cwd,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const urls: string[] = [];
  for await (const line of createInterface(child.stdout)) if (urls.push(line.split(' ')[1]!) === 2) break;
  return {
    clients: await Promise.all(urls.map(connect)),
    tokens: urls.map((url) => new URL(url).pathname),
    kill: () => {
      child.kill('SIGKILL');
      return once(child, 'exit');
    },
  };
}

function expectNoSecrets({ view, choices, steps, ...rest }, seat, { players }) {
  expect(['step', 'undos', 'waitingFor', 'canUndo', 'outcome']).toEqual(expect.arrayContaining(Object.keys(rest)));
  expect(view.hand).toEqual(players[seat].hand);
  expect(view.players).toEqual(
    players.map(({ deck, hand, discard, points }) => ({
      held: [...deck, ...hand].sort((a, b) => a.localeCompare(b)),
      hand: hand.length,
      discard,
      points,
    })),
  );
  expect(choices.filter((choice) => choice.seat !== seat)).toEqual([]);
  for (const step of steps) {
    expect(step).not.toHaveProperty('draws');
    if (step.seat !== seat) expect(step).not.toHaveProperty('decision');
    for (const { type, seat: owner, cards } of step.events)
      if (type === 'shuffled' || (owner !== seat && ['drew', 'looked', 'stacked'].includes(type)))
        expect(cards).toBeTypeOf('number');
  }
}

test('the server has under 100 lines', () => {
  expect(source.trimEnd().split('\n').length).toBeLessThan(100);
});

test('two clients play a whole game, with an undo, and a crash in the middle of a rule', async () => {
  const box = project();
  const setup = { turns: 8, deck: ['barter', 'chart', 'chart', 'storm', 'sieve', 'beacon', 'pearl', 'shell'] as const };
  box.write('game.jsonl', save(unwrap(begin(game, { setup, seed: '1' })).recording));
  box.write('game.jsonl.tokens', 'ann\nbob\n');
  let server = await startServer(box);
  const positions = () => server.clients.map(({ news }) => ({ ...news, steps: [] }));
  const lookForSecrets = () => {
    const { state } = unwrap(load(game, box.read('game.jsonl'))).match;
    for (const [seat, { news }] of server.clients.entries()) expectNoSecrets(news, seat, state);
  };
  const send = async (seat, path, body?) => {
    expect(await server.clients[seat]!.post(path, body)).toEqual([204, '']);
    for (const client of server.clients) await client.hear();
    lookForSecrets();
  };

  const prompts = new Set();
  while (!server.clients[0]!.news.outcome) {
    const seat = server.clients[0]!.news.waitingFor[0];
    const { choices, step, undos } = server.clients[seat]!.news;
    const move = { decision: sample(choices[0], (min) => min), step: step + 1, undos };
    const before = positions();
    await send(seat, '/move', move);
    prompts.add(choices[0].prompt);
    if (undos > 0 || choices[0].prompt !== 'Trash a card') continue;

    const inRule = positions();
    await server.kill();
    appendFileSync(box.path('game.jsonl'), '{"step":9,"seat":0,"deci');
    server = await startServer(box);
    expect(positions()).toEqual(inRule);
    expect(inRule[seat].choices[0].prompt).toBe('Gain a card');

    expect((await server.clients[1 - seat]!.post('/undo'))[0]).toBe(409);
    const meantFor = { step: inRule[seat].step + 1, undos };
    await send(seat, '/undo', meantFor);
    expect(await server.clients[seat]!.post('/undo', meantFor)).toEqual([409, expect.stringContaining('undone')]);
    expect(positions()).toEqual(before.map((position) => ({ ...position, undos: 1 })));
    expect(await server.clients[seat]!.post('/move', move)).toEqual([409, expect.stringContaining('undone')]);
  }

  expect([...prompts]).toEqual(
    expect.arrayContaining(['Gain a card', 'Put them back, the top one first', 'Discard down to 3 cards']),
  );
  expect(box.read('game.jsonl')).toContain('"undoneStep"');
  expect(verify(game, box.read('game.jsonl')).status).toBe('ok');
});

test('a bad request is refused and changes nothing, and the tokens of a new game outlive the server', async () => {
  const box = project();
  const { clients, tokens, kill } = await startServer(box);
  const [ann, bob] = clients;
  const record = box.read('game.jsonl');

  expect((await fetch(new URL('/', ann!.url))).status).toBe(403);
  expect((await fetch(`${ann!.url}0`)).status).toBe(403);
  for (const [client, path, body, status, words] of [
    [ann, '/record', '', 404, 'URL/move'],
    [ann, '/move', '{"decision":', 400, 'JSON'],
    [ann, '/move', {}, 400, 'decision'],
    [bob, '/move', { seat: 0, decision: 'end' }, 400, 'decision'],
    [ann, '/move', { decision: 'x'.repeat(3000) }, 413, '2000'],
    [ann, '/move', { decision: { buy: 'moon' } }, 409, 'is not legal'],
    [ann, '/move', { decision: null }, 409, 'is not legal'],
    [ann, '/move', `{"decision":${'['.repeat(990)}${']'.repeat(990)}}`, 409, 'is not legal'],
    [ann, '/move', { decision: 'end', step: 1 }, 409, 'meant for step 1'],
    [ann, '/undo', '', 409, 'cannot undo'],
  ] as const)
    expect(await client!.post(path, body)).toEqual([status, expect.stringContaining(words)]);
  // What Ann may buy would give her hand away.
  expect(await bob!.post('/move', { decision: 'x' })).toEqual([
    409,
    '{"error":"step 2: seat 0 is asked, not seat 1."}\n',
  ]);
  expect(box.read('game.jsonl')).toBe(record);

  await kill();
  const again = await startServer(box);
  expect(again.tokens).toEqual(tokens);
  expect(await again.clients[1]!.post('/move', { decision: 'resign' })).toEqual([204, '']);
  expect(await again.clients[0]!.post('/move', { decision: 'end' })).toEqual([409, expect.stringContaining('over')]);
});

/** Has the seat that is asked make its first move, and gives the status. */
async function moveOnce({ clients }) {
  const client = clients[clients[0].news.waitingFor[0]];
  const [status] = await client.post('/move', { decision: sample(client.news.choices[0], (min) => min) });
  if (status === 204) for (const one of clients) await one.hear();
  return status;
}

test('a start that fails touches nothing, and a server whose record has changed writes nothing', async () => {
  const box = project();
  const first = await startServer(box);
  const { port } = new URL(first.clients[0]!.url);
  const failToStart = (file) =>
    expect(box.shell(`"${process.execPath}" server.mjs ${file} ${port}`).stderr).toContain('EADDRINUSE');
  for (let starts = 0; starts < 2; starts++) {
    expect(await moveOnce(first)).toBe(204);
    const record = box.read('game.jsonl');
    failToStart('game.jsonl');
    expect(box.read('game.jsonl')).toBe(record);
  }
  failToStart('new.jsonl');
  expect([box.has('new.jsonl'), box.has('new.jsonl.tokens')]).toEqual([false, false]);

  const second = await startServer(box);
  expect([await moveOnce(first), await moveOnce(second)]).toEqual([204, 500]);
  expect(unwrap(load(game, box.read('game.jsonl'))).match.step).toBe(first.clients[0]!.news.step);
});

test('a move that the disk has no room for is refused, and leaves no half line', async () => {
  const box = project();
  const server = await startServer(box, '1');
  let record;
  let status = 204;
  for (let moves = 0; status === 204 && moves < 50; moves++) {
    record = box.read('game.jsonl');
    status = await moveOnce(server);
  }
  expect([status, await moveOnce(server), box.read('game.jsonl')]).toEqual([503, 503, record]);
});
