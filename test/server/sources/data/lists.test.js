import { dump } from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { BM25, otherTool, request, tool } from '../../../../server/src/rules/samples.ts';
import { edited, listed, open, replace, toText } from '../../../support/documents.js';
import { budgetOf, fixAll, importTools, planLiveSearch, previewSearch } from '../../../support/features.js';

const description = 'Track a parcel and tell when it will arrive.';
const schema = { type: 'object', properties: { days: { type: 'int', description: 'How long.' } } };
const named = (name, fields) => ({ name, description, ...fields });
const mcp = (name) => named(name, { inputSchema: { type: 'object' } });
const openai = (name) => named(name, { type: 'function', parameters: { type: 'object' } });
const asLines = (...values) => values.map((value) => JSON.stringify(value)).join('\n');
const namesByCatalog = (content, options) =>
  open(content, options).catalogs.map(({ entries }) => entries.flatMap(({ name }) => name ?? []).join(' '));

describe.each([
  ['JSON', (value) => value, 'tools.json'],
  ['YAML', (value) => dump(value), 'tools.yaml'],
])('in %s', (_format, write, fileName) => {
  test.each([
    ['groups are one catalog', { groups: [{ tools: [mcp('a')] }, { tools: [mcp('b')] }] }, ['a b']],
    ['lists side by side are one', { depot: [mcp('a')], office: { more: [mcp('b')] } }, ['a b']],
    ['a list is found at any depth', { a: [{ b: { c: [[{ d: { e: { defs: [mcp('a')] } } }]] } }] }, ['a']],
    [
      'each request of a batch is one',
      { requests: [{ params: request([tool()]) }, { params: request([tool(), otherTool()]) }] },
      ['track_parcel', 'track_parcel print_label'],
    ],
    [
      'a namespace adds its functions',
      { model: 'gpt', tools: [openai('a'), { type: 'namespace', name: 'n', tools: [openai('b')] }] },
      ['a b'],
    ],
    [
      'namespaces alone are enough',
      {
        tools: [
          { type: 'namespace', name: 'n', tools: [openai('a')] },
          { type: 'namespace', name: 'm', tools: [openai('b')] },
        ],
      },
      ['a b'],
    ],
    [
      "Gemini's declarations need no parameters",
      { contents: [], tools: [{ googleSearch: {} }, { functionDeclarations: [named('a'), named('b')] }] },
      ['a b'],
    ],
    [
      "another vendor's built-in tools have no names",
      { tools: [openai('a'), { type: 'tool_search', parameters: null }, { web_search: {} }] },
      ['a'],
    ],
    ['one tool beside a list does not make a map', { raw: [mcp('a')], template: mcp('b') }, ['a']],
    ['a map can hold a list too', { a: mcp('a'), more: [mcp('b')] }, ['a b']],
    ['versions of one list stay apart', { v1: [mcp('a')], v2: [mcp('a'), mcp('b')] }, ['a', 'a b']],
    ['lists in two dialects stay apart', { claude: [tool()], gpt: [openai('a')] }, ['track_parcel', 'a']],
    ['a bundle lists its tools', { manifest_version: '0.3', tools: [named('a'), named('b')] }, ['a b']],
    ['a server card does', { serverInfo: { name: 's' }, tools: [named('a'), mcp('b')] }, ['a b']],
    [
      'an extension does',
      {
        devDependencies: {},
        contributes: { commands: [mcp('x')], languageModelTools: [{ name: 'a', modelDescription: description }] },
      },
      ['a'],
    ],
    [
      'tools that a conversation quotes are none',
      { model: 'gpt', output: [{ type: 'mcp_list_tools', tools: [tool({ annotations: {} })] }] },
      [],
    ],
    [
      'a pipeline has none',
      { jobs: [{ name: 'Nightly load', description, cron: '0 1 * * *', input_schema: { id: 'int' } }] },
      [],
    ],
    [
      'a step that names its tools is no request',
      { steps: [{ model: 'claude-haiku-5-5', max_tokens: 9, messages: [], tools: ['search'] }] },
      [],
    ],
  ])('%s', (_case, value, expected) => {
    expect(namesByCatalog(write(value), { fileName })).toEqual(expected);
    expect(listed(write(value), ['error'], { fileName })).toEqual([]);
  });

  test.each([
    [
      'a later group',
      { groups: [{ tools: [mcp('a')] }, { tools: [named('b', { inputSchema: schema })] }] },
      'invalid-schema at /groups/1/tools/0/inputSchema/properties/days/type',
    ],
    [
      'a namespace',
      { tools: [openai('a'), { type: 'namespace', tools: [openai('b.c')] }] },
      'invalid-name at /tools/1/tools/0/name',
    ],
    [
      'a later request',
      [request([tool()]), request([tool()], { tool_choice: 'auto' })],
      'invalid-tool-choice at /1/tool_choice',
    ],
    ['a request whose tools are no list', [request([tool()]), request(null)], 'invalid-entry at /1/tools'],
    [
      "Gemini's schema",
      [
        {
          functionDeclarations: [
            named('a', {
              parameters: { type: 'OBJECT', properties: { b: { type: 'ARRAY', maxItems: '3' }, c: { type: 'INT' } } },
            }),
          ],
        },
      ],
      'invalid-schema at /0/functionDeclarations/0/parameters/properties/c/type',
    ],
  ])('a fault in %s is found there, and fixed', (_place, value, expected) => {
    expect(listed(write(value), ['error'], { fileName })).toEqual([expected]);
    const document = open(write(value), { fileName });
    if (!expected.startsWith('invalid-name'))
      expect(listed(fixAll(document).result.buffer.text, ['error'], { fileName })).toEqual([]);
  });
});

