import { expect, test } from 'vitest';
import { BM25, DEFERRED, tool, toolWith } from '../../../../server/src/rules/samples.ts';
import { edited, open, toText } from '../../../support/documents.js';
import { importTools } from '../../../support/features.js';
import { mcp } from '../../../support/imports.js';

function imported(existing, ...sources) {
  const target = open(existing);
  const { edits, notes } = importTools(
    target,
    sources.map(({ tools, ...source }) => ({ label: 'depot', ...source, text: toText(tools) })),
  );
  const text = edited(target, edits);
  return {
    text,
    tools: open(text).entries.map((entry) => entry.tool),
    notes: notes.map(({ kind, subject }) => `${kind} ${subject}`),
  };
}

test('converts, prefixes and fixes, and reports each change', () => {
  expect(
    imported('', { prefix: 'depot', tools: [mcp('scan', { n: { type: 'int' } }), mcp('depot_open'), mcp('a.b')] }),
  ).toMatchObject({
    tools: [
      { name: 'depot_scan', input_schema: { properties: { n: { type: 'integer' } } } },
      { name: 'depot_open' },
      { name: 'depot_a.b' },
    ],
    notes: ['fixed depot_scan', 'new depot_scan', 'new depot_open', 'new depot_a.b', 'error depot_a.b'],
  });
});

test('keeps both tools of a clash, and one of two that are the same', () => {
  const { tools, notes } = imported(
    '[]',
    { tools: [mcp('scan'), mcp('open')] },
    { label: 'van-mcp.json', tools: [mcp('scan', {}, 'Another.'), mcp('open')] },
  );
  expect(tools.map(({ name }) => name)).toEqual(['scan', 'open', 'van_scan']);
  expect(notes.filter((note) => note.startsWith('clash'))).toEqual(['clash scan', 'clash open']);
});

test('a merge keeps flags, wording and comments, takes new schemas, and removes nothing', () => {
  const mine = toolWith({ code: { type: 'string', description: 'Mine.' } }, {}, { name: 'depot_scan', ...DEFERRED });
  const existing = `// ours\n${toText([BM25, mine, tool({ name: 'depot_old' }), tool()])}`;
  const source = {
    prefix: 'depot',
    tools: [mcp('scan', { code: { type: 'string', description: 'Theirs.' }, size: {} }), mcp('open')],
  };
  const { text, tools, notes } = imported(existing, source);
  expect(text).toMatch(/^\/\/ ours/);
  expect(tools).toMatchObject([
    BM25,
    { ...mine, input_schema: { properties: { code: { description: 'Mine.' }, size: {} } } },
    { name: 'depot_old' },
    tool(),
    { name: 'depot_open', ...DEFERRED },
  ]);
  expect(notes).toEqual([
    'conflict depot_scan',
    'conflict depot_scan',
    'changed depot_scan',
    'new depot_open',
    'warning tools.json',
  ]);
  expect(imported(text, source).text).toBe(text);
});

test('no tool is dropped, however many share a name', () => {
  const sources = ['a', 'b', 'c'].map((text) => ({ label: 'tools.json', tools: [mcp('search', {}, text)] }));
  expect(imported('', ...sources).tools.map(({ name }) => name)).toEqual([
    'search',
    'imported_search',
    'imported_search_2',
  ]);
});

test('a merge rewrites only what differs in a schema, and keeps a strict tool closed', () => {
  const existing =
    '[{"name": "scan", "description": "From the server.", "strict": true, "input_schema": {"type": "object", "properties": {/* why */ "a": {"const": 1.50}}, "additionalProperties": false}}]';
  expect(imported(existing, { tools: [mcp('scan', { a: { const: 1.5 }, b: {} })] }).text).toBe(
    existing.replace('1.50}', '1.50}, "b": {}'),
  );
});

