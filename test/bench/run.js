// Runs each benchmark in a process of its own: `npm run bench`, or `npm run bench -- step record` for some.
// `npm run bench -- quick` has the headline ratios.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';

const all = readdirSync(new URL('.', import.meta.url)).flatMap((file) => /^(.*)\.bench\.js$/.exec(file)?.[1] ?? []);
const QUICK = ['step', 'simulate', 'games'];
const asked =
  process.argv.length > 2 ? process.argv.slice(2).flatMap((name) => (name === 'quick' ? QUICK : name)) : all;

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
for (const name of asked) {
  if (!all.includes(name)) throw new Error(`There is no benchmark "${name}". There are: ${all.join(', ')}`);
  console.log(`\n${name}`);
  const file = fileURLToPath(new URL(`${name}.bench.js`, import.meta.url));
  // boardgame.io skips its own checks in production.
  const { status } = spawnSync(process.execPath, [file], {
    stdio: 'inherit',
    env: { ...process.env, NODE_ENV: 'production' },
  });
  if (status !== 0) process.exitCode = 1;
}
