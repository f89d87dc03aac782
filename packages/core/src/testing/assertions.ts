import type { Game, GameTypes } from '../contract/game.js';
import { verify } from '../replay/verify.js';
import type { CheckOptions } from '../tools/check/check-options.js';
import { check } from '../tools/check/check.js';

/** Runs `check`, and throws if a law is broken. The error has the last steps, and the record that repeats them. */
export function assertLaws<T extends GameTypes>(game: Game<T>, options?: NoInfer<CheckOptions<T>>): void {
  const report = check(game, options);
  const told = report.failures.map(({ law, message, lastSteps, stack, record, test }) =>
    [
      `${game.name} breaks "${law}"`,
      message,
      ...lastSteps.map((line) => `  ${line}`),
      stack,
      'As a record:',
      record,
      `As a test: ${test}`,
    ]
      .filter(Boolean)
      .join('\n'),
  );
  if (!report.ok) throw new Error(told.join('\n'), { cause: report });
}

/** Throws unless the record plays as recorded. Steps with no digest pass, so a mended failure's record does. */
export function assertReplays<T extends GameTypes>(game: Game<T>, text: string): void {
  const verdict = verify(game, text);
  if (verdict.status !== 'ok' && verdict.status !== 'unchecked')
    throw new Error(`${verdict.status}: ${verdict.message}`, { cause: verdict });
}
