import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { BM25, DEFERRED, otherTool, tool } from '../../../server/src/rules/samples.ts';
import {
  httpError,
  MADE_UP_KEY,
  message,
  NEVER,
  searchCall,
  searchError,
  searchResult,
  toolCall,
  startMessagesApi,
} from '../../support/messages-api.js';
import { example, project } from '../../support/project.js';

const tools = [BM25, tool(DEFERRED), otherTool(DEFERRED)];
const withSearches = (...searches) => project({ 'a.json': tools, 'a.searches.json': { catalog: 'a.json', searches } });
const statuses = (result) => result.json().map(({ status }) => status);

test('search explains its ranking, and why a tool is missing', async () => {
  const { run } = project({ 'a.json': tools });
  expect((await run(['search', 'a.json', '--query', 'the parcel', '--format', 'json'])).json()).toMatchObject({
    source: 'offline',
    tools: [{ name: 'track_parcel', deferred: true }],
  });
  const { out } = await run(['search', 'a.json', '--query', 'the parcel', '--explain', '--why-not', 'print_label']);
  expect(out).toMatch(
    /no word in common[^]*1\. track_parcel[^]*100% parcel, in the description[^]*stop words: the[^]*Predicted offline/,
  );
});

test.each([
  ['search a.json --query a --why-not trak_parcel', 'Did you mean "track_parcel"'],
  ['search a.json --query a --explain --live', 'cannot be used with'],
  ['search cut.json --query a', 'not valid JSON'],
  ['budget cut.json', 'not valid JSON'],
  ['test a.searches.json slip.searches.json', 'slip.searches.json: This file needs a "searches" list'],
  ['test a.searches.json --with no-such-searcher', 'could not be started'],
  ['logs a.json a.json', 'Found no request or response'],
])('%s cannot be done', async (command, reason) => {
  const { code, out, err } = await project({
    'a.json': tools,
    'cut.json': JSON.stringify(tools).slice(0, -1),
    'a.searches.json': { catalog: 'a.json', searches: [{ query: 'parcel' }] },
    'slip.searches.json': { catalog: 'a.json', seaches: [] },
  }).run(command);
  expect([code, out + err]).toEqual([2, expect.stringContaining(reason)]);
});

describe('test', () => {
  const searches = [
    { query: 'parcel label', expect: ['print_label'] },
    { query: 'shipment', expect: ['track_parcel'] },
    { pattern: '_', reject: ['print_label'] },
    { query: 'flight', expect: [] },
    { pattern: '(' },
    { pattern: '(a)?(?(1)b)' },
    { task: 'Where is it?' },
  ];

  test('judges each search, in file order', async () => {
    const result = await withSearches(...searches).run('test --format json');
    expect([result.code, statuses(result)]).toEqual([
      1,
      ['passed', 'failed', 'failed', 'passed', 'invalid', 'skipped', 'skipped'],
    ]);
    expect(result.json()[0]).toMatchObject({
      file: 'a.searches.json',
      pointer: '/searches/0',
      returned: ['track_parcel', 'print_label'],
    });
  });

  test('explains failures, then scores the run', async () => {
    expect((await withSearches(...searches).run('test a.json')).out).toMatch(
      /failed .*"shipment"\n.*no word in common[^]*recall@5 0\.50, mean reciprocal rank 0\.25, over 2/,
    );
  });

  test('writes JUnit', async () => {
    const { out } = await withSearches({ query: '<a> & b', expect: ['track_parcel'] }).run('test --format junit');
    expect(out).toMatch(
      /<testsuites tests="1" failures="1"[^]*name="query &quot;&lt;a&gt; &amp; b&quot;"[^]*<failure message=/,
    );
  });

  test("--with runs the example's searcher", async () => {
    const { run } = project({
      'tools.json': example('tools.json'),
      'searcher.mjs': example('searcher.mjs'),
      'a.searches.json': {
        catalog: 'tools.json',
        searches: [{ query: 'refnd payments', expect: ['billing_refund_payment'] }],
      },
    });
    expect(statuses(await run(['test', '--with', 'node searcher.mjs', '--format', 'json']))).toEqual(['passed']);
  });

  test.each([
    ['console.log(JSON.stringify({ type: "tool_reference", tool_name: "stranger" }))', 'not in the catalog'],
    ['console.log("track_parcel")', 'must print only blocks'],
    ['process.exit(3)', 'exited with 3'],
    [
      'for (const tool_name of ["print_label", "track_parcel"]) console.log(JSON.stringify({ type: "tool_reference", tool_name }))',
      'was not returned',
    ],
  ])('--with fails on %s', async (script, reason) => {
    const { run, write } = withSearches({ query: 'parcel', limit: 1, expect: ['track_parcel'] });
    write('own.js', script);
    expect(await run(['test', '--with', 'node own.js'])).toMatchObject({
      code: 1,
      out: expect.stringContaining(reason),
    });
  });
});

