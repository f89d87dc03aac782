import { register } from 'node:module';
import { isMainThread } from 'node:worker_threads';

// The threads of a command that runs in a test's process load only built code, and start sooner without the hooks.
if (isMainThread) register('./source-hooks.js', import.meta.url);
