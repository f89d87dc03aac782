// Runs each benchmark in a process of its own, and exits with 1 if any misses a floor.
// `npm run bench -- step record` runs some of them, and `--full` makes the searches for faults longer.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const all = readdirSync(new URL('.', import.meta.url)).flatMap((file) => /^(.*)\.bench\.js$/.exec(file)?.[1] ?? []);
const { values, positionals } = parseArgs({ options: { full: { type: 'boolean' } }, allowPositionals: true });
const unknown = positionals.find((name) => !all.includes(name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". There are: ${all.join(', ')}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
const failed = [];
for (const name of positionals.length > 0 ? positionals : all) {
  console.log(`\n${name}`);
  const file = fileURLToPath(new URL(`${name}.bench.js`, import.meta.url));
  const began = performance.now();
  const { status } = spawnSync(process.execPath, [file, ...(values.full ? ['--full'] : [])], { stdio: 'inherit' });
  console.log(`       (${Math.round((performance.now() - began) / 1000)} s)`);
  if (status !== 0) failed.push(name);
}
console.log(failed.length === 0 ? '\nEvery floor holds.' : `\nFailed: ${failed.join(', ')}.`);
process.exitCode = failed.length === 0 ? 0 : 1;
