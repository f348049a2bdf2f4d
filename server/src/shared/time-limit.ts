import { createContext, Script, type Context } from 'node:vm';

export const TIME_LIMIT_MS = 1000;
export const TIMED_OUT = Symbol('timed out');

let sandbox: { script: Script; context: Context } | undefined;

/** The `vm` timeout is the one thing that can stop a regular expression on this thread. It is no isolation. */
export function withinTimeLimit<Result>(work: () => Result): Result | typeof TIMED_OUT {
  const { script, context } = (sandbox ??= { script: new Script('work()'), context: createContext() });
  context.work = work;
  try {
    return script.runInContext(context, { timeout: TIME_LIMIT_MS }) as Result;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return TIMED_OUT;
    throw error;
  } finally {
    context.work = undefined;
  }
}
