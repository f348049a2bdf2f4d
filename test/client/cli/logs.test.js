import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { BM25, DEFERRED, otherTool, tool } from '../../../server/src/rules/samples.ts';
import { message, searchCall, searchError, searchResult, toolCall } from '../../support/messages-api.js';
import { project } from '../../support/project.js';

const tools = [BM25, tool(DEFERRED), otherTool(DEFERRED)];

describe('the report', () => {
  const hit = [searchCall('s1', { query: 'parcel' }), searchResult('s1', ['track_parcel']), toolCall('track_parcel')];
  const user = { role: 'user', content: 'Hello' };
  const records = [
    { response: message(hit).body, request: { messages: [user] } },
    {
      messages: [
        user,
        { role: 'assistant', content: hit },
        user,
        { role: 'assistant', content: [searchCall('s2', { pattern: 'van' })] },
      ],
    },
    message([searchResult('s2', [])]).body,
    {
      custom_id: 'b',
      result: {
        type: 'succeeded',
        message: message([searchCall('s3', { query: 'x' }), searchError('s3', 'unavailable')]).body,
      },
    },
  ];
  const lines = records.map((record) => JSON.stringify(record));

  test.each([
    ['JSON Lines', `not json\r\n${lines.join('\r\n')}`, 1],
    ['JSON Lines whose first is cut off', `{\n${lines.join('\n')}`, 1],
    ['JSON Lines whose first is a cut-off list', `[{"a":\n${lines.join('\n')}`, 1],
    ['an array with a record a line', `[${lines.join(',\n')}]`, 0],
    ['UTF-16', Buffer.from(`\ufeff${lines.join('\n')}\n`, 'utf16le'), 0],
    ['a JSON array', JSON.stringify(records, undefined, 2), 0],
    [
      'documents one after another, the last cut off',
      `${records.map((record) => JSON.stringify(record, undefined, 2)).join('\n')}\n{"a":`,
      1,
    ],
  ])('reads %s, counting repeated history once', async (_form, log, malformed) => {
    expect((await project({ 'a.json': tools, log }).run('logs a.json log --format json')).json()).toMatchObject({
      records: { read: 4, malformed },
      searches: [
        { search: { text: 'parcel' }, times: 1, called: ['track_parcel'] },
        { search: { text: 'van' }, foundNothing: 1 },
      ],
      errorCodes: { unavailable: 1 },
      namespaces: [
        { name: '(unknown)', misses: 1 },
        { searches: 1, misses: 0 },
      ],
      neverSurfaced: ['print_label'],
      mostCalled: [{ name: 'track_parcel', calls: 1 }],
    });
  });

  const reportOn = async (...logged) => {
    const log = logged.map((record) => JSON.stringify(record)).join('\n');
    return (await project({ 'a.json': tools, log }).run('logs a.json log --format json')).json();
  };

  test("counts the searches of the user's own search tool", async () => {
    const search = (id, words, content) => [
      { role: 'assistant', content: [{ type: 'tool_use', id, name: 'find_tools', input: { words } }] },
      { role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content }] },
    ];
    const found = [{ type: 'tool_reference', tool_name: 'track_parcel' }];
    const request = { messages: [user, ...search('a', 'parcel', found), ...search('b', 'van', 'None.')] };
    expect((await reportOn({ request, response: message(hit.slice(2)).body })).searches).toMatchObject([
      { search: { text: 'parcel' }, called: ['track_parcel'] },
      { search: { text: 'van' }, foundNothing: 1 },
    ]);
  });

  test('never saves searches over a catalog', async () => {
    const { run, read } = project({ 'a.json': tools, log: lines.join('\n') });
    expect([(await run('logs a.json log --save-searches a.json')).code, JSON.parse(read('a.json'))]).toEqual([
      2,
      tools,
    ]);
  });

  test('turns searches that led to a call into saved searches, once', async () => {
    const { run, read } = project({ 'a.json': tools, log: lines.join('\n') });
    for (let round = 0; round < 2; round++) await run('logs a.json log --save-searches a.searches.json');
    expect(JSON.parse(read('a.searches.json'))).toEqual({
      catalog: 'a.json',
      searches: [{ query: 'parcel', expect: ['track_parcel'] }],
    });
  });
});

