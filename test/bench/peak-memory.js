// Loaded before a command, this prints the most memory that the process held, in MB, as its last line.
import { isMainThread } from 'node:worker_threads';

if (isMainThread)
  process.on('exit', () => process.stdout.write(`${Math.round(process.resourceUsage().maxRSS / 1024)}\n`));
