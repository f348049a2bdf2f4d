import { afterEach, expect, test, vi } from 'vitest';
import { whileWaiting } from '../../../client/src/editor/waiting.ts';

afterEach(() => vi.useRealTimers());

test('counts the seconds, counts down to a retry, and shows it until an answer has followed it', async () => {
  vi.useFakeTimers();
  const logged = vi.fn();
  const api = { onRetry: logged };
  const shown = [];
  const work = async (onAnswer) => {
    api.onRetry({ attempt: 2, maxAttempts: 4, cause: 'Busy', delayMs: 1500 });
    await vi.advanceTimersByTimeAsync(1000);
    onAnswer();
    await vi.advanceTimersByTimeAsync(1000);
    onAnswer();
  };
  await whileWaiting(api, ({ seconds, retry }) => shown.push([seconds, retry]), work);
  vi.advanceTimersByTime(5000);
  expect(shown).toEqual([
    [0, undefined],
    [0, 'Busy. Try 2 of 4 follows in 2 s.'],
    [1, 'Busy. Try 2 of 4 follows in 1 s.'],
    [1, 'Busy. Try 2 of 4 follows in 1 s.'],
    [2, 'Busy. Try 2 of 4 is under way.'],
    [2, undefined],
  ]);
  expect(logged).toHaveBeenCalledOnce();
});
