// The real SDK, against a loopback server.
import { afterEach, beforeEach, expect, test } from 'vitest';
import { searchLive } from '../../../client/src/claude/live-search.ts';
import { latestOnly } from '../../../client/src/editor/latest.ts';
import { BM25, CACHED, DEFERRED, otherTool, tool } from '../../../server/src/rules/samples.ts';
import { open } from '../../support/documents.js';
import { planLiveSearch } from '../../support/features.js';
import {
  httpError,
  MADE_UP_KEY,
  message,
  NEVER,
  searchCall,
  searchError,
  searchResult,
  startMessagesApi,
  toolCall,
} from '../../support/messages-api.js';
import { apiAt } from '../../support/providers.js';

const SEARCH = { mode: 'bm25', text: 'parcel' };
const PLAN = { tools: [BM25, tool(DEFERRED)], changes: [] };
const call = searchCall('s1', { query: 'parcel' });
const found = message([call, searchResult('s1', ['track_parcel'])]);

let server;
let api;
beforeEach(async () => {
  server = await startMessagesApi();
  api = await apiAt(server, { backoffMs: 5 });
});
afterEach(() => server.close());

function run(replies, search = SEARCH, signal = new AbortController().signal) {
  server.script.push(...replies);
  return searchLive(api, PLAN, search, signal);
}

test('sends the search as the message, with nothing that a model may refuse', async () => {
  expect(await run([found])).toMatchObject({
    status: 'ok',
    returned: ['track_parcel'],
    differs: false,
    inputTokens: 1200,
  });
  const [{ headers, body }] = server.requests;
  expect(headers.authorization).toBe(`Bearer ${MADE_UP_KEY}`);
  expect(body).toEqual({
    model: 'claude-haiku-5-5',
    max_tokens: 4096,
    system: expect.stringContaining(BM25.name),
    tools: PLAN.tools,
    messages: [{ role: 'user', content: 'parcel' }],
  });
});

test.each([
  ['nothing matched', [message([call, searchResult('s1', [])])], { status: 'ok', returned: [] }],
  ['no search in the reply', [message([{ type: 'text', text: 'done' }])], { status: 'not-run' }],
  [
    'another search than the one asked for',
    [message([searchCall('s1', { query: 'parcels' }), searchResult('s1', [])])],
    { differs: true, ran: { text: 'parcels' } },
  ],
  [
    'results out of order',
    [message([searchCall('s0', { query: 'x' }), call, searchResult('s1', ['right']), searchResult('s0', ['wrong'])])],
    { returned: ['right'] },
  ],
  [
    'a paused turn',
    [message([call], 'pause_turn'), message([searchResult('s1', ['late'])])],
    { returned: ['late'], inputTokens: 2400 },
  ],
  [
    'a search that waits behind a call',
    [message([toolCall('x'), call], 'tool_use'), message([searchResult('s1', ['late'])])],
    { returned: ['late'] },
  ],
  [
    'invalid input, not retried',
    [message([call, searchError('s1', 'invalid_tool_input', 'too long')])],
    { status: 'search-failed', message: expect.stringContaining('too long') },
  ],
  [
    'passing errors, retried',
    [
      message([call, searchError('s1', 'unavailable')]),
      message([call, searchError('s1', 'execution_time_exceeded')]),
      found,
    ],
    { status: 'ok' },
  ],
  [
    'an error that does not pass',
    Array(4).fill(message([call, searchError('s1', 'unavailable')])),
    { status: 'search-failed' },
  ],
  [
    'a key that is quoted where a long message is cut',
    [httpError(401, 'authentication_error', 'x'.repeat(990) + MADE_UP_KEY)],
    { message: expect.stringMatching(/x\[key]$/) },
  ],
  [
    'a bad key, which is not quoted back',
    [httpError(401, 'authentication_error', `bad ${MADE_UP_KEY}`)],
    { cause: 'key', message: expect.stringMatching(/req_made_up.*bad \[key]$/) },
  ],
  [
    'a 400 that names a tool',
    [httpError(400, 'invalid_request_error', 'tools.1.custom.input_schema: no')],
    { cause: 'request', tool: 'track_parcel' },
  ],
  ['an unknown model', [httpError(404, 'not_found_error', 'model: x')], { cause: 'model' }],
  ['an overload that does not pass', Array(4).fill(httpError(529, 'overloaded_error', 'busy')), { cause: 'server' }],
  [
    'an answer from something else',
    [{ body: { ok: true } }],
    { status: 'failed', message: expect.stringContaining('Check the address') },
  ],
])('%s', async (_case, replies, outcome) => {
  expect(await run(replies)).toMatchObject(outcome);
  expect(server.requests).toHaveLength(replies.length);
});

