import { describe, expect, test } from 'vitest';
import { BM25, request, tool } from '../../../../server/src/rules/samples.ts';
import { findings, listed, open, toText } from '../../../support/documents.js';

const name = 'track_parcel';
const { description } = tool();
const schema = { type: 'object', properties: { days: { type: 'int', description: 'How long.' } } };
const anthropic = { name, description, input_schema: schema };
const mcp = { name, description, title: 'Track', annotations: {}, inputSchema: schema };
const openai = { name, description, parameters: schema };
const FAULT = 'properties/days/type';

describe('finds the one fault in', () => {
  test.each([
    ['an array', [anthropic], '/0/input_schema'],
    ['a wrapper', { version: 1, other: [{ name: 'x' }], raw: [mcp] }, '/raw/0/inputSchema'],
    ['a request', request([anthropic]), '/tools/0/input_schema'],
    ['a captured exchange', { request: { body: request([anthropic]) } }, '/request/body/tools/0/input_schema'],
    ['a JSON-RPC reply', { jsonrpc: '2.0', id: 1, result: { tools: [mcp] } }, '/result/tools/0/inputSchema'],
    ['a map', { version: 2, [name]: { description, input_schema: schema } }, `/${name}/input_schema`],
    [
      'a map that starts with an awkward name',
      { messages: tool({ name: 'messages' }), [name]: anthropic },
      `/${name}/input_schema`,
    ],
    ['a map under tools', { tools: { [name]: mcp } }, `/tools/${name}/inputSchema`],
    ['JSON Lines', `${JSON.stringify(BM25)}\n${JSON.stringify(anthropic)}\n`, '/1/input_schema'],
    ['one tool alone', { ...anthropic, defer_loading: true }, '/input_schema'],
    ['flat OpenAI functions', [{ type: 'function', ...openai, tags: [] }], '/0/parameters'],
    [
      'an OpenAI request',
      {
        model: 'gpt',
        messages: [],
        tool_choice: 'auto',
        temperature: 0,
        tools: [{ type: 'web_search_preview' }, { type: 'function', function: openai }],
      },
      '/tools/1/function/parameters',
    ],
    [
      'a Converse request',
      {
        modelId: 'm',
        toolConfig: {
          tools: [
            { toolSpec: { name, description, inputSchema: { json: schema } } },
            { cachePoint: { type: 'default' } },
          ],
        },
      },
      '/toolConfig/tools/0/toolSpec/inputSchema/json',
    ],
  ])('%s', (_shape, content, pointer) => {
    expect(listed(content)).toEqual([`invalid-schema at ${pointer}/${FAULT}`]);
  });
});

test.each([
  ['a BOM', (text) => `\ufeff${text}`],
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['tabs', (text) => text.replaceAll('  ', '\t')],
  ['comments', (text) => `// "tools": [\n${text.replaceAll(',\n', ', /* } */ // "\n')}`],
  ['no white space', (text) => JSON.stringify(JSON.parse(text))],
])('%s changes no finding', (_variant, save) => {
  const clean = toText(request([BM25, anthropic, { ...anthropic, description: 'TODO' }]));
  const shown = (text) => findings(open(text)).map(({ start: _start, ...finding }) => finding);
  expect(shown(save(clean))).toEqual(shown(clean));
});

test.each([
  ['an OpenAPI document', { openapi: '3.1.0', tools: [mcp], paths: { '/a': { get: openai } } }],
  [
    'a JSON Schema of a tool',
    {
      type: 'object',
      properties: { name: { type: 'string' }, description: { type: 'string' }, input_schema: { type: 'object' } },
    },
  ],
  [
    'a JSON Schema of a request',
    {
      properties: {
        model: {},
        messages: {},
        tools: { type: 'array', items: { properties: { input_schema: { type: 'object' } } } },
      },
    },
  ],
  ['a list of other tools', { tools: [{ name: 'hammer', description: 'Drives nails.' }] }],
  ['a deployment template', { name: 'x', description: 'y', parameters: { location: { type: 'string' } } }],
  ["a shop's searches", { catalog: 'products', searches: [{ query: 'hat' }] }],
  [
    "an agent's definition",
    { tools: [{ type: 'agent_toolset_20260401' }, { type: 'mcp_toolset', mcp_server_name: 'a', configs: [] }] },
  ],
  [
    'an agent with MCP tools alone',
    { name: 'a', model: 'claude-opus-5-5', tools: [{ type: 'mcp_toolset', mcp_server_name: 'a', configs: [] }] },
  ],
  [
    'a job that names its schema file',
    { name: 'sales.etl', description: 'Loads sales.', input_schema: 'schemas/in.avsc' },
  ],
  ['steps that list their columns', { steps: [{ name: 'Load data', input_schema: ['id', 'time'] }] }],
  ['an API reference', { members: [{ type: 'function', name: 'Foo.bar', parameters: { a: 'string' } }] }],
  ['a contract ABI', [{ type: 'function', name: 'transfer', inputs: [] }]],
])('leaves %s alone', (_kind, content) => {
  const document = open(content);
  expect([document.role, findings(document)]).toEqual(['other', []]);
});

test.each([
  [
    'a missing comma',
    '[\n  {"name": "a", "input_schema": {"type": "object"}}\n  {"name": "b", "input_schema": {"type": "object"}}\n]',
    '{',
  ],
  ['a trailing comma', '[{"name": "a", "input_schema": {"type": "object"}},]', ','],
  ['a broken wrapper', '{"model": claude, "tools": [{"name": "a", "input_schema": {"type": "object"}}]}', 'c'],
  ['a file that is cut off', '{"tools": [{"name": "a", "input_schema": {"type": "object"}}, {"name": "b', '"'],
])('reports %s once', (_fault, text, at) => {
  expect(findings(open(text)).filter(({ severity }) => severity === 'error')).toMatchObject([
    { rule: 'syntax-error', text: at },
  ]);
});

test('refuses a file past the limits, and names the limit', () => {
  const nested = (depth) =>
    `[{"name": "a", "input_schema": {"type": "object", "default": ${'['.repeat(depth)}${']'.repeat(depth)}}}]`;
  expect(open(nested(200)).refusal).toBeUndefined();
  expect(open(nested(100_000)).refusal).toMatch('256 levels');
  expect(open(nested(1) + ' '.repeat(51 * 2 ** 20)).refusal).toMatch('50 MB');
});
