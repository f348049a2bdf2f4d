// The clock stands still and no wait takes time, so these tests read the waits that were asked for.
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { searchLive } from '../../../client/src/claude/live-search.ts';
import { BM25, DEFERRED, tool } from '../../../server/src/rules/samples.ts';
import { message, searchCall, searchError, startMessagesApi } from '../../support/messages-api.js';
import { apiAt } from '../../support/providers.js';

vi.mock('node:timers/promises', () => ({ setTimeout: vi.fn(() => Promise.resolve()) }));
// A deadline would pass at once too.
vi.mock('../../../client/src/claude/retry-policy.ts', async (original) => ({
  ...(await original()),
  withDeadline: (call) => call,
}));

const { signal } = new AbortController();
const waits = () => sleep.mock.calls.map(([milliseconds]) => milliseconds);

let server;
beforeEach(async () => {
  server = await startMessagesApi();
  vi.useFakeTimers({ toFake: ['performance'] });
  sleep.mockClear();
});
afterEach(() => {
  vi.useRealTimers();
  server.close();
});

async function slowedDown(times, backoffMs) {
  const api = await apiAt(server, { backoffMs });
  for (let count = 0; count < times; count++) api.slowDown();
  return api;
}

const takeTurns = (api, count) => Promise.all(Array.from({ length: count }, () => api.awaitTurn(signal)));

test.each([
  ['calls do not wait until a limit is met', 0, []],
  ['after a limit, calls are half a second apart', 1, [500, 1000]],
  ['each further limit doubles the gap', 3, [2000, 4000]],
  ['the gap stops growing at ten seconds', 9, [10_000, 20_000]],
])('%s', async (_behaviour, limits, expected) => {
  await takeTurns(await slowedDown(limits), 3);
  expect(waits()).toEqual(expected);
});

test.each([
  ['time that has passed counts toward the gap', 200, [300, 800]],
  ['a long pause earns no burst of calls', 5000, [500]],
])('%s', async (_behaviour, pause, expected) => {
  const api = await slowedDown(1);
  await takeTurns(api, 1);
  vi.advanceTimersByTime(pause);
  await takeTurns(api, 2);
  expect(waits()).toEqual(expected);
});

test('cancelling ends a wait', async () => {
  sleep.mockImplementationOnce((await vi.importActual('node:timers/promises')).setTimeout);
  const api = await slowedDown(1);
  await takeTurns(api, 1);
  await expect(api.awaitTurn(AbortSignal.abort())).rejects.toMatchObject({ name: 'AbortError' });
});

test.each([
  ['a search that meets the rate limit slows the later ones', 'too_many_requests', [5, 10]],
  ['another passing failure does not slow the later searches', 'unavailable', []],
])('%s', async (_behaviour, code, expected) => {
  const api = await slowedDown(0, 5);
  const plan = { tools: [BM25, tool(DEFERRED)], changes: [] };
  server.script.push(message([searchCall('s1', { query: 'parcel' }), searchError('s1', code)]));
  const pauses = [];
  api.onRetry = ({ delayMs }) => pauses.push(delayMs);
  for (let count = 0; count < 3; count++)
    expect(await searchLive(api, plan, { mode: 'bm25', text: 'parcel' }, signal)).toMatchObject({ status: 'ok' });
  expect(waits()).toEqual([...pauses, ...expected]);
});
