import { createContext, Script } from 'node:vm';

const call = new Script('work()');
const context = createContext({});

/**
 * What `work` gives, unless Ctrl-C cuts it short. A signal handler runs only between tasks, so it could not
 * stop a rule that never returns. `work` may be stopped at any point, so it must do no input or output.
 */
export function interruptibly<Result>(work: () => Result): Result | 'interrupted' {
  context.work = work;
  try {
    return call.runInContext(context, { breakOnSigint: true, displayErrors: false }) as Result;
  } catch (error) {
    if ((error as NodeJS.ErrnoException | null)?.code === 'ERR_SCRIPT_EXECUTION_INTERRUPTED') return 'interrupted';
    throw error;
  }
}
