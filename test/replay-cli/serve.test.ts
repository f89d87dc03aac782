// `turnlog serve` and `turnlog/client`, over real connections on this machine.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readdirSync, statSync } from 'node:fs';
import { connect as connectTcp } from 'node:net';
import { join } from 'node:path';
import { build } from 'esbuild';
import { begin, formatProblem, sample, unwrap } from 'turnlog';
import { connect } from 'turnlog/client';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import kuhnPoker from '../../docs/examples/kuhn-poker.js';
import { closeBrowser, openPage } from '../support/browser.js';
import { needs, ROOT, sandbox, until } from '../support/cli.js';
import { killUnderLoad, TALLY } from '../support/kill-under-load.js';
import { projectFile } from '../support/play.js';
import { ask, move, serve, sit } from '../support/site.js';

const KUHN = join(ROOT, 'docs/examples/kuhn-poker.ts');
const OK = { _tag: 'Right', right: undefined };

/** Each move of Ann's is followed by two automatic steps. The one that is due at `count` runs `fault` first. */
const withAutomaticSteps = (count, fault) => `export default {
  name: 'ticks', version: 1,
  seats: () => [{ name: 'Ann' }],
  initial: () => ({ count: 0 }),
  next: ({ count }) => (count === 6 ? { kind: 'over', winners: [0] } : count % 3 ? { kind: 'auto' } : { kind: 'choice', seat: 0, legal: ['go'] }),
  decide: (_state, _go, { emit }) => emit({ type: 'ticked' }),
  advance({ count }, { emit }) {
    if (count === ${count}) { ${fault} }
    emit({ type: 'ticked' });
  },
  evolve: { ticked(draft) { draft.count++; } },
};`;

const withTally = (files = {}) => sandbox({ 'tally.ts': TALLY, ...files });
const filesIn = (box) =>
  Object.fromEntries(readdirSync(box.path('games')).map((name) => [name, box.read(`games/${name}`)]));
const numbersOf = (story) => story.map(({ step }) => step);

