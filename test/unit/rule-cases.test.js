// The cases that the rules' own samples leave out.
import { describe, expect, test } from 'vitest';
import {
  afterCustomSearch,
  BM25,
  CACHED,
  DEFERRED,
  manyTools,
  otherTool,
  request,
  strictTool,
  tool,
  toolWith,
  withSearches,
} from '../../server/src/rules/support/samples.ts';
import { findings, listed, open } from '../support/documents.js';

const toolset = (fields) => ({ type: 'mcp_toolset', mcp_server_name: 'depot', ...fields });
const web = (fields) => ({ type: 'web_search_20250305', name: 'web_search', ...fields });
const closed = (properties, required) => ({ type: 'object', properties, required, additionalProperties: false });
const numbered = (count, schema) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`p${index}`, schema]));
const searched = (input) =>
  request([BM25, tool(DEFERRED)], {
    messages: [{ role: 'assistant', content: [{ type: 'server_tool_use', id: 's', name: BM25.name, input }] }],
  });
const spec = {
  toolSpec: { name: 'track_parcel', description: tool().description, inputSchema: { json: { type: 'object' } } },
};
const converse = (tools, toolChoice) => ({
  modelId: 'anthropic.claude-opus-5-5',
  messages: [],
  toolConfig: { tools, toolChoice },
});
const saying = (tools, ...content) => request(tools, { messages: [{ role: 'user', content }] });
const addition = (added) => ({ type: 'tool_addition', tool: added });
const P = '/0/input_schema/properties';
const REGEX = { type: 'tool_search_tool_regex', name: 'tool_search_tool_regex' };

