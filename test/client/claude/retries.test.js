// The real SDK, against a loopback server.
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { apiRankers } from '../../../client/src/claude/api-ranker.ts';
import { countTokens } from '../../../client/src/claude/count-tokens.ts';
import { searchLive } from '../../../client/src/claude/live-search.ts';
import { describeRetry } from '../../../client/src/claude/retry.ts';
import { askForJson } from '../../../client/src/claude/structured.ts';
import { BM25, DEFERRED, tool } from '../../../server/src/rules/samples.ts';
import {
  HANG_UP,
  httpError,
  message,
  NEVER,
  searchCall,
  searchError,
  startMessagesApi,
} from '../../support/messages-api.js';
import { apiAt } from '../../support/providers.js';

const SEARCH = { mode: 'bm25', text: 'parcel' };
const PLAN = { tools: [BM25, tool(DEFERRED)], changes: [] };
const ESTIMATE = { tokens: { upfront: 0 }, searchTool: 0, searches: { count: 0 } };
const QUESTION = { system: '', prompt: '[]', schema: { type: 'object' }, maxTokens: 9 };
const { signal: never } = new AbortController();

const search = (signal = never) => searchLive(api, PLAN, SEARCH, signal);
const count = (signal = never) => countTokens(api, { all: [tool()], loaded: [] }, ESTIMATE, signal);
const ask = (signal = never) => askForJson(api, QUESTION, signal);
const limited = (headers) => ({ ...httpError(429, 'rate_limit_error', 'Slow down.'), headers });
const spent = {
  status: 429,
  body: { error: { message: 'No more.', details: { error_code: 'enforced_spend_limit_reached' } } },
};

let server;
let api;
let retries;
async function connect(options) {
  api = await apiAt(server, { backoffMs: 2, ...options });
  api.onRetry = (retry) => retries.push(retry);
}
beforeEach(async () => {
  server = await startMessagesApi();
  retries = [];
  await connect();
});
afterEach(() => server.close());

describe.each(Object.entries({ search, count, ask }))('%s', (_name, call) => {
  test('tells each retry, with its cause and the delay that was asked for', async () => {
    server.script.push(limited({ 'retry-after': '0.02' }), httpError(529, 'overloaded_error', 'Busy.'));
    expect(await call()).toMatchObject({ status: 'ok' });
    expect(retries).toEqual([
      { attempt: 2, maxAttempts: 4, cause: 'The rate limit is exceeded', delayMs: 20 },
      { attempt: 3, maxAttempts: 4, cause: 'The API is overloaded', delayMs: 1 },
    ]);
  });

  test('is cancelled during a pause', async () => {
    const controller = new AbortController();
    api.onRetry = () => controller.abort();
    server.script.push(limited({ 'retry-after': '60' }));
    expect(await call(controller.signal)).toEqual({ status: 'cancelled' });
  });
});

test.each([
  ['a spend limit as a 429', spent, /^The account has reached its spend limit/],
  [
    'a spend limit as a 400',
    httpError(400, 'invalid_request_error', 'You have reached your specified API usage limits.'),
    /^The account has reached its spend limit/,
  ],
  ['a long wait', limited({ 'retry-after': '3600' }), /only in 60 min, which is too long to wait \(HTTP 429/],
  ['a long wait as a date', limited({ 'retry-after': 'Fri, 01 Jan 2100 00:00:00 GMT' }), /only in \d+ h,/],
])('%s is not retried, and ends the run', async (_case, reply, wording) => {
  server.script.push(reply);
  const ranker = apiRankers(api)(() => PLAN);
  const outcomes = [await ranker.rank(SEARCH, never), await ranker.rank(SEARCH, never), await ask(), await count()];
  for (const outcome of outcomes) expect(outcome.message).toMatch(wording);
  expect([server.requests.length, retries]).toEqual([1, []]);
});

test.each([
  ['a refusal of the request', httpError(400, 'invalid_request_error', 'No.'), 1],
  ['a failure that is said to last', { status: 500, body: {}, headers: { 'x-should-retry': 'false' } }, 1],
  ['a failure that is said to pass', { status: 400, body: {}, headers: { 'x-should-retry': 'true' } }, 2],
])('tries of %s', async (_case, reply, tries) => {
  server.script.push(reply);
  await search();
  expect(server.requests).toHaveLength(tries);
});

test.each([
  ['Bedrock', { message: 'tools.1: No.' }],
  ['Google', [{ error: { code: 400, message: 'tools.1: No.' } }]],
])("an error in %s's form is quoted by its words, with the request's id", async (_platform, body) => {
  server.script.push({ status: 400, body, headers: { 'x-amzn-requestid': 'made-up-id' } });
  expect((await search()).message).toMatch(/"track_parcel" \(HTTP 400, request made-up-id\): tools.1: No.$/);
});

test('a hang is given up, and not sent again', async () => {
  await connect({ timeoutMs: 50 });
  server.script.push(NEVER);
  expect((await search()).message).toMatch(/^127[\d.:]+ did not answer (within 0.05 s|in time)\. Check/);
  expect(retries).toEqual([]);
});

test('network faults are worded for people, and the pauses grow', async () => {
  server.script.push(...Array(4).fill(HANG_UP));
  expect((await search()).message).toContain(': the connection was closed before the answer was complete. Check');
  expect(retries.map(({ delayMs }, index) => delayMs >= 2 << index && delayMs <= 4 << index)).toEqual([
    true,
    true,
    true,
  ]);
  server.close();
  expect((await search()).message).toContain(': the connection was refused. Check');
});

test('a search that failed on the server is told like any retry', async () => {
  server.script.push(message([searchCall('s1', { query: 'parcel' }), searchError('s1', 'unavailable')]));
  await search();
  expect(retries.map(describeRetry)).toEqual([
    expect.stringMatching(/ failed with unavailable\. Try 2 of 4 follows in 1 s\.$/),
  ]);
});

test('calls that overlap are one wait', async () => {
  const told = [];
  api.onWaiting = (isWaiting) => told.push(isWaiting);
  await Promise.all([search(), search()]);
  expect(told).toEqual([true, false]);
});
