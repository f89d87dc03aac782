import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import os from 'node:os';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { expect, onTestFinished, vi } from 'vitest';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const MAIN = join(ROOT, 'dist/cli/main.js');
export const PIG = join(ROOT, 'docs/examples/pig.ts');

/** The source of Pig with a schema that checks nothing. Bundling zod takes longer than most commands do. */
export const LIGHT_PIG = readFileSync(PIG, 'utf8').replace(
  /import \* as z .*?^}\);/ms,
  `const validate = (given) => ({ value: { names: ['Ann', 'Bob'], goal: 100, ...given } });
const schema = { '~standard': { version: 1, vendor: 'test', validate } };`,
);

const SEEDED = ['--import', new URL('fixed-seed.js', import.meta.url).href, MAIN];
const IN_SHELL = [process.execPath, ...SEEDED].map((word) => `"${word}"`).join(' ');

// Loading extra certificates would double the time of each start.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, FORCE_COLOR: undefined, NO_COLOR: undefined };

export const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 25 });

/** Whether a test that needs this program can run. Under CI a missing program is a failure. */
export function needs(program) {
  const found = spawnSync('sh', ['-c', `command -v ${program}`]).status === 0;
  if (!found && process.env.CI === 'true') throw new Error(`${program} is not installed`);
  if (!found) console.warn(`Skipping the tests that need ${program}, which is not installed.`);
  return found;
}

/** Runs the built command in this process, and gives what `spawnSync` would. */
async function runHere(cwd, args, input) {
  const { main } = await import(pathToFileURL(join(ROOT, 'dist/cli/program.js')).href);
  // esbuild starts its service in the folder in which it was imported, and a sandbox is gone by then.
  await import('esbuild');
  const home = process.cwd();
  const methodsOfConsole = { ...console };
  const output = { stdout: '', stderr: '' };
  const stdin = Readable.from([Buffer.from(input)], { objectMode: false });
  const spies = [
    vi.spyOn(process, 'stdin', 'get').mockReturnValue(stdin),
    vi.spyOn(crypto, 'getRandomValues').mockImplementation((array) => array.fill(7)),
    // Other tests keep the cores busy, and each thread would compile the same code again. `--workers` still counts.
    vi.spyOn(os, 'availableParallelism').mockReturnValue(1),
    ...Object.keys(output).map((name) =>
      vi.spyOn(process[name], 'write').mockImplementation((text, done) => {
        output[name] += text;
        done?.();
        return true;
      }),
    ),
  ];
  syncBuiltinESMExports();
  process.chdir(cwd);
  try {
    return { status: await main(args), ...output };
  } finally {
    process.chdir(home);
    // The command sends what a game logs to standard error.
    Object.assign(console, methodsOfConsole);
    for (const spy of spies) spy.mockRestore();
    syncBuiltinESMExports();
  }
}

let lastRun = Promise.resolve();

/** A process has one folder and one output, so its commands take turns. */
function runInTurn(cwd, args, input = '') {
  const run = lastRun.then(() => runHere(cwd, args, input));
  lastRun = run.catch(() => {});
  return run;
}

/** An empty folder outside the project, with these files, in which the built command can be run. */
export function sandbox(files = {}) {
  const cwd = mkdtempSync(join(os.tmpdir(), 'turnlog-'));
  onTestFinished(() => rmSync(cwd, { recursive: true, force: true }));
  const exec = (program, args, input = '') =>
    spawnSync(program, args, { cwd, env, input, encoding: 'utf8', maxBuffer: Infinity });
  const words = (command) => (Array.isArray(command) ? command : command.split(' '));
  let terminals = 0;
  const box = {
    cwd,
    path: (file) => join(cwd, file),
    has: (file) => existsSync(box.path(file)),
    read: (file) => readFileSync(box.path(file), 'utf8'),
    write(file, content) {
      mkdirSync(dirname(box.path(file)), { recursive: true });
      writeFileSync(box.path(file), content);
    },
    /** Runs the command in the test's own process. */
    run: (command, input?) => runInTurn(cwd, words(command), input),
    json: async (command) => JSON.parse((await box.run([...words(command), '--json'])).stdout),
    /** Runs it in a new process: for a game that exits, changes a global, promises a move or prints from a thread. */
    spawn: (command, input?) => exec(process.execPath, [...SEEDED, ...words(command)], input),
    shell: (script) => exec('bash', ['-c', `turnlog() { ${IN_SHELL} "$@"; }; ${script}`]),
    /** Starts the command and leaves it running, with its standard input open. */
    start(command, { seeded = true } = {}) {
      const child = spawn(process.execPath, [...(seeded ? SEEDED : [MAIN]), ...words(command)], { cwd, env });
      const running = { child, output: '', ended: once(child, 'close') };
      for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => (running.output += data));
      onTestFinished(() => void child.kill('SIGKILL'));
      return running;
    },
    /** Starts the command in a real terminal of 80 × 24. */
    terminal(command) {
      const socket = box.path(`tmux-${terminals++}.socket`);
      const tmux = (...args) => exec('tmux', ['-u', '-S', socket, ...args]).stdout;
      tmux('new-session', '-d', '-x', '80', '-y', '24', `${IN_SHELL} ${command}; echo "status $?"; sleep 600`);
      onTestFinished(() => void tmux('kill-server'));
      const screen = () => tmux('capture-pane', '-p');
      return {
        screen,
        keys: (...keys) => void tmux('send-keys', ...keys),
        close: () => void tmux('kill-server'),
        shows: (wanted) => until(() => expect(screen()).toContain(wanted)),
      };
    },
  };
  for (const [file, content] of Object.entries(files)) box.write(file, content);
  return box;
}

/** A sandbox that also has `LIGHT_PIG`, as pig.ts. */
export const sandboxWithPig = (files = {}) => sandbox({ 'pig.ts': LIGHT_PIG, ...files });
