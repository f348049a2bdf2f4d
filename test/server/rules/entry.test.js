import { BM25, DEFERRED, otherTool, request, tool } from '../../../server/src/rules/samples.ts';
import {
  BROWSER,
  converse,
  testAccepted,
  testErrors,
  testMessages,
  testWarnings,
  toolset,
  toolSpec,
  web,
} from '../../support/rule-cases.js';

const mcpTool = (name) => tool({ name, input_schema: undefined, inputSchema: { type: 'object' } });

testErrors([
  ['a flag directly on a toolset', [toolset(DEFERRED)], 'unknown-field at /0/defer_loading'],
  ['an unknown config key', [toolset({ configs: { a: { strict: true } } })], 'unknown-field at /0/configs/a/strict'],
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
    'an Anthropic tool in a Converse request',
    converse([toolSpec(), otherTool()]),
    'foreign-entry at /toolConfig/tools/1/input_schema',
  ],
  ['one tool where the list belongs', request(tool()), 'invalid-entry at /tools'],
  [
    'a ttl in seconds before a long one, once',
    [
      otherTool({ cache_control: { type: 'ephemeral', ttl: 3600 } }),
      tool({ cache_control: { type: 'ephemeral', ttl: '1h' } }),
    ],
    'invalid-field-value at /0/cache_control/ttl',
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
  ['a note among the tools, once', [{ _comment: 'Parcels' }, tool()], 'invalid-entry at /0'],
  [
    'an Anthropic tool among MCP tools',
    [mcpTool('scan'), mcpTool('weigh'), tool()],
    'foreign-entry at /2/input_schema',
  ],
  ['a tool without a name', [otherTool(), tool({ name: undefined })], 'invalid-name at /1'],
  ['a number for a name', [otherTool(), tool({ name: 7 })], 'invalid-name at /1/name'],
  ['an empty name', [tool({ name: '' })], 'invalid-name at /0/name'],
  [
    'a custom tool named like a built-in one beside it',
    [web(), tool({ name: 'web_search' })],
    'duplicate-name at /1/name',
  ],
  ['an empty domain list', [web({ allowed_domains: [] })], 'invalid-domain-list at /0/allowed_domains'],
  [
    'a blocked domain with a scheme',
    [web({ blocked_domains: ['a.example', 'ftp://b.example'] })],
    'invalid-domain-list at /0/blocked_domains/1',
  ],
  ['an unknown type without a date', [tool(), { type: 'teleport', name: 'teleport' }], 'unknown-tool-type at /1/type'],
  [
    'a dated caller of an unknown family',
    [tool({ allowed_callers: ['teleport_20280101'] })],
    'invalid-field-value at /0/allowed_callers/0',
  ],
  ['a built-in tool without its name', [tool(), web({ name: undefined })], 'wrong-built-in-name at /1'],
]);

testWarnings([
  [
    'a request for Claude with only OpenAI tools',
    request([{ type: 'function', function: tool({ input_schema: undefined }) }]),
    'foreign-entry at /tools/0/type',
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
  [
    'two domains as one',
    [web({ blocked_domains: ['a.example, b.example'] })],
    'invalid-domain-list at /0/blocked_domains/0',
  ],
]);

testAccepted([
  ['a name of 128 characters', [tool({ name: 'x'.repeat(128) })]],
  ['null where the SDK allows it', [tool({ type: null, cache_control: null, eager_input_streaming: null })]],
  ['a wrapper that is only named like that of Converse', { toolConfig: { tools: [BM25, tool(DEFERRED)] } }],
  ['a wildcard in the path of a domain', [web({ allowed_domains: ['a.example/*/news'] })]],
]);

testMessages('unknown-field', [
  ['belongs in "default_config"', [toolset(DEFERRED)]],
  ['belongs in the "configs" of its members', [{ ...BROWSER, ...DEFERRED }]],
  ['"required" outside its "input_schema"', [tool({ required: [] })]],
  ['MCP\'s key "annotations"', [tool({ annotations: {} })]],
  ['on which the API refuses "description"', [web({ description: 'Searches.' })]],
]);