const user = { role: 'user', content: 'Hello' };
const claude = (...content) => ({ role: 'assistant', content });
const search = (query, id = `s_${query}`) => [
  searchCall(id, { query }),
  searchResult(id, ['track_parcel', 'print_label']),
];
const track = toolCall('track_parcel', 'c_track');
const label = toolCall('print_label', 'c_label');
const answer = (id, ...names) => ({
  role: 'user',
  content: [
    {
      type: 'tool_result',
      tool_use_id: id,
      content: names.map((name) => ({ type: 'tool_reference', tool_name: name })),
    },
  ],
});
const ownSearch = (query) => ({ type: 'tool_use', id: query, name: 'ToolSearch', input: { query } });
const history = (query) => ({ messages: [user, claude(...search(query))] });
const toLines = (records) =>
  records.map((record) => (typeof record === 'string' ? record : JSON.stringify(record))).join('\n');

/** Each log is a list of records, or its bytes. */
async function readLogs(...logs) {
  const files = Object.fromEntries(logs.map((log, index) => [`log${index}`, Array.isArray(log) ? toLines(log) : log]));
  const { json, code, err } = await project({ 'a.json': tools, ...files }).run([
    'logs',
    'a.json',
    ...Object.keys(files),
    '--format',
    'json',
  ]);
  const report = json();
  return {
    ...report,
    code,
    err,
    called: Object.fromEntries(report.searches.map((use) => [use.search.text, use.called.join()])),
  };
}

const line = (uuid, parentUuid, content, more) => ({
  type: content?.role ?? 'system',
  sessionId: 's',
  uuid,
  parentUuid,
  message: content,
  ...more,
});
const part = (id, ...content) => ({ ...claude(...content), id });

