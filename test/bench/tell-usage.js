// Loaded before a server, this answers each message of the benchmark with what the process has used, and ends with it.
import { isMainThread } from 'node:worker_threads';

if (isMainThread) {
  process.on('message', () => process.send(process.resourceUsage()));
  process.on('disconnect', () => process.exit());
}
