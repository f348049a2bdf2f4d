/** Stops waiting for `work` once the user cancels or time runs out. The signal that it is given ends with the wait. */
export async function withDeadline<Result>(
  { signal, seconds, lateMessage }: { signal: AbortSignal; seconds: number; lateMessage: string },
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const over = new AbortController();
  const cancel = (): void => over.abort(new Error('Cancelled.'));
  const timer = setTimeout(() => over.abort(new Error(lateMessage)), seconds * 1000);
  signal.addEventListener('abort', cancel);
  try {
    if (signal.aborted) cancel();
    over.signal.throwIfAborted();
    return await new Promise((resolve, reject) => {
      over.signal.addEventListener('abort', () => reject(over.signal.reason));
      work(over.signal).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', cancel);
    over.abort();
  }
}