describe('errors', () => {
  test.each([
    [
      'a toolset deferred by default',
      [toolset({ default_config: DEFERRED })],
      'all-tools-deferred at /0/default_config/defer_loading',
    ],
    [
      'a toolset whose only loaded tool is disabled',
      [toolset({ default_config: DEFERRED, configs: { a: { defer_loading: false, enabled: false } } })],
      'all-tools-deferred at /0/default_config/defer_loading',
    ],
    [
      'a toolset whose only enabled tool is deferred',
      [toolset({ default_config: { enabled: false }, configs: { a: { enabled: true, ...DEFERRED } } })],
      'all-tools-deferred at /0/configs/a/defer_loading',
    ],
    ['a flag directly on a toolset', [toolset(DEFERRED)], 'unknown-field at /0/defer_loading'],
    ['an unknown config key', [toolset({ configs: { a: { strict: true } } })], 'unknown-field at /0/configs/a/strict'],
    ['two toolsets for a server', [toolset(), toolset()], 'mcp-server-mismatch at /1/mcp_server_name'],
    [
      'an unknown member',
      [{ type: 'computer_toolset_20260801', configs: { navigate: {} } }],
      'unknown-field at /0/configs/navigate',
    ],
    [
      'code calling a client toolset',
      [{ type: 'browser_toolset_20260801', allowed_callers: ['code_execution_20260120'] }],
      'invalid-field-value at /0/allowed_callers/0',
    ],
    ['examples on a server tool', [web({ input_examples: [] })], 'unknown-field at /0/input_examples'],
    ['a field of a later version', [web({ response_inclusion: 'full' })], 'unknown-field at /0/response_inclusion'],
    [
      'both domain lists',
      [web({ allowed_domains: ['a.example'], blocked_domains: ['b.example'] })],
      'invalid-domain-list at /0/blocked_domains',
    ],
    ['a wildcard host', [web({ allowed_domains: ['*.a.example'] })], 'invalid-domain-list at /0/allowed_domains/0'],
    [
      'a missing display size',
      [{ type: 'computer_20250124', name: 'computer', display_width_px: 800 }],
      'missing-field at /0',
    ],
    ['a search tool without a type', [{ name: BM25.name }, tool(DEFERRED)], 'unknown-tool-type at /0/name'],
    [
      'a misspelt schema key',
      [BM25, tool({ input_schema: undefined, input_shema: {} })],
      'unknown-field at /1/input_shema',
    ],
    ['a name of 129 characters', [tool({ name: 'x'.repeat(129) })], 'invalid-name at /0/name'],
    ['a null entry', [tool(), null], 'invalid-entry at /1'],
    [
      'MCP entries in a request',
      request([tool({ input_schema: undefined, inputSchema: { type: 'object' } })]),
      'foreign-entry at /tools/0/inputSchema',
    ],
    [
      'a wrong ttl',
      [tool({ cache_control: { type: 'ephemeral', ttl: '10m' } })],
      'invalid-field-value at /0/cache_control/ttl',
    ],
    [
      'a breakpoint on the request as the fifth',
      request(manyTools(4, CACHED), CACHED),
      'too-many-breakpoints at /cache_control',
    ],
    [
      'a boolean bound on a strict tool, once',
      [strictTool({ a: { type: 'number', exclusiveMinimum: true } })],
      `invalid-schema at ${P}/a/exclusiveMinimum`,
    ],
    [
      'an open object in a list',
      [strictTool({ a: { type: 'array', items: { type: 'object' } } })],
      `strict-open-object at ${P}/a/items`,
    ],
    [
      'a loop through two definitions',
      [
        strictTool(
          { a: { $ref: '#/$defs/x' } },
          { $defs: { x: { $ref: '#/$defs/y' }, y: { type: 'array', items: { $ref: '#/$defs/x' } } } },
        ),
      ],
      'recursive-schema at /0/input_schema/$defs/y/items/$ref',
    ],
    [
      'an external reference',
      [strictTool({ a: { $ref: 'https://a.example/s' } })],
      `strict-unsupported-keyword at ${P}/a/$ref`,
    ],
    ['a word boundary', [strictTool({ a: { pattern: '\\bx' } })], `strict-unsupported-pattern at ${P}/a/pattern`],
    [
      'optional properties that the output format tips over',
      request([strictTool(numbered(20, {}))], { output_config: { format: { schema: closed(numbered(5, {})) } } }),
      'strict-budget at /output_config/format',
    ],
    [
      'a missing required argument in an example',
      [toolWith({ a: {} }, { required: ['a'] }, { input_examples: [{}] })],
      'invalid-example at /0/input_examples/0',
    ],
    [
      'a forced toolset member',
      request([{ type: 'browser_toolset_20260801' }], { tool_choice: { type: 'tool', name: 'navigate' } }),
      'unusable-tool-choice at /tool_choice/name',
    ],
    [
      'forcing under a Bedrock model id',
      request([tool()], { model: 'us.anthropic.claude-opus-5-5-v1:0', tool_choice: { type: 'any' } }),
      'forced-tool-refused at /tool_choice/type',
    ],
    ['a query of 501 code points', withSearches({ query: '🚀'.repeat(501) }), 'search-too-long at /searches/0/query'],
    [
      'an Anthropic tool in a Converse request',
      converse([spec, otherTool()]),
      'foreign-entry at /toolConfig/tools/1/input_schema',
    ],
    [
      'a Bedrock schema without its "json" level',
      [{ toolSpec: { ...spec.toolSpec, inputSchema: { type: 'dict' } } }],
      'schema-root-type at /0/toolSpec/inputSchema/type',
    ],
    ['one tool where the list belongs', request(tool()), 'invalid-entry at /tools'],
    ['MCP servers that are no list', request([tool()], { mcp_servers: 'depot' }), 'invalid-mcp-server at /mcp_servers'],
    [
      'an MCP server and no tools at all',
      request(undefined, { mcp_servers: [{ type: 'url', name: 'depot', url: 'https://a.example' }] }),
      'mcp-server-mismatch at /mcp_servers/0/name',
    ],
    [
      'a fifth breakpoint inside a document',
      saying(manyTools(4, CACHED), {
        type: 'document',
        source: { type: 'content', content: [{ type: 'text', ...CACHED }] },
      }),
      'too-many-breakpoints at /messages/0/content/0/source/content/0/cache_control',
    ],
    [
      'a ttl in seconds before a long one, once',
      [
        otherTool({ cache_control: { type: 'ephemeral', ttl: 3600 } }),
        tool({ cache_control: { type: 'ephemeral', ttl: '1h' } }),
      ],
      'invalid-field-value at /0/cache_control/ttl',
    ],
    [
      'adding a tool that is not defined',
      saying([tool()], addition({ type: 'tool_reference', name: 'scan' })),
      'unresolved-tool-reference at /messages/0/content/0/tool/name',
    ],
    [
      'forcing another tool than the one added',
      {
        ...saying([tool()], addition({ type: 'tool_definition', definition: otherTool() })),
        tool_choice: { type: 'tool', name: 'scan' },
      },
      'unusable-tool-choice at /tool_choice/name',
    ],
    [
      'an example against a pattern with a needless escape',
      [toolWith({ a: { pattern: '^\\d\\-\\d$' } }, {}, { input_examples: [{ a: '1-2' }, { a: '1+2' }] })],
      'invalid-example at /0/input_examples/1/a',
    ],
    [
      'an unknown source of addresses',
      [{ type: 'web_fetch_20250910', name: 'web_fetch', url_sources: { mail: {} } }],
      'unknown-field at /0/url_sources/mail',
    ],
    [
      'a schema under another name, once',
      [BM25, tool({ input_schema: undefined, schema: { type: 'object' } })],
      'unknown-field at /1/schema',
    ],
    [
      'a model written with a dot',
      request([tool()], { model: 'claude-opus-5.5', tool_choice: { type: 'any' } }),
      'forced-tool-refused at /tool_choice/type',
    ],
    ['a limit of 0', withSearches({ query: 'a', limit: 0 }), 'invalid-search at /searches/0/limit'],
  ])('%s', (_case, content, expected) => {
    expect(listed(content)).toEqual([expected]);
  });
});