describe('a table', () => {
  it('takes moves and undos, tells each watcher, and keeps a private record that verifies', async () => {
    const box = withTally();
    const site = await serve(box, './tally.ts');
    const { id, seats, onlooker } = await site.newGame();
    const [ann, bob, guest] = await Promise.all([sit(seats[0]), sit(seats[1]), sit(onlooker)]);
    expect(await ann.table.move(1)).toEqual(OK);
    expect(ann.seen).toMatchObject({ step: 1, canUndo: true, waitingFor: [1] });
    expect(await ann.table.undo()).toEqual(OK);
    expect(await ann.table.move(2)).toEqual(OK);
    await until(() => expect(bob.seen.view.said).toEqual([2]));
    expect(await bob.table.move(99)).toMatchObject({ left: { kind: 'illegal', decision: 99 } });
    expect(await bob.table.move(3)).toEqual(OK);
    await until(() => expect(guest.story.map(({ decision }) => decision)).toEqual([2, 3]));
    expect(formatProblem((await guest.table.move(1)).left)).toMatch(/onlooker has no moves/);

    const stepsOf = async (query) => numbersOf((await ask(`${seats[0]}/view${query}`)).body.steps);
    expect(await stepsOf('?after=1&undos=1')).toEqual([2]);
    expect(await stepsOf('?after=1&undos=0')).toEqual([1, 2]);
    expect(await stepsOf('?after=1')).toEqual([1, 2]);
    expect(await ask(`${seats[0]}/move`, { decision: 1, step: 1, undos: 1 })).toEqual({
      status: 409,
      body: { kind: 'wrongStep', message: expect.any(String) },
    });
    for (const name of [`${id}.jsonl`, '.secret']) expect(statSync(box.path(`games/${name}`)).mode & 0o777).toBe(0o600);
    expect((await ask(`${site.host}/games/${id}/record`)).body).toBe(box.read(`games/${id}.jsonl`));
    expect((await box.run('verify games --game ./tally.ts')).status).toBe(0);
    expect(site.running.output.match(/http\S+/g)).toEqual([site.host]);
    expect(await site.stop()).toEqual([0, null]);
  });

  it('starts from the setup of the request or else of the flags, and refuses a bad one', async () => {
    const box = sandbox();
    const site = await serve(box, 'monopoly --max-turns 5');
    const { id, onlooker } = await site.newGame({ bots: { 0: 'random', 1: 'random', 2: 'random' } });
    const { setup } = (await ask(`${onlooker}/view`)).body;
    expect(setup.maxTurns).toBe(5);
    const other = await site.newGame({ setup: { ...setup, maxTurns: 7 } });
    expect((await ask(`${other.onlooker}/view`)).body.setup.maxTurns).toBe(7);
    for (const body of [{ setup: { tiles: 3 } }, { bots: { 0: 'nobody' } }, { bots: { 9: 'random' } }, { seed: '1' }])
      expect((await ask(`${site.host}/games`, body)).status).toBe(400);
    const { games } = (await ask(`${site.host}/games`)).body;
    expect(new Set(games.map((game) => game.id))).toEqual(new Set([id, other.id]));
  });

  it('lets the host hand a seat to a bot, and take it back', async () => {
    const site = await serve(withTally(), './tally.ts');
    const { id, seats } = await site.newGame();
    const ann = await sit(seats[0]);
    await ann.table.move(1);
    expect((await ask(`${site.host}/games`)).body.games).toMatchObject([{ id, seats, waitingFor: [1] }]);
    expect((await ask(`${site.host}/games/${id}/bots`, { 1: 'echo' })).status).toBe(204);
    for (const [round, number] of [2, 3].entries()) {
      await until(() => expect(ann.seen.step).toBe(2 * round + 2));
      await ann.table.move(number);
    }
    await until(() => expect(ann.seen.view.said).toEqual([1, 1, 2, 2, 3, 3]));
    expect((await ask(`${site.host}/games/${id}/bots`, { 1: 'person' })).status).toBe(204);
    await ann.table.move(1);
    expect((await move(seats[1], 2)).status).toBe(204);
  });

  it('plays Isles with three clients and a bot on a thread', async () => {
    const box = sandbox();
    const isles = join(ROOT, 'test/isles/isles.ts');
    const site = await serve(box, isles);
    const { seats, onlooker } = await site.newGame({ bots: { 3: 'default' } });
    const guest = await sit(onlooker);
    const refusals = new Set();
    for (const link of seats.slice(0, 3)) {
      const table = connect(link);
      const play = async ({ step, choices }) => {
        const choice = choices.find(({ optional }) => !optional);
        if (choice && step < 150)
          refusals.add((await table.move(choice.legal.at(-1) ?? sample(choice, (min) => min))).left?.kind);
      };
      onTestFinished(table.watch((seen) => void play(seen)));
    }
    await until(() => expect(guest.seen.step).toBeGreaterThanOrEqual(150));
    expect(numbersOf(guest.story)).toEqual(Array.from({ length: guest.seen.step }, (_, at) => at + 1));
    expect(refusals).not.toContain('gameFailed');
    await site.stop();
    expect((await box.run(['verify', 'games', '--game', isles])).status).toBe(0);
  });
});

/** A connection that has sent this request, and every byte that has come back. */
function wire(link, method, path, headers, body = '') {
  const { port, pathname } = new URL(link);
  const socket = connectTcp(Number(port), '127.0.0.1').setEncoding('latin1');
  const line = { bytes: '', socket, closed: once(socket, 'close') };
  socket.on('data', (data) => (line.bytes += data));
  socket.write(`${method} ${pathname}${path} HTTP/1.1\r\nHost: games\r\n${headers}\r\n\r\n${body}`);
  onTestFinished(() => void socket.destroy());
  return line;
}

async function bytesOf(link, path, body?) {
  const text = body ? JSON.stringify(body) : '';
  const line = wire(link, body ? 'POST' : 'GET', path, `Connection: close\r\nContent-Length: ${text.length}`, text);
  await line.closed;
  return line.bytes;
}

const UPGRADE = `Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: ${'A'.repeat(22)}==`;