describe('live', () => {
  let server;
  let env;
  beforeEach(async () => {
    server = await startMessagesApi();
    env = { ANTHROPIC_API_KEY: MADE_UP_KEY, ANTHROPIC_BASE_URL: server.url };
  });
  afterEach(() => server.close());

  test('search marks the differences from the prediction', async () => {
    const { out } = await project({ 'a.json': tools }).run(['search', 'a.json', '--query', 'parcel label', '--live'], {
      env,
    });
    expect(out).toMatch(
      /1\. print_label predicted 2nd\nPredicted but not returned: track_parcel\n\nclaude-haiku-5-5 · 1,200 tokens in/,
    );
  });

  test("a task shows Claude's searches and its choice", async () => {
    const result = await project({ 'a.json': tools }).run(
      ['search', 'a.json', '--task', 'Find my parcel', '--live', '--format', 'json'],
      { env },
    );
    expect(result.json()).toMatchObject({
      source: 'api',
      tools: [{ name: 'track_parcel' }],
      searches: [{ search: { text: 'parcel' } }],
      chosen: 'track_parcel',
    });
  });

  const failedPattern = message([
    searchCall('s', { pattern: '(parcel' }),
    searchError('s', 'invalid_tool_input', 'no )'),
  ]);
  const twoCalls = message([toolCall('track_parcel'), toolCall('print_label', 'toolu_2')], 'tool_use');
  const cutOff = message([searchCall('s', { query: 'parcel' }), searchResult('s', ['track_parcel'])], 'max_tokens');

  test.each([
    [
      'several calls',
      twoCalls,
      0,
      /^Without a search, Claude chose track_parcel and print_label, which were not run/,
      /^/,
    ],
    ['no need of a tool', message([{ type: 'text', text: 'Hi.' }]), 0, /^Claude made no search and chose no tool/, /^/],
    [
      'a failed pattern',
      failedPattern,
      2,
      /pattern "\(parcel"\n {2}It failed with invalid_tool_input: no \)/,
      /failed/,
    ],
    ['a reply that was cut off', cutOff, 2, /1\. track_parcel\n\nclaude/, /stop reason max_tokens/],
    ['a refusal', message([], 'refusal'), 2, /^$/, /declined the request/],
  ])('a task tells of %s', async (_case, reply, code, out, err) => {
    server.script.push(reply);
    expect(await project({ 'a.json': tools }).run('search a.json --task Hello --live', { env })).toMatchObject({
      code,
      out: expect.stringMatching(out),
      err: expect.stringMatching(err),
    });
  });

  test('a saved task sees every call, and does not pass on a reply that was cut off', async () => {
    server.script.push(twoCalls, twoCalls, message([{ type: 'text', text: 'Hi.' }]), cutOff, failedPattern);
    const result = await withSearches(
      { task: 'Both', expect: ['track_parcel', 'print_label'] },
      { task: 'One', reject: ['print_label'] },
      { task: 'Hello', expect: [] },
      { task: 'Long', reject: ['print_label'] },
      { task: 'Odd', expect: [] },
    ).run('test --live --concurrency 1 --format json', { env });
    expect(result.json()).toMatchObject([
      { status: 'passed', chosen: 'track_parcel', called: ['track_parcel', 'print_label'] },
      { status: 'failed' },
      { status: 'passed' },
      { status: 'skipped', couldNotRun: true, reasons: [expect.stringContaining('max_tokens')] },
      { status: 'skipped', couldNotRun: true, reasons: [expect.stringContaining('pattern "(parcel" failed')] },
    ]);
  });

  test('test tells a failed search of a task from one that found nothing', async () => {
    server.script.push(
      message([...failedPattern.body.content, searchCall('t', { query: 'van' }), searchResult('t', [])]),
    );
    expect((await withSearches({ task: 'Hello' }).run('test --live', { env })).out).toMatch(
      /"\(parcel" failed with invalid_tool_input: no \)\n.*"van" returned nothing\.\n.*It then chose no tool/,
    );
  });

  test('test reports how often offline and live agreed', async () => {
    const { code, out, err } = await withSearches(
      { query: 'parcel' },
      { query: 'parcel label' },
      { task: 'Find my parcel', expect: ['track_parcel'] },
    ).run('test --live', { env });
    expect([code, out, err]).toEqual([
      0,
      expect.stringMatching(/3 passed[^]*agreed on 1 of 2/),
      expect.stringContaining('[3/3]'),
    ]);
  });

  test('test sends no more after a bad key', async () => {
    server.script.push(httpError(401, 'authentication_error', MADE_UP_KEY));
    const { code, out, err } = await withSearches({ query: 'a1' }, { query: 'a2' }).run('test --live --concurrency 1', {
      env,
    });
    expect([code, server.requests.length, (out + err).includes(MADE_UP_KEY)]).toEqual([2, 1, false]);
  });

  test.skipIf(process.platform === 'win32')(
    'test bounds its concurrency, and keeps finished results when interrupted',
    async () => {
      server.script.push(message([searchCall('s', { query: 'parcel' }), searchResult('s', [])]), NEVER, NEVER);
      const { start, finish } = withSearches(...Array.from({ length: 5 }, () => ({ query: 'parcel' })));
      const child = start(['test', '--live', '--concurrency', '2', '--format', 'json'], { env });
      await expect.poll(() => server.requests.length, { timeout: 20_000 }).toBe(3);
      child.kill('SIGINT');
      const result = await finish(child);
      expect([result.code, statuses(result).toSorted((a, b) => a.localeCompare(b)), server.requests.length]).toEqual([
        2,
        ['passed', 'skipped', 'skipped', 'skipped', 'skipped'],
        3,
      ]);
    },
  );

  test('budget keeps to the saved searches for the cost of a search', async () => {
    const searches = [{ query: 'nothing', expect: [] }];
    const { run } = project({ 'a.json': { tools: [BM25, tool(), otherTool(DEFERRED)], searches } });
    expect((await run('budget a.json --live --format json', { env })).json().tokens).toMatchObject({
      all: 200,
      perSearch: 0,
    });
  });

  test('budget has the API count everything but the search tool', async () => {
    const result = await project({ 'a.json': [BM25, tool(), otherTool(DEFERRED)] }).run(
      'budget a.json --live --format json',
      { env },
    );
    expect(result.json()).toMatchObject({ source: 'api', tokens: { all: 200, upfront: 100 + 355, perSearch: 100 } });
    expect(
      server.requests.flatMap(({ body }) => body.tools ?? []).filter((sent) => sent.type ?? sent.defer_loading),
    ).toEqual([]);
  });
});