describe('warnings, never errors', () => {
  test.each([
    [
      'a request for Claude with only OpenAI tools',
      request([{ type: 'function', function: tool({ input_schema: undefined }) }]),
      'foreign-entry at /tools/0/type',
    ],
    [
      'a letter that only some dialects match',
      [toolWith({ a: { pattern: '^\\w+$' } }, {}, { input_examples: [{ a: 'José' }] })],
      'invalid-example at /0/input_examples/0/a',
    ],
    [
      'a newer dated type',
      [tool(), { type: 'teleport_20280101', name: 'teleport', range: 9 }],
      'unknown-tool-type at /1/type',
    ],
    [
      'a newer dated caller',
      [
        { type: 'code_execution_20260120', name: 'code_execution' },
        tool({ allowed_callers: ['code_execution_20280101'] }),
      ],
      'invalid-field-value at /1/allowed_callers/0',
    ],
    ['forcing through Converse', converse([spec], { any: {} }), 'forced-tool-refused at /toolConfig/toolChoice'],
    [
      'two domains as one',
      [web({ blocked_domains: ['a.example, b.example'] })],
      'invalid-domain-list at /0/blocked_domains/0',
    ],
    [
      'a second list in a wrapper',
      { depot: { tools: [tool()] }, office: { tools: [otherTool()] } },
      'unread-tools at /office/tools',
    ],
    [
      'a breakpoint on a deferred toolset',
      [BM25, toolset({ default_config: DEFERRED, ...CACHED })],
      'deferred-cache-control at /1/cache_control',
    ],
    [
      'a string length on a strict tool',
      [strictTool({ a: { type: 'string', minLength: 1 } })],
      `strict-unsupported-keyword at ${P}/a/minLength`,
    ],
    [
      'a strict limit that only deferred tools break',
      [REGEX, ...manyTools(21, { strict: true, input_schema: closed(), ...DEFERRED })],
      'strict-budget at /21/strict',
    ],
    [
      'forcing a deferred tool',
      request([BM25, tool(DEFERRED)], { tool_choice: { type: 'tool', name: 'track_parcel' } }),
      'unusable-tool-choice at /tool_choice/name',
    ],
    [
      'a long query in the history',
      searched({ query: 'x'.repeat(501) }),
      'search-too-long at /messages/0/content/0/input/query',
    ],
    [
      'a runaway pattern in a schema',
      [toolWith({ a: { pattern: '^(a+)+$' } }, {}, { input_examples: [{ a: `${'a'.repeat(60)}!` }] })],
      'invalid-example at /0/input_examples',
    ],
  ])('%s', (_case, content, expected) => {
    expect(listed(content, ['error', 'warning'])).toEqual([expected]);
  });
});