describe('secrets', () => {
  it('sends a seat the same bytes in a game and in its twin', async () => {
    const deals = Array.from({ length: 60 }, (_, seed) =>
      unwrap(begin(kuhnPoker, { seed: `a long and secret seed ${seed}` })),
    );
    const dealt = (cards) => deals.find(({ recording }) => recording.match.state.cards.join() === cards).append;
    const box = sandbox({ 'games/one.jsonl': dealt('Q,J'), 'games/two.jsonl': dealt('Q,K') });
    const site = await serve(box, KUHN);
    const sent = [];
    for (const { seats, onlooker } of (await ask(`${site.host}/games`)).body.games) {
      const links = [...seats, onlooker];
      const lives = links.map((link) => wire(link, 'GET', '/live', UPGRADE));
      await until(() => expect(lives.every(({ bytes }) => bytes.includes('"steps"'))).toBe(true));
      const answers = links.map(() => []);
      const requests = [
        [0, '/move', { decision: 'raise', step: 2, undos: 0 }],
        [0, '/move', { decision: 'bet', step: 2, undos: 0 }],
        [0, '/move', { decision: 'bet', step: 2, undos: 0 }],
        [0, '/undo', { step: 3, undos: 0 }],
        [1, '/move', { decision: 'pass', step: 3, undos: 0 }],
        ...links.flatMap((_, at) => ['', '/view', '/record', '/games'].map((path) => [at, path])),
      ];
      for (const [at, path, body] of requests) answers[at].push(await bytesOf(links[at], path, body));
      await until(() => expect(lives.every(({ bytes }) => bytes.includes('"outcome"'))).toBe(true));
      sent.push(links.map((_, at) => [lives[at].bytes, ...answers[at]].join('\n')));
    }
    expect(sent[0].map((bytes, at) => bytes === sent[1][at])).toEqual([true, false, true]);
    expect(sent.flat().join()).not.toContain('secret seed');
    expect(sent[0][0]).toContain('referrer-policy: no-referrer');
  });

  it('gives one and the same 404 to every link that is wrong, and to a right one beyond its rights', async () => {
    const site = await serve(withTally(), './tally.ts');
    const [{ id, seats }, other] = [await site.newGame(), await site.newGame()];
    const { origin } = new URL(site.host);
    const wrong = [
      `${origin}/`,
      `${origin}/host`,
      `${origin}/%zz`,
      seats[0].slice(0, -1),
      seats[0].replace(/.$/, (last) => (last === '0' ? '1' : '0')),
      seats[0].replace(`${id}.0`, `${id}.1`),
      seats[0].replace(id, other.id),
      seats[0].replace(`${id}.0`, 'host'),
    ];
    const answers = [await bytesOf(seats[0], `/games/${id}/record`), await bytesOf(seats[0], '/games', {})];
    answers.push(await bytesOf(site.host, '/games/..%2Fgames%2F' + id + '/record'));
    for (const link of wrong)
      answers.push(await bytesOf(link, ''), await bytesOf(link, '/view'), await bytesOf(link, '/move', { step: 1 }));
    expect([...new Set(answers)]).toEqual([expect.stringMatching(/^HTTP\/1.1 404 /)]);

    const lines = [];
    onTestFinished(connect(wrong[4], { onLine: (line) => lines.push(line) }).watch(() => lines.push('told')));
    await until(() => expect(lines).toEqual([{ up: false }, { up: false, refusal: 'There is nothing at this link.' }]));
  });
});

