import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';

export const CLI = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** The size of a search for faults: the second with `--full`. */
export const size = (usual, full) => (process.argv.includes('--full') ? full : usual);

export function median(numbers) {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
}

/** The milliseconds that `work` takes. */
export function time(work) {
  const began = performance.now();
  work();
  return performance.now() - began;
}

/**
 * The time of each contender. They take turns, after one round to warm up. A machine's speed drifts, so each time is
 * set against the first contender's in the same round, and the median of those ratios counts.
 */
export function race(contenders, rounds = 7) {
  const times = Array.from({ length: rounds + 1 }, () => contenders.map(time)).slice(1);
  const first = median(times.map((round) => round[0]));
  return contenders.map((_, index) => first * median(times.map((round) => round[index] / round[0])));
}

export const figure = (number) => number.toLocaleString('en', { maximumFractionDigits: number < 100 ? 2 : 0 });

/** Prints a figure beside its floor, if it has one. A missed floor fails the run. */
export function show(what, value, unit, { atLeast, atMost } = {}, detail = '') {
  const met = value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity);
  const floor = atLeast === undefined ? atMost !== undefined && `at most ${atMost}` : `at least ${atLeast}`;
  const verdict = floor ? (met ? 'holds' : 'MISSED') : '';
  console.log(
    `${verdict.padEnd(7)}${what}: ${figure(value)}${unit}${floor ? ` (${floor})` : ''}${detail && `; ${detail}`}`,
  );
  if (!met) process.exitCode = 1;
}

/** Runs Node and gives its output. Loading extra certificates would slow every start alike and flatter our ratios. */
export function node(args, { status = 0 } = {}) {
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
  const result = spawnSync(process.execPath, args, { env, encoding: 'utf8', maxBuffer: Infinity });
  if (result.status !== status)
    throw new Error(`node ${args.join(' ')} ended with ${result.status}:\n${result.stderr}`);
  return result.stdout;
}

const SCRATCH = mkdtempSync(join(tmpdir(), 'turnlog-bench-'));
process.on('exit', () => rmSync(SCRATCH, { recursive: true }));

/** A path in a folder that goes when the benchmark ends. */
export function scratch(name) {
  return join(mkdtempSync(join(SCRATCH, 'files-')), name);
}

/** Runs the command in a heap of this size. Gives its output, its time, and its peak memory in MB. */
export function peakOf(args, heap, options) {
  const flags = [`--max-old-space-size=${heap}`, '--import', new URL('peak-memory.js', import.meta.url).href];
  let output;
  const ms = time(() => (output = node([...flags, CLI, ...args], options).trimEnd()));
  const lastLine = output.lastIndexOf('\n');
  return { output: output.slice(0, lastLine), ms, peak: Number(output.slice(lastLine)) };
}

/** `peakOf`, with the report that `--json` prints. */
export function measured(args, heap, options) {
  const { output, ms, peak } = peakOf([...args, '--json'], heap, options);
  return { report: JSON.parse(output), ms, peak };
}

/** Runs each part in a process of its own, so that V8 does not tune the engine for one game and time it on another. */
export async function inOwnProcesses(parts, nodeFlags = []) {
  const [, script, asked] = process.argv;
  if (Object.hasOwn(parts, asked)) return parts[asked]();
  for (const part of Object.keys(parts))
    if (spawnSync(process.execPath, [...nodeFlags, script, part], { stdio: 'inherit' }).status !== 0)
      process.exitCode = 1;
}

/** Imports a source file by its path in the project, for what the built package does not export. */
export async function fromSource(path, plugins = []) {
  const outfile = scratch('bundle.mjs');
  const entryPoints = [fileURLToPath(new URL(`../../${path}`, import.meta.url))];
  await build({
    entryPoints,
    outfile,
    plugins,
    bundle: true,
    format: 'esm',
    platform: 'node',
    mainFields: ['module', 'main'],
  });
  return import(pathToFileURL(outfile).href);
}

const builtTurnlog = {
  name: 'built-turnlog',
  setup: (builder) =>
    builder.onResolve({ filter: /^turnlog/ }, ({ path }) => ({ path: import.meta.resolve(path), external: true })),
};

/** A module that is written in TypeScript. Like a user's, it imports the built package. */
export const importModule = (path, plugins = []) => fromSource(path, [builtTurnlog, ...plugins]);

/** The game that such a module exports. */
export const importGame = async (path, plugins) => (await importModule(path, plugins)).default;
