import type { Api } from '../claude/api.ts';
import { describeRetry, type Retry } from '../claude/retry.ts';

export interface Waiting {
  seconds: number;
  /** The latest retry, in words. */
  retry: string | undefined;
}

/**
 * Shows how long `work` has taken and what is being tried again, each second and at each retry. Work that makes many
 * calls tells `onAnswer` of each that ends, after which a retry that was under way is no longer shown.
 */
export async function whileWaiting<Result>(
  api: Pick<Api, 'onRetry'>,
  show: (waiting: Waiting) => void,
  work: (onAnswer: () => void) => Promise<Result>,
): Promise<Result> {
  const start = performance.now();
  let latest: { retry: Retry; dueAt: number } | undefined;
  const update = (): void => {
    const now = performance.now();
    show({ seconds: Math.round((now - start) / 1000), retry: latest && describe(latest.retry, latest.dueAt - now) });
  };
  const { onRetry } = api;
  api.onRetry = (retry) => {
    onRetry(retry);
    latest = { retry, dueAt: performance.now() + retry.delayMs };
    update();
  };
  const clock = setInterval(update, 1000);
  update();
  try {
    return await work(() => {
      if (latest && latest.dueAt < performance.now()) latest = undefined;
      update();
    });
  } finally {
    clearInterval(clock);
  }
}

function describe(retry: Retry, delayMs: number): string {
  if (delayMs > 0) return describeRetry({ ...retry, delayMs });
  return `${retry.cause}. Try ${retry.attempt} of ${retry.maxAttempts} is under way.`;
}