describe('nothing is lost', () => {
  it('keeps every answered move once, over kills under load', async () => {
    const box = withTally();
    const result = await killUnderLoad(box.cwd, { kills: 3, games: 4 });
    expect(result).toEqual({ answered: expect.any(Number), lost: 0, neverSent: 0, verifies: true });
    expect(result.answered).toBeGreaterThan(10);
  });

  it.runIf(needs('prlimit'))('refuses moves while the disk is full, and goes on once there is room', async () => {
    const box = withTally();
    const site = await serve(box, './tally.ts');
    const { id, seats } = await site.newGame();
    const ann = await sit(seats[0]);
    const file = `games/${id}.jsonl`;
    const limit = (bytes) => spawnSync('prlimit', [`--pid=${site.running.child.pid}`, `--fsize=${bytes}:`]);
    const before = box.read(file);
    limit(before.length + 10);
    expect(await move(seats[0], 1)).toMatchObject({ status: 503, body: { kind: 'notStored' } });
    expect([box.read(file), ann.seen.step]).toEqual([before, 0]);
    limit(10);
    expect((await ask(`${site.host}/games`, {})).status).toBe(503);
    limit('unlimited');
    for (const link of [...seats, seats[0]]) expect((await move(link, 2)).status).toBe(204);

    limit(box.read(file).length + '{"seated":{"1":"random"}}\n'.length);
    await ask(`${site.host}/games/${id}/bots`, { 1: 'random' });
    await until(() => expect(ann.seen.failure?.kind).toBe('notStored'));
    limit('unlimited');
    await until(() => expect(ann.seen.step).toBe(4));
    expect(Object.keys(filesIn(box)).sort()).toEqual(['.secret', `${id}.jsonl`]);
    expect((await box.run('verify games --game ./tally.ts')).status).toBe(0);
  });

  it('refuses a second server, migrate and resume, also for an idle game, and goes on after a torn line', async () => {
    const box = withTally({ 'newer.ts': NEWER });
    const first = await serve(box, './tally.ts');
    const { id, seats } = await first.newGame();
    await move(seats[0], 1);
    await first.stop('SIGKILL');
    appendFileSync(box.path(`games/${id}.jsonl`), '{"step":2,"se');
    await serve(box, './tally.ts', { port: first.port });
    const before = filesIn(box);
    for (const command of [
      'serve ./tally.ts --dir games --port 0',
      'migrate games --game ./newer.ts --in-place --from-now',
      `resume games/${id}.jsonl --game ./tally.ts --auto`,
    ])
      expect(await box.run(command)).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(/is (being served|serving)/),
      });
    expect(filesIn(box)).toEqual(before);
    expect((await move(seats[1], 2)).status).toBe(204);
    expect((await box.json('verify games --game ./tally.ts')).records).toMatchObject([{ status: 'ok' }]);
  });
});

