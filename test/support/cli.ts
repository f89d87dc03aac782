import { spawn, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { onTestFinished, vi } from 'vitest';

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
async function callIn(cwd, args) {
  const { argv, exitCode } = process;
  const home = process.cwd();
  const output = { stdout: '', stderr: '' };
  const spies = Object.keys(output).map((name) =>
    vi.spyOn(process[name], 'write').mockImplementation((text, done) => {
      output[name] += text;
      done?.();
      return true;
    }),
  );
  Object.assign(process, { argv: [process.execPath, MAIN, ...args], exitCode: 0 });
  process.chdir(cwd);
  try {
    // Under a new URL the entry point runs again, while all that it imports stays loaded.
    await import(`${pathToFileURL(MAIN).href}?${randomUUID()}`);
    return { status: process.exitCode, ...output };
  } finally {
    process.chdir(home);
    Object.assign(process, { argv, exitCode });
    for (const spy of spies) spy.mockRestore();
  }
}

/** An empty folder outside the project, with these files, in which the built command can be run. */
export function sandbox(files = {}) {
  const cwd = mkdtempSync(join(tmpdir(), 'turnlog-'));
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
    run: (command, input?) => exec(process.execPath, [...SEEDED, ...words(command)], input),
    json: (command) => JSON.parse(box.run([...words(command), '--json']).stdout),
    /** Like `run` with no new process. It is not for a command that loads a module, reads input or picks a seed. */
    call: (command) => callIn(cwd, words(command)),
    callJson: async (command) => JSON.parse((await box.call([...words(command), '--json'])).stdout),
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
        shows: (wanted) =>
          until(() => {
            if (!screen().includes(wanted)) throw new Error(`"${wanted}" is not on the screen:\n${screen()}`);
          }),
      };
    },
  };
  for (const [file, content] of Object.entries(files)) box.write(file, content);
  return box;
}

/** A sandbox that also has `LIGHT_PIG`, as pig.ts. */
export const sandboxWithPig = (files = {}) => sandbox({ 'pig.ts': LIGHT_PIG, ...files });