describe('conversations are followed by their ids', () => {
  const requestsAndResponses = (wrap) => [
    { ...wrap(1), body: history('a') },
    { ...wrap(2), body: history('b') },
    { ...wrap(1), body: claude(track) },
    { ...wrap(2), body: claude(label) },
  ];
  const BOTH = { a: 'track_parcel', b: 'print_label' };

  test.each([
    ['a request id', requestsAndResponses((id) => ({ request_id: id, session_id: 's' })), BOTH],
    ['a header', requestsAndResponses((id) => ({ headers: { 'Request-Id': id } })), BOTH],
    ['a plain id', requestsAndResponses((id) => ({ id })), BOTH],
    ['no id', requestsAndResponses(() => ({})), { a: '', b: '' }],
    ['an id that two requests share', requestsAndResponses(() => ({ request_id: 1 })), { a: '', b: '' }],
    [
      'a specific id that differs',
      [
        { trace_id: 1, span_id: 1, ...history('a') },
        { trace_id: 1, span_id: 2, response: claude(track) },
      ],
      { a: '' },
    ],
    [
      'a batch and its results',
      [
        {
          requests: [
            { custom_id: 'x', params: history('a') },
            { custom_id: 'y', params: history('b') },
          ],
        },
        { custom_id: 'y', result: { type: 'succeeded', message: claude(label) } },
      ],
      { a: '', b: 'print_label' },
    ],
    [
      'a conversation id with times',
      requestsAndResponses((id) => ({ conversationId: id })).map((record, id) => ({
        ...record,
        id,
        timestamp: `2026-01-01T00:00:0${id}Z`,
      })),
      BOTH,
    ],
    [
      'overlapping requests in one session',
      requestsAndResponses(() => ({ session_id: 's' })).map((record, ts) => ({ ...record, ts: ts + 1 })),
      { a: '', b: '' },
    ],
    [
      'responses alone, with the end of a turn between them',
      [
        { ...part('m1', ...search('a')), stop_reason: 'end_turn' },
        { ...part('m2', ...search('b')), stop_reason: 'pause_turn' },
        part('m3', label),
      ].map((response, ts) => ({ session_id: 's', ts: ts + 1, response })),
      { a: '', b: 'print_label' },
    ],
    ['a result in the next response', [claude(search('a')[0]), claude(search('a')[1], track)], { a: 'track_parcel' }],
    ['a call before the result', [claude(search('a')[0], track, search('a')[1])], { a: '' }],
    [
      'a later request that repeats the call',
      [claude(track), { messages: [user, claude(...search('a'), track)] }],
      { a: 'track_parcel' },
    ],
    [
      'ids that start afresh in each conversation',
      [claude(...search('a', 's1'), track), claude(...search('b', 's1'), toolCall('print_label', track.id))],
      BOTH,
    ],
    ['neighbours in a list', [{ records: [history('a'), claude(track)] }], { a: '' }],
    [
      'two requests in one wrapper',
      [{ one: history('a'), two: history('b'), response: claude(track) }],
      { a: '', b: '' },
    ],
    [
      'a result that a later request has cleared',
      [answer('a', 'track_parcel'), answer('a')].map((result) => ({
        messages: [user, claude(ownSearch('a')), result, claude(track)],
      })),
      { a: 'track_parcel' },
    ],
    [
      'a transcript with a subagent, a notice and a second prompt',
      [
        line('1', null, user),
        line('2', '1', claude(ownSearch('a'))),
        line('3', '2', answer('a', 'track_parcel', 'print_label')),
        line('side', null, claude(toolCall('print_label', 'c_side')), { isSidechain: true }),
        line('4', '3', undefined, { data: { message: claude(toolCall('print_label', 'c_side')) } }),
        line('5', '4', user, { isMeta: true }),
        line('6', '5', claude(track)),
        line('7', '6', user),
        line('8', '7', claude(label)),
      ],
      { a: 'track_parcel' },
    ],
    [
      'a transcript with parallel calls',
      [
        line('1', null, part('m1', ownSearch('a'))),
        line('2', '1', part('m1', ownSearch('b'))),
        line('3', '2', answer('b', 'print_label')),
        line('4', '1', answer('a', 'track_parcel')),
        line('5', '4', part('m2', track, label)),
      ],
      BOTH,
    ],
    [
      'a transcript that forks',
      [
        line('1', null, claude(...search('a'))),
        line('2', '1', claude(...search('b'))),
        line('3', '1', claude(track)),
        line('4', '2', claude(label)),
      ],
      { a: 'track_parcel,print_label', b: 'print_label' },
    ],
    [
      'a transcript with a line missing',
      [line('1', null, claude(...search('a'))), line('3', '2', claude(track))],
      { a: '' },
    ],
    ['a line that is its own parent', [line('1', '1', claude(...search('a'), track))], { a: 'track_parcel' }],
  ])('%s', async (_shape, records, called) => {
    const scattered = records.toReversed().map((record) => [record]);
    for (const logs of [[records], scattered, [records, records.toReversed()]]) {
      const report = await readLogs(...logs);
      expect([report.called, report.code]).toEqual([called, 0]);
      expect(report.searches.filter(({ times }) => times !== 1)).toEqual([]);
    }
  });

  test('a session with no times is followed within each file, apart from its subagents and repeats', async () => {
    const said = (content, more) => ({ session_id: 's', message: content, ...more });
    const found = said(claude(...search('a')));
    const log = [
      found,
      said(user, { parent_tool_use_id: 't' }),
      said(claude(track)),
      said(user),
      found,
      said(claude(label)),
    ];
    expect((await readLogs(log)).called).toEqual({ a: 'track_parcel' });
    expect((await readLogs([found], ['{}', said(claude(track))])).called).toEqual({ a: '' });
  });

  test('what cannot be tied is said, and never saved', async () => {
    const log = toLines([history('a'), claude(track), claude(search('b')[1], label)]);
    const { run, read } = project({ 'a.json': tools, log });
    const { code, err } = await run('logs a.json log --save-searches s.json');
    expect(err).toMatch(/No id ties 1 call to a search[^]*Skipped 1 search result/);
    expect([code, JSON.parse(read('s.json')).searches]).toEqual([0, []]);
  });

  test('a miss of a searcher counts against what was called after the next search', async () => {
    const messages = [
      user,
      claude(ownSearch('a')),
      answer('a'),
      claude(ownSearch('b')),
      answer('b', 'track_parcel'),
      claude(track),
    ];
    expect((await readLogs([{ messages }])).namespaces).toMatchObject([{ searches: 2, misses: 1 }]);
  });

  test('an error that was logged twice counts once', async () => {
    const error = (id) => ({ type: 'error', error: { type: 'overloaded_error' }, request_id: id });
    expect((await readLogs([error('1'), error('1'), error('2')])).errorCodes).toEqual({ overloaded_error: 2 });
  });
});