describe('one game cannot harm another', () => {
  it.each([
    ['throw', 'No rule throws'],
    ['hang', 'Every rule returns'],
  ])('refuses a move that makes a rule %s, and keeps its failed record apart', async (decision, law) => {
    const box = withTally();
    const site = await serve(box, './tally.ts --step-timeout 0.5');
    const [bad, good] = [await site.newGame(), await site.newGame()];
    await move(bad.seats[0], 1);
    const before = box.read(`games/${bad.id}.jsonl`);
    const answers = await Promise.all([
      move(bad.seats[1], decision),
      move(bad.seats[1], decision),
      move(good.seats[0], 1),
    ]);
    expect(answers.map(({ status }) => status)).toEqual([500, 500, 204]);
    expect(answers[0].body).toEqual({ kind: 'gameFailed', message: formatProblem({ kind: 'gameFailed' }) });
    expect(box.read(`games/${bad.id}.jsonl`)).toBe(before);
    await until(async () => expect((await ask(`${site.host}/games`)).body.failed).toEqual([`${bad.id}-2`]));
    const failed = (await ask(`${site.host}/failed/${bad.id}-2`)).body;
    expect(
      failed
        .trimEnd()
        .split('\n')
        .slice(-2)
        .map((line) => JSON.parse(line)),
    ).toMatchObject([{ decision }, { failed: { law } }]);
    expect((await move(bad.seats[1], 2)).status).toBe(204);
    expect((await box.json('verify games --game ./tally.ts')).records).toMatchObject([
      { status: 'ok' },
      { status: 'ok' },
    ]);
  });

  it.each([
    ['person', 1, 'for (;;);'],
    ['person', 2, 'throw new Error("the secret is 42");'],
    ['random', 1, 'throw new Error("the secret is 42");'],
    ['random', 2, 'for (;;);'],
  ])(
    'keeps the move of %s when step %i is followed by %s, and goes on once that is mended',
    async (player, step, fault) => {
      const box = sandbox({ 'ticks.ts': withAutomaticSteps(step, fault) });
      let site = await serve(box, './ticks.ts --step-timeout 0.5');
      const { seats } = await site.newGame({ bots: { 0: player } });
      if (player === 'person') expect((await move(seats[0], 'go')).status).toBe(204);
      const view = async () => (await ask(`${seats[0]}/view`)).body;
      async function expectStopped() {
        const failure = { message: formatProblem({ kind: 'gameFailed' }) };
        await until(async () => expect(await view()).toHaveProperty('failure'));
        expect(await view()).toMatchObject({ step, failure });
        expect((await view()).steps).toHaveLength(step);
      }
      async function restart() {
        await site.stop();
        site = await serve(box, './ticks.ts --step-timeout 0.5', { port: site.port });
      }
      await expectStopped();
      await until(async () => expect((await ask(`${site.host}/games`)).body.failed).toHaveLength(1));
      const [name] = (await ask(`${site.host}/games`)).body.failed;
      await restart();
      expect((await ask(`${seats[0]}/view`)).status).toBe(200);
      await expectStopped();

      box.write('ticks.ts', withAutomaticSteps(step, ''));
      await restart();
      await until(async () => expect((await view()).step).toBe(player === 'person' ? 3 : 6));
      expect(await view()).not.toHaveProperty('failure');
      expect((await box.run(`verify games games/failed/${name}.failed --game ./ticks.ts`)).status).toBe(0);
    },
  );

  it('serves people and other bots while a bot thinks', async () => {
    const box = withTally();
    const site = await serve(box, './tally.ts');
    const slow = await site.newGame({ bots: { 0: 'patient' } });
    await until(() => expect(box.has('thinking')).toBe(true));
    const ann = await sit((await site.newGame({ bots: { 1: 'echo' } })).seats[0]);
    await ann.table.move(3);
    await until(() => expect(ann.seen.view.said).toEqual([3, 3]));
    const bob = await sit(slow.seats[1]);
    expect(bob.seen.step).toBe(0);
    box.write('answer', '');
    await until(() => expect(bob.seen.step).toBe(1));
  });

  it('shows the host a record that no longer loads, and serves it again once it is mended', async () => {
    const box = withTally();
    const first = await serve(box, './tally.ts');
    const [bad, good] = [await first.newGame(), await first.newGame()];
    await move(bad.seats[0], 1);
    await first.stop();
    const file = `games/${bad.id}.jsonl`;
    const text = box.read(file);
    box.write(file, text.replace('"decision":1', '"decision":"a secret"'));
    const site = await serve(box, './tally.ts', { port: first.port });
    expect(await ask(`${bad.seats[0]}/view`)).toEqual({
      status: 500,
      body: { kind: 'gameFailed', message: 'This game does not load. Only its host is told why.' },
    });
    expect((await ask(`${site.host}/games`)).body).toMatchObject({
      games: [{ id: good.id }],
      unloadable: [{ id: bad.id, problem: expect.stringContaining('a secret') }],
    });
    box.write(file, text);
    expect((await move(bad.seats[1], 1)).status).toBe(204);
    expect((await ask(`${site.host}/games`)).body.unloadable).toEqual([]);
  });
});