describe('accepted without a warning', () => {
  test.each([
    [
      'a toolset with one loaded exception',
      [BM25, toolset({ default_config: DEFERRED, configs: { a: { defer_loading: false } } })],
    ],
    ['a name of 128 characters', [tool({ name: 'x'.repeat(128) })]],
    ['null where the SDK allows it', [tool({ type: null, cache_control: null, eager_input_streaming: null })]],
    [
      'keywords as names and as data',
      [
        toolWith(
          { type: { type: 'string' }, required: { default: { type: 'int' } }, constructor: { type: 'string' } },
          { 'x-any': { type: 1 } },
          { input_examples: [{}] },
        ),
      ],
    ],
    ['a long schema pattern', [toolWith({ a: { pattern: 'x'.repeat(300) } })]],
    ['escaped syntax in a strict pattern', [strictTool({ a: { pattern: '^[\\b(?=]\\\\b\\(?=' } })]],
    [
      'a definition used twice',
      [strictTool({ a: { $ref: '#/$defs/x' }, b: { $ref: '#/$defs/x' } }, { $defs: { x: { type: 'string' } } })],
    ],
    ['a format that an example breaks', [toolWith({ a: { format: 'email' } }, {}, { input_examples: [{ a: 'no' }] })]],
    ['an unknown model', request([BM25, tool()], { model: 'claude-opus-9', tool_choice: { type: 'any' } })],
    [
      'a deferred tool that an addition reveals',
      saying([otherTool(), tool(DEFERRED)], addition({ type: 'tool_reference', name: 'track_parcel' })),
    ],
    ['a wrapper that is only named like that of Converse', { toolConfig: { tools: [BM25, tool(DEFERRED)] } }],
    [
      'an example that parsing rounds up to its bound',
      JSON.stringify([toolWith({ a: { exclusiveMaximum: 2 ** 63 } }, {}, { input_examples: [{ a: 1 }] })]).replace(
        '"a":1',
        '"a":9223372036854775807',
      ),
    ],
    ['a paused turn', searched({ query: 'parcel' })],
    ['a custom search tool', afterCustomSearch([])],
    [
      'a reference to what may be an MCP tool',
      request([toolset(), otherTool()], {
        ...afterCustomSearch([{ type: 'tool_reference', tool_name: 'depot_scan' }]),
        tools: [toolset()],
        mcp_servers: [{ type: 'url', name: 'depot', url: 'https://a.example' }],
      }),
    ],
    ['a query of 500 code points', withSearches({ query: '🚀'.repeat(500) })],
    [
      'a description that starts with "Todo"',
      [tool({ description: 'Todo items are listed, with their dates and owners.' })],
    ],
    ['a tool that only regex search looks for', [REGEX, tool({ name: 'fetch_widget', ...DEFERRED })]],
  ])('%s', (_case, content) => {
    expect(listed(content, ['error', 'warning'])).toEqual([]);
  });
});

test.each([
  [undefined, 'has no description'],
  [' ', 'an empty description'],
  ['TODO: write this before the launch next week', 'a placeholder'],
  ['This tool tracks the parcels.', 'only repeats its name'],
  ['Finds a shipment', 'only 3 words'],
])('weak-description says which it is: %s', (description, reason) => {
  expect(findings(open([tool({ description })]))).toMatchObject([
    { rule: 'weak-description', message: expect.stringContaining(reason) },
  ]);
});

describe('the platform', () => {
  const catalog = [BM25, toolset()];
  test.each([
    ['anthropic', []],
    ['aws', []],
    ['bedrock', ['warning', 'error']],
    ['bedrock-converse', ['error', 'error']],
    ['vertex', ['error']],
    ['foundry', ['warning', 'warning']],
  ])('%s', (platform, severities) => {
    expect(findings(open(catalog, { settings: { platform } })).map(({ severity }) => severity)).toEqual(severities);
  });

  test('comes from the flags, then the request, then the settings', () => {
    const body = request([tool()], { anthropic_version: 'vertex-2023-10-16' });
    const settings = { platform: 'foundry' };
    expect(
      [
        open(body, { settings, flags: { platform: 'aws' } }),
        open(body, { settings }),
        open([tool()], { settings }),
      ].map((document) => document.catalog.platform),
    ).toEqual(['aws', 'vertex', 'foundry']);
  });
});

test('settings change a severity, silence tools by glob and exclude paths', () => {
  const catalog = [tool({ name: 'old_a', description: '' }), tool({ name: 'new_b', description: '' })];
  const settings = {
    rules: { 'weak-description': 'error' },
    ignore: { 'weak-description': ['old_*'] },
    exclude: ['vendor'],
  };
  expect(listed(catalog, ['error'], { settings })).toEqual(['weak-description at /1/description']);
  expect(listed(catalog, ['error'], { settings, fileName: 'vendor/tools.json' })).toEqual([]);
});

test('a glob with "!" is an exception to the others', () => {
  const settings = { exclude: ['vendor', '!vendor/ours.json'] };
  const isChecked = (fileName) => listed([tool({ name: 'a.b' })], ['error'], { settings, fileName }).length > 0;
  expect(['tools.json', 'vendor/theirs.json', 'vendor/ours.json'].map(isChecked)).toEqual([true, false, true]);
});

test.each([
  ['{ "modle": "claude-haiku-5-5" }', 'Did you mean "model"?'],
  ['{ "maxUpfrontTokens": -1 }', 'cannot be below 0'],
  ['{ "model": None }', 'true, false and null'],
  ["{ 'model': 1 }", 'straight double quotes'],
  ['{\u00a0"model": "a" }', 'non-breaking'],
])('names the mistake in %s', (text, cause) => {
  expect(findings(open(text, { fileName: 'toolwright.json' }))).toMatchObject([
    { message: expect.stringContaining(cause) },
  ]);
});

test('a note among the tools is one fault', () => {
  expect(listed([{ _comment: 'Parcels' }, tool()])).toEqual(['invalid-entry at /0']);
});