const eventsOf = (...blocks) => [
  { type: 'message_start', message: claude() },
  ...blocks.flatMap(({ input, ...block }, index) => [
    { type: 'content_block_start', index, content_block: { ...block, input: input && {} } },
    ...(JSON.stringify(input)?.match(/.{1,11}/g) ?? []).map((text) => ({
      type: 'content_block_delta',
      index,
      delta: { type: 'input_json_delta', partial_json: text },
    })),
    { type: 'content_block_stop', index },
  ]),
  { type: 'message_stop' },
];
const toSse = (events) => events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');

describe('streams', () => {
  const [a, b] = [eventsOf(...search('a'), track), eventsOf(...search('b'), label)];
  const tagged = (id, events) => events.map((event) => ({ request_id: id, event }));
  const interleaved = (one, two) => one.flatMap((event, index) => [event, two[index]]);

  test.each([
    ['events as text', [toSse(a)]],
    ['text with a byte order mark and CRLF', [`\ufeff${toSse(a).replaceAll('\n', '\r\n')}`]],
    ['text with no blank lines', [toSse(a).replaceAll('\n\n', '\n').trim()]],
    ['an event a line', [{ type: 'ping' }, ...a]],
    ['text in a wrapper', [{ response: toSse(eventsOf(track)), request: history('a') }]],
    ['events in a wrapper', [{ request: history('a'), events: eventsOf(track) }]],
    ['chunks in a wrapper', [{ chunks: toSse(a).match(/[^]{1,50}/g) }]],
    ['events apart from their request', [...tagged(1, eventsOf(track)), { request_id: 1, ...history('a') }]],
  ])('reads %s', async (_shape, log) => {
    expect(await readLogs(log)).toMatchObject({ called: { a: 'track_parcel' }, code: 0, err: '' });
  });

  test('interleaved streams are told apart by their ids, also over files in the wrong order', async () => {
    const log = interleaved(tagged(1, a), tagged(2, b));
    expect(await readLogs(log.slice(5), log.slice(0, 5))).toMatchObject({
      called: { a: 'track_parcel', b: 'print_label' },
      code: 0,
    });
  });

  test.each([
    ['interleaved with no ids', interleaved(a, b)],
    ['interleaved so that the blocks seem to fit', [...a.slice(0, 7), ...b.slice(0, 7), ...a.slice(7), ...b.slice(7)]],
    ['without their start', [...a.slice(1), ...tagged(1, b.slice(1))]],
  ])('streams %s credit nothing, and fail the run', async (_shape, log) => {
    const { called, code, err } = await readLogs(log);
    expect([Object.values(called).join(''), code]).toEqual(['', 2]);
    expect(err).toMatch(/Skipped \d+ streamed events/);
  });

  test('a stream that breaks off keeps its whole blocks, and its retry is read', async () => {
    const cut = eventsOf(...search('a'), track, ...search('cut off')).slice(0, -5);
    const { called, code, err } = await readLogs([...cut, ...b]);
    expect([called, code]).toEqual([{ a: 'track_parcel', b: 'print_label' }, 0]);
    expect(err).toContain('1 stream broke off');
  });
});

test.each([
  [
    's.json',
    '{"catalog":"a.json","searches":[\n{"query":"a","expect":["x"]}, // Kept.\n{"query":"b"},\n{"query":"c","expect":["x"]}]}',
    '{"catalog":"a.json","searches":[\n{"query":"a","expect":["x","track_parcel"]}, // Kept.\n{"query":"b","expect":["track_parcel"]},\n{"query":"c","expect":["x","track_parcel"]},\n{"query":"d","expect":["track_parcel"]}]}',
  ],
  [
    's.yaml',
    'catalog: a.json\nsearches:\n  - query: a\n    expect: [x] # Kept.\n  - query: b\n  - query: c\n    expect:\n      - x\n',
    'catalog: a.json\nsearches:\n  - query: a\n    expect: [x, track_parcel] # Kept.\n  - query: b\n    expect:\n      - track_parcel\n  - query: c\n    expect:\n      - x\n      - track_parcel\n  - query: d\n    expect:\n      - track_parcel\n',
  ],
])('several searches in %s are extended, and another added, in one run', async (name, before, after) => {
  const log = claude(...['a', 'b', 'c', 'd'].flatMap((query) => search(query)), track);
  const { run, read } = project({ 'a.json': tools, [name]: before, log });
  await run(`logs a.json log --save-searches ${name}`);
  expect(read(name)).toBe(after);
});