test('whatever is left behind is reported', () => {
  const newer = { type: 'teleport_20990101', name: 'teleport' };
  const { tools, notes } = imported('', {
    prefix: 'depot',
    tools: { tools: [tool(), newer, tool({ name: undefined })], more: toText([tool()]) },
  });
  expect([tools.map(({ name }) => name), notes.filter((note) => note.startsWith('skipped'))]).toEqual([
    ['depot_track_parcel', 'teleport'],
    ['skipped depot', 'skipped depot'],
  ]);
});

test('a large number keeps its digits', () => {
  const tools = toText([mcp('scan', { id: { maximum: 1 } })]).replace(': 1', ': 9223372036854775807');
  const { text } = imported('', { tools });
  expect([text, imported(text, { tools }).text]).toEqual([expect.stringContaining('9223372036854775807'), text]);
});

test('large numbers that round alike are reported, and never take the digits of each other', () => {
  const { text, notes } = imported('', {
    tools: toText([mcp('scan', { id: { enum: [1] } })]).replace('1', '1234567890123456789, 1234567890123456790'),
  });
  expect([/67(89|90)/.test(text.replaceAll('1234567890123', '')), notes]).toEqual([
    false,
    ['new scan', 'skipped depot'],
  ]);
});

test("another vendor's built-in tool is left out", () => {
  const tools = [{ type: 'function', name: 'scan', parameters: { type: 'object' } }, { type: 'file_search' }];
  expect(imported('', { tools }).notes).toEqual(['skipped depot', 'new scan']);
});

test('a source that is cut off is not imported in part', () => {
  expect(imported('', { tools: toText([mcp('scan')]).slice(0, -1) }).notes).toEqual(['failed depot']);
});

test('a source that fails does not stop the others', () => {
  expect(imported('', { label: 'notes', tools: { a: 1 } }, { tools: [mcp('scan')] }).notes).toEqual([
    'failed notes',
    'new scan',
  ]);
});

test.each([[{ name: 'a package' }], [[mcp('scan')]], [toText([tool()]).slice(0, -5)]])(
  'never writes into %j',
  (existing) => {
    expect(importTools(open(existing), [{ label: 'depot', text: toText([mcp('open')]) }]).refused).toContain(
      'Nothing was imported',
    );
  },
);

test('a converted tool keeps all that the API takes, and each key that it loses is reported', () => {
  const { name, description, input_schema: parameters } = tool();
  const accepted = { allowed_callers: ['direct'], eager_input_streaming: true };
  const tools = [
    { type: 'function', function: { name, description, parameters }, ...accepted, owner: 'ops' },
    { type: 'function', name: 'weigh', parameters, allowed_callers: ['programmatic'] },
    { ...mcp('scan'), annotations: {} },
    tool({ name: 'open', annotations: {} }),
  ];
  const target = open('');
  const { edits, notes } = importTools(target, [{ label: 'depot', text: toText(tools) }]);
  const [first, , , last] = JSON.parse(edited(target, edits));
  expect([first, last]).toEqual([tool(accepted), tool({ name: 'open' })]);
  expect(notes.filter(({ subject }) => subject === 'depot').map(({ kind, detail }) => [kind, detail])).toEqual([
    ['skipped', expect.stringContaining('"owner" of "track_parcel"')],
    ['skipped', expect.stringContaining('"allowed_callers" of "weigh"')],
    ['dropped', expect.stringContaining('"annotations" of "scan" and "open"')],
  ]);
});

test('a merge that replaces a list keeps the comments in it', () => {
  const existing = toText([tool({ name: 'scan', input_schema: { type: 'object', required: ['a'] } })]);
  const source = { tools: [{ name: 'scan', inputSchema: { type: 'object', required: ['b'] } }] };
  expect(imported(existing.replace('"a"', '"a" /* why */'), source).text).toContain('[ /* why */ "b"]');
});

test('a number that is too large for a float is reported', () => {
  const tools = toText([mcp('scan', { id: { default: 1 } })]).replace(': 1', ': 1e400');
  expect(imported('', { tools }).notes).toContain('skipped depot');
});