test('each line of a trace is a catalog, and is fixed on its line', () => {
  const lines = [request([tool()]), request([tool({ input_schema: schema })], { tool_choice: 'any' })].map((body) => ({
    body,
  }));
  const { result } = fixAll(open(asLines(...lines), { fileName: 'trace.jsonl' }));
  expect(result.catalogs).toHaveLength(2);
  expect(result.buffer.text).toBe(
    asLines(...lines)
      .replace('"int"', '"integer"')
      .replace('"any"', '{"type":"any"}'),
  );
});

test('a line of a trace that is cut off is an error, and the lines after it are still checked', () => {
  const cut = JSON.stringify(request([tool()])).slice(0, -9);
  const text = `${asLines(request([tool()]))}\n${cut}\n${asLines(request([tool({ name: 'a.b' })]))}`;
  expect(
    listed(text, ['error'], { fileName: 'trace.jsonl' })
      .map((found) => found.split(' ')[0])
      .sort(),
  ).toEqual(['invalid-name', 'syntax-error']);
});

test('a name in two lists is a warning, and twice in one an error', () => {
  expect(
    listed({ a: [mcp('x'), mcp('y')], b: [mcp('z'), mcp('y'), mcp('y')] }, ['error', 'warning']).filter((found) =>
      found.startsWith('dup'),
    ),
  ).toHaveLength(2);
  expect(listed({ a: [mcp('x'), mcp('y')], b: [mcp('z'), mcp('y'), mcp('y')] })).toEqual([
    'duplicate-name at /b/2/name',
  ]);
});

test('arguments without a schema around them are still a fault in a list of tools', () => {
  const bare = { name: 'a', description, input_schema: { id: 'int' } };
  expect(listed([bare])).toEqual(['schema-root-type at /0/input_schema']);
  expect(listed({ tools: [{ ...bare, description: undefined }] })).toEqual([
    'schema-root-type at /tools/0/input_schema',
  ]);
});

test('an edit in one of many lists keeps every other entry and catalog', () => {
  const document = open({ requests: [request([tool()]), request([tool(), otherTool()]), request([otherTool()])] });
  const { entries, catalogs } = document;
  const at = document.source.extentOf(entries[1]).end - 1;
  replace(document, at, at, ' ');
  expect(document.entries.map((entry) => entries.includes(entry))).toEqual([true, false, true, true]);
  expect(document.catalogs.map((catalog) => catalogs.includes(catalog))).toEqual([true, false, true]);
});

describe('a manifest without schemas', () => {
  const manifest = {
    manifest_version: '0.3',
    tools: [named('track_parcel'), { name: 'print_label', description: 'TODO' }],
  };

  test('has its descriptions checked, and nothing about schemas', () => {
    expect(listed(manifest, ['error', 'warning'])).toEqual([
      'unfindable-tool at /tools/1/name',
      'weak-description at /tools/1/description',
    ]);
  });

  test('is searched and counted with a word on what is unknown', () => {
    expect(budgetOf(open(manifest)).partlyKnownCount).toBe(2);
    expect(previewSearch(open(manifest), { mode: 'bm25', text: 'parcel' })).toMatchObject({
      tools: [{ name: 'track_parcel' }],
      notes: [expect.stringContaining('2 tools are only partly known')],
    });
    expect(planLiveSearch(open(manifest), { mode: 'bm25', text: 'parcel' }).tools[1].input_schema).toEqual({
      type: 'object',
    });
  });

  test('is not imported as tools without arguments', () => {
    const { edits, notes } = importTools(open(''), [{ label: 'bundle', text: toText(manifest) }]);
    expect([edits, notes.map(({ kind }) => kind)]).toEqual([[], ['skipped', 'skipped']]);
  });

  test("has a fix land on an extension's own key", () => {
    const { result } = fixAll(
      open({ contributes: { languageModelTools: [{ name: 'weigh_box', modelDescription: description }] } }),
      'all',
    );
    expect(JSON.parse(result.buffer.text).contributes.languageModelTools).toEqual([
      { name: 'weigh_box', modelDescription: `${description} Search-terms: weigh, box.` },
    ]);
  });
});

describe('beside a half-typed entry', () => {
  const document = open(toText(request([tool(), otherTool()], { temperature: 0 })).replace('"print_label"', '"print'));
  const [list] = document.lists;

  test('the request can still be changed', () => {
    const edits = document.source.edit([{ file: [{ op: 'remove', path: ['temperature'] }] }]);
    expect(edited(document, edits)).toBe(document.buffer.text.replace(/,\s+"temperature": 0/, ''));
  });

  test.each([
    ['a change to the list', { file: [{ op: 'append', path: ['tools'], value: BM25 }] }, 'not valid JSON'],
    ['a new entry', { add: [BM25], list, at: 'last' }, 'no list to add to'],
  ])('%s is refused', (_edit, edit, reason) => {
    expect(document.source.edit([edit]).refused).toMatch(reason);
  });
});

test('nothing is changed in text that is half typed around its tools', () => {
  const { source } = open(toText(request([tool()])).replace('1024', '10 24'));
  expect(source.edit([{ file: [{ op: 'remove', path: ['model'] }] }]).refused).toMatch('not valid JSON');
});
