import { setImmediate } from 'node:timers/promises';
import { formatProblem, start } from 'turnlog';
import { expect, onTestFinished, test, vi } from 'vitest';
import * as z from 'zod';
import { counter } from '../../support/games.js';

test.each([
  ['throws', z.object({}).refine((setup) => setup.names.length > 0)],
  ['is asynchronous', z.object({}).refine(async () => true)],
  ['rejects', { '~standard': { version: 1, validate: () => Promise.reject(new Error('no')) } }],
])('a schema that %s is a problem, and leaves no rejection behind', async (_fault, setup) => {
  const unhandled = vi.fn();
  process.on('unhandledRejection', unhandled);
  onTestFinished(() => void process.off('unhandledRejection', unhandled));
  expect(formatProblem(start(counter({ setup })).left)).toContain('threw an error on this setup, or is asynchronous');
  await setImmediate();
  expect(unhandled).not.toHaveBeenCalled();
});
