// Four games on today's engine against an earlier one, which git supplies: `node test/bench/games.bench.js [GAME] [COMMIT]`.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { figure, race, scratch, show } from './measure.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Release 0.1.0, which simulated every game in place. */
const [, , only, baseline = '53af72a'] = process.argv;

const GAMES = {
  'deck-builder': { source: 'docs/examples/deck-builder.ts', games: 200, stepped: 20, target: { atLeast: 0.67 } },
  'connect-four': { source: 'test/bench/connect-four.js', games: 10_000, stepped: 500 },
  'tic-tac-toe': { source: 'docs/examples/tic-tac-toe.ts', games: 30_000, stepped: 1000 },
  monopoly: { source: 'packages/core/src/games/monopoly/index.ts', games: 3000, stepped: 100 },
};

/** One engine with its own copy of today's game, so that neither side warms up or slows down the other's code. */
async function engineWith(root, source) {
  const outfile = scratch('engine.mjs');
  const contents = `export * as engine from 'turnlog'; export * from './${source}'; export { default as game } from './${source}';`;
  await build({
    stdin: { contents, resolveDir: ROOT },
    alias: { turnlog: `${root}/packages/core/src/index.ts` },
    nodePaths: [`${ROOT}node_modules`],
    outfile,
    bundle: true,
    format: 'esm',
    platform: 'node',
    mainFields: ['module', 'main'],
  });
  const { engine, game, example } = await import(pathToFileURL(outfile).href);
  return { ...engine, game: { ...game, metrics: undefined }, setup: example };
}

async function compare(name, { source, games, stepped, target }) {
  const old = scratch('old');
  mkdirSync(old);
  const archive = execFileSync('git', ['archive', baseline, 'packages/core', 'tsconfig.json'], {
    cwd: ROOT,
    maxBuffer: Infinity,
  });
  execFileSync('tar', ['-x', '-C', old], { input: archive });
  const sides = () => Promise.all([old, ROOT].map((root) => engineWith(root, source)));
  const bots = name === 'monopoly' ? {} : { 0: 'random', 1: 'random' };

  const reports = [];
  const simulating = (await sides()).map(
    ({ simulate, game, setup }, side) =>
      () =>
        (reports[side] = simulate(game, { setup, games, bots })),
  );
  const [before, now] = race(simulating, 11);
  const resultsOf = ({ meanSteps, lengths, seats }) => [meanSteps, lengths, seats.map(({ wins }) => wins)];
  assert.deepEqual(resultsOf(reports[1]), resultsOf(reports[0]));
  const rate = (steps, ms) => `${figure((steps / ms) * 1000)} steps a second`;
  show(`simulate against ${baseline}, ${name}`, before / now, '×', target, rate(games * reports[0].meanSteps, now));

  const { simulate, game, setup } = await engineWith(ROOT, source);
  const scripts = [];
  const onGame = ({ seed, steps, record }) => {
    const lines = record.trim().split('\n').map(JSON.parse);
    scripts.push({ seed, moves: Array.from({ length: steps }, (_, at) => lines.find(({ step }) => step === at + 1)) });
  };
  simulate(game, { setup, games: stepped, bots, keep: true, onGame });
  const ends = [];
  const stepping = (await sides()).map(({ start, step, unwrap, ...own }, side) => () => {
    ends[side] = scripts.map(({ seed, moves }) => {
      let match = unwrap(start(own.game, { setup, seed }));
      for (const move of moves) ({ match } = unwrap(step(own.game, match, move)));
      return match.state;
    });
  });
  const [slow, quick] = race(stepping, 11);
  assert.deepEqual(ends[1], ends[0]);
  show(
    `step against ${baseline}, ${name}`,
    slow / quick,
    '×',
    {},
    rate(scripts.flatMap(({ moves }) => moves).length, quick),
  );
}

// A simulation's thread only ever plays one game, so each gets a process of its own.
if (only) await compare(only, GAMES[only]);
else
  process.exitCode = Math.max(
    ...Object.keys(GAMES).map(
      (name) => spawnSync(process.execPath, [process.argv[1], name], { stdio: 'inherit' }).status,
    ),
  );
