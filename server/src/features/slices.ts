import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 1;

/** Runs work without holding up a language server. Nothing once it is no longer wanted. */
export async function inSlices<Result>(
  steps: Generator<void, Result>,
  isWanted: () => boolean,
): Promise<Result | undefined> {
  while (isWanted()) {
    for (const end = performance.now() + SLICE_MS; performance.now() < end;) {
      const step = steps.next();
      if (step.done) return step.value;
    }
    await setImmediate();
  }
  return undefined;
}