test('a search whose expectAny names the tool is left alone', async () => {
  const before = '{"catalog":"a.json","searches":[{"query":"a","expectAny":["print_label","track_parcel"]}]}';
  const { run, read } = project({ 'a.json': tools, 's.json': before, log: claude(...search('a'), track) });
  expect([(await run('logs a.json log --save-searches s.json')).code, read('s.json')]).toEqual([0, before]);
});

test.each(['other.json', 'checks/other.yaml', 'pkg/checks/other.json', 'pkg/other.json'])(
  'searches for a folder are found again in %s',
  async (file) => {
    const { run } = project({
      'pkg/package.json': {},
      'pkg/tools.ts': `export const tools = ${JSON.stringify(tools)};`,
      'checks/.keep': '',
      'pkg/checks/.keep': '',
      log: claude(...search('parcel'), track),
    });
    for (let round = 0; round < 2; round++) expect((await run(`logs pkg log --save-searches ${file}`)).code).toBe(0);
    for (const command of ['test', `test ${file}`]) expect((await run(command)).out).toContain('1 passed');
  },
);

describe('files', () => {
  const hit = claude(...search('a'), track);

  test.each([
    ['gzip', gzipSync(toLines([hit]))],
    ['lines with a prefix, among plain text', ['Started', `[12:00] INFO ${JSON.stringify(hit)}`]],
    ['a prefixed body in a string', [{ log: `response: ${JSON.stringify(hit)}` }]],
    ['bodies in strings', [{ request: JSON.stringify(history('a')), response: JSON.stringify(claude(track)) }]],
    ['the blocks of a response alone', [{ output: hit.content }]],
    ['one conversation as an array', JSON.stringify([user, claude(...search('a')), claude(track)], undefined, 2)],
  ])('reads %s', async (_form, log) => {
    expect(await readLogs(log)).toMatchObject({ called: { a: 'track_parcel' }, code: 0, err: '' });
  });

  test.each([
    ['Forget that.', false],
    ['<system-reminder>Go on.</system-reminder>', true],
  ])('takes "%s" beside a result for what it is', async (text, isCredited) => {
    const answer = {
      role: 'user',
      content: [
        { type: 'tool_result', tool_use_id: label.id },
        { type: 'text', text },
      ],
    };
    const messages = [user, claude(...search('a'), label), answer, claude(track)];
    expect((await readLogs([{ messages }])).called.a.includes('track_parcel')).toBe(isCredited);
  });

  test("counts traffic in Python's spelling as lost", async () => {
    expect((await readLogs([hit, `INFO ${JSON.stringify(hit).replaceAll('"', "'")}`])).code).toBe(2);
  });

  test('a file of other records is named', async () => {
    expect(await readLogs([hit], [{ level: 'info' }])).toMatchObject({
      code: 0,
      err: expect.stringContaining('log1: It holds no'),
    });
  });

  test('reads gzip from standard input', async () => {
    const result = await project({ 'a.json': tools }).run('logs a.json - --format json', {
      input: gzipSync(toLines([hit])),
    });
    expect(result.json().searches).toHaveLength(1);
  });

  test.each([
    ['gzip that is cut off', [gzipSync(toLines([hit, ''])).subarray(0, -6)], /log0: .*gzip data is cut off/],
    ['lines that are cut off', [[hit, '{"model', '{"model']], /log0: .*line 2 is not valid JSON, and 1 other record/],
    ['a shortened body', [[hit, { response: JSON.stringify(hit).slice(0, 40) }]], /record 2 has a body that is not/],
    ['an array that is cut off', [`[${JSON.stringify(hit)},{"a`], /its JSON has a fault/],
    ['a file in an unknown form', [[hit], 'time,tool'], /log1: It holds no request/],
  ])('%s fails the run, and the rest is reported', async (_fault, logs, said) => {
    expect(await readLogs(...logs)).toMatchObject({
      called: { a: 'track_parcel' },
      code: 2,
      err: expect.stringMatching(said),
    });
  });
});