test('too many requests slow the whole run down', async () => {
  let slowdowns = 0;
  api.slowDown = () => slowdowns++;
  await run([message([call, searchError('s1', 'too_many_requests')]), found]);
  expect(slowdowns).toBe(1);
});

const TASK = { mode: 'task', text: 'Where is it?' };
const searched = [call, searchResult('s1', ['track_parcel'])];

test('a task gives the searches that Claude wrote and every tool that it chose, and none is run', async () => {
  const calls = [toolCall('track_parcel'), toolCall('print_label', 'toolu_2')];
  const outcome = await run([message([...searched, ...calls], 'tool_use')], TASK);
  expect([outcome.searches, outcome.called, server.requests.length]).toEqual([
    [{ search: SEARCH, returned: ['track_parcel'] }],
    ['track_parcel', 'print_label'],
    1,
  ]);
});

test.each([
  ['calls a loaded tool', message([toolCall('print_label')], 'tool_use'), ['print_label']],
  ['needs no tool', message([{ type: 'text', text: 'Hello.' }]), []],
])('a task has run if Claude %s', async (_case, reply, called) => {
  expect(await run([reply], TASK)).toMatchObject({ status: 'ok', returned: [], called });
});

test.each([
  ['refusal', 'declined the request'],
  ['max_tokens', 'limit of 4,096 tokens'],
  ['model_context_window_exceeded', 'context window'],
  ['stop_sequence', 'a stop sequence'],
  ['schema_enforcement_failed', 'strict tool'],
  ['server_timeout', "ended Claude's reply early"],
])('the stop reason %s is named, unless the one search had finished', async (reason, words) => {
  const stopped = { status: 'stopped', called: [], message: expect.stringMatching(`${words}.*reason ${reason}`) };
  expect(await run([message([], reason)])).toMatchObject(stopped);
  expect(await run([message([call, toolCall('x')], reason)])).toMatchObject(stopped);
  expect(await run([message([...searched, toolCall('x')], reason)], TASK)).toMatchObject(stopped);
  expect(await run([message(searched, reason)])).toMatchObject({ status: 'ok', returned: ['track_parcel'] });
  expect(server.requests).toHaveLength(4);
});

test('a turn that stays paused is given up, and a refusal gives its explanation', async () => {
  expect((await run(Array(4).fill(message([], 'pause_turn')), TASK)).message).toContain('after 4 requests');
  const { body } = message([], 'refusal');
  const explained = { body: { ...body, stop_details: { type: 'refusal', explanation: `Not with ${MADE_UP_KEY}.` } } };
  expect((await run([explained])).message).toMatch(/: Not with \[key]\.$/);
});

test('can be cancelled, and names a missing network', async () => {
  expect(await run([NEVER], SEARCH, AbortSignal.timeout(50))).toEqual({ status: 'cancelled' });
  server.close();
  expect(await run([])).toMatchObject({
    status: 'failed',
    cause: 'network',
    message: expect.stringMatching(/^Could not reach 127\.0\.0\.1:\d+: [^:]+\. Check/),
  });
});

test('the plan leaves out what could run or bill, and says so', () => {
  const catalog = [
    { type: 'web_search_20250305', name: 'web_search' },
    { type: 'mcp_toolset', mcp_server_name: 'depot' },
    BM25,
    tool(CACHED),
  ];
  expect(planLiveSearch(open(catalog), { mode: 'regex', text: 'x' })).toEqual({
    tools: [{ type: 'tool_search_tool_regex_20251119', name: 'tool_search_tool_regex' }, tool(DEFERRED)],
    changes: [
      'Left out "web_search", "depot" and "tool_search_tool_bm25".',
      'Left out the cache breakpoints.',
      'Deferred every tool, since none was.',
      'Added the regex search tool.',
    ],
  });
  expect(planLiveSearch(open([otherTool(), BM25, tool(DEFERRED)]), SEARCH)).toEqual({
    tools: [otherTool(), BM25, tool(DEFERRED)],
    changes: [],
  });
});

test.each([
  [[tool({ name: 'a.b' })], SEARCH, '1 error'],
  [[tool()], { mode: 'regex', text: 'x'.repeat(201) }, '201 characters'],
  [[tool()], { mode: 'regex', text: '(' }, 'missing )'],
])('refuses before sending', (catalog, search, reason) => {
  expect(planLiveSearch(open(catalog), search).refused).toContain(reason);
});

test('a slow answer is never shown after a newer one', async () => {
  const shown = [];
  let wanted = 1;
  const refresh = latestOnly(async () => {
    const asked = wanted;
    await new Promise((resolve) => setTimeout(resolve, asked === 1 ? 20 : 0));
    shown.push(asked);
  });
  await Promise.all([1, 2, 3].map((value) => ((wanted = value), refresh())));
  expect(shown).toEqual([1, 3]);
});