describe('limits', () => {
  it('refuses bodies that are malformed or too large', async () => {
    const site = await serve(withTally(), './tally.ts');
    const [link] = (await site.newGame()).seats;
    const withDecision = (decision) => `{"decision":${decision},"step":1,"undos":0}`;
    const malformed = ['', '{', '[]', 'null', '{"step":1,"undos":0}', '{"decision":1}', withDecision('1,"seat":1')];
    for (const body of [...malformed, withDecision('['.repeat(8000) + ']'.repeat(8000))])
      expect(await ask(`${link}/move`, body)).toMatchObject({ status: 400, body: { kind: 'badInput' } });
    expect((await ask(`${link}/view?after=x`)).status).toBe(400);
    expect(await ask(`${link}/move`, withDecision(`"${'x'.repeat(16_384)}"`))).toEqual({
      status: 413,
      body: { kind: 'tooLarge', message: 'A body may have 16384 bytes.' },
    });
    expect((await ask(`${link}/move`, withDecision(1))).status).toBe(204);
  });

  it("limits one link's connections and requests, and no other's", async () => {
    const site = await serve(withTally(), './tally.ts');
    const { seats } = await site.newGame();
    const open = (link) => {
      const socket = new WebSocket(`${link}/live`);
      onTestFinished(() => socket.terminate());
      return once(socket, 'message').then(() => socket);
    };
    const sockets = await Promise.all(Array.from({ length: 32 }, () => open(seats[0])));
    await expect(open(seats[0])).rejects.toThrow('429');
    await open(seats[1]);
    sockets[0].close();
    await until(() => open(seats[0]));

    const again = `\r\n\r\nOPTIONS ${new URL(seats[0]).pathname}/move HTTP/1.1\r\nHost: games`.repeat(2000);
    const burst = wire(seats[0], 'OPTIONS', '/move', `Accept: */*${again}`);
    await until(() => expect(burst.bytes).toContain('This link may make 200 requests a second.'));
    expect((await ask(`${seats[1]}/view`)).status).toBe(200);
    await until(async () => expect((await move(seats[0], 1)).status).toBe(204));
  });
});

const NEWER = `import old from './tally.ts';
export default { ...old, version: 2, previous: [old], upgrade: (state) => state,
  decide: (_state, number, { emit }) => emit({ type: 'said', number: number * 10 }) };`;

it('deploys new rules while tables are open, which miss no step', async () => {
  const box = withTally({ 'newer.ts': NEWER });
  const first = await serve(box, './tally.ts');
  const { seats, onlooker } = await first.newGame();
  const [ann, guest] = [await sit(seats[0]), await sit(onlooker)];
  await ann.table.move(1);
  await first.stop();
  await until(() => expect(ann.lines).toEqual([{ up: true }, { up: false }]));
  expect(formatProblem((await ann.table.move(1)).left)).toMatch(/has not answered/);
  expect((await box.run('migrate games --game ./newer.ts --in-place --from-now')).status).toBe(0);

  // On another port, so that this move is made while the tables are cut off.
  const aside = await serve(box, './newer.ts');
  expect((await move(seats[1].replace(`:${first.port}/`, `:${aside.port}/`), 2)).status).toBe(204);
  await aside.stop();
  expect((await serve(box, './newer.ts', { port: first.port })).host).toBe(first.host);
  await until(() => expect(ann.seen).toMatchObject({ step: 2, version: 2 }));
  expect(await ann.table.move(3)).toEqual(OK);
  await until(() => expect(guest.seen.view.said).toEqual([1, 20, 30]));
  expect(guest.story).toEqual((await ask(`${onlooker}/view`)).body.steps);
});

afterAll(closeBrowser);

it.runIf(needs('chromium'))(
  "runs the manual's front end from another origin, in eight tabs of one browser",
  async () => {
    const [, contents] = /```javascript\n(.*?)```/s.exec(projectFile('docs/hosting.md'));
    const box = withTally({ 'own.html': '<body><script src="own.js"></script>', 'empty.html': '' });
    await build({ stdin: { contents, resolveDir: ROOT }, tsconfigRaw: {}, bundle: true, outfile: box.path('own.js') });
    const { seats } = await (await serve(box, './tally.ts')).newGame();
    const context = (await openPage(`file://${box.path('empty.html')}`)).context();
    const tabs = [];
    for (let at = 0; at < 8; at++) {
      tabs.push(await context.newPage());
      await tabs[at].goto(`file://${box.path('own.html')}#${seats[at % 2]}`);
    }
    await tabs[6].getByRole('button', { name: '2' }).click();
    await tabs[7].getByRole('button', { name: '3' }).click();
    for (const tab of tabs)
      await until(async () => expect(JSON.parse(await tab.locator('pre').textContent()).said).toEqual([2, 3]));
  },
);
