import { expect, test } from 'vitest';
import { assistant, call, result, system, user } from '../../../server/src/rules/history/history-samples.ts';
import {
  afterCustomSearch,
  BM25,
  CACHED,
  DEFERRED,
  manyTools,
  mcpTool,
  otherTool,
  request,
  tool,
  toolWith,
} from '../../../server/src/rules/samples.ts';
import { listed, toText } from '../../support/documents.js';
import {
  addition,
  afterFirstFix,
  CODE,
  RUNNER,
  SERVER,
  toolset,
  testAccepted,
  testErrors,
} from '../../support/rule-cases.js';

const define = (definition) => addition({ type: 'tool_definition', definition });
const reveal = (name) => addition({ type: 'tool_reference', name });
const remove = (name) => ({ type: 'tool_removal', tool: { type: 'tool_reference', name } });
const changing = (tools, blocks, ...later) => request(tools, { messages: [user('Hi'), system(blocks), ...later] });
const adding = (definition) => changing([otherTool()], [define(definition)]);
const AT = '/messages/1/content/0/tool/definition';
const closed = { strict: true, input_schema: { type: 'object', additionalProperties: false } };

const serving = (name) => ({
  ...changing([toolset()], [{ type: 'tool_removal', tool: { type: 'mcp_toolset_reference', server_name: name } }]),
  mcp_servers: [SERVER],
});

testErrors([
  [
    'the removal of no server',
    serving('harbour'),
    'unresolved-tool-reference at /messages/1/content/0/tool/server_name',
  ],
  ['a faulty schema', adding(tool({ input_schema: { type: 'array' } })), `schema-root-type at ${AT}/input_schema/type`],
  [
    'a deferred definition with a breakpoint',
    adding(tool({ ...DEFERRED, ...CACHED })),
    `deferred-cache-control at ${AT}/cache_control`,
  ],
  [
    'half an emoji, once',
    adding(tool({ description: 'Track a parcel \uD83D' })),
    `lone-surrogate at ${AT}/description`,
  ],
  [
    'a malformed breakpoint, once',
    adding(tool({ cache_control: { type: 'ephemeral', ttl: '9m' } })),
    `invalid-field-value at ${AT}/cache_control/ttl`,
  ],
  [
    'a definition that a later one replaces',
    changing([], [define(tool({ title: 'a' })), define(tool())]),
    `unknown-field at ${AT}/title`,
  ],
  [
    'the strict tool that is one too many',
    changing(manyTools(20, closed), [define(tool(closed))]),
    `strict-budget at ${AT}/strict`,
  ],
  ['a request with no list', changing(undefined, [define(tool({ name: 'a.b' }))]), `invalid-name at ${AT}/name`],
  ['a request in a batch', [adding(tool({ name: 'a.b' }))], `invalid-name at /0${AT}/name`],
  [
    'the removal of no tool',
    changing([tool()], [remove('trace_parcel')]),
    'unresolved-tool-reference at /messages/1/content/0/tool/name',
  ],
  [
    'a removal before the definition',
    changing([], [remove('track_parcel'), define(tool())]),
    'unresolved-tool-reference at /messages/1/content/0/tool/name',
  ],
]);

testAccepted([
  ["the removal of a server's tools", serving('depot')],
  ['a slot for the name of a server', serving('{{server}}')],
  [
    'a choice in the rest of a thread',
    request([tool()], { thread: { type: 'continue' }, tool_choice: { type: 'tool', name: 'print_label' } }),
  ],
  ['a slot beside a reference', afterCustomSearch([{ type: 'tool_reference', tool_name: 'track_parcel' }, '{{more}}'])],
  ['a listed tool that is defined anew', changing([tool()], [define(tool()), define(tool())])],
  [
    'the removal of a defined tool, and its return',
    changing([], [define(tool()), remove('track_parcel'), reveal('track_parcel')]),
  ],
  ['a choice of a defined tool', { ...adding(tool()), tool_choice: { type: 'tool', name: 'track_parcel' } }],
  ['code execution that is added for a listed tool', changing([tool({ allowed_callers: [CODE] })], [define(RUNNER)])],
  ['a search tool that is added to deferred tools', changing([tool(DEFERRED)], [define(BM25)])],
  [
    'a strict tool in place of one that was removed',
    changing(manyTools(20, closed), [remove('track_parcel_1'), define(tool(closed))]),
  ],
  [
    'a slot for a definition or a name',
    changing([tool()], [remove('{{name}}'), define('{{tool}}'), remove('print_label')]),
  ],
  [
    'a reference in the rest of a thread',
    { ...changing([tool(DEFERRED)], [remove('print_label')]), thread: { type: 'continue' } },
  ],
  [
    'a definition that a summary carries',
    request([], {
      messages: [
        assistant([{ type: 'compaction', content: 'So far.', tool_changes: [define(tool({ strict: null }))] }]),
        user('Hi'),
        system([remove('track_parcel')]),
      ],
    }),
  ],
  [
    'a schema that YAML includes',
    toText(adding(tool({ input_schema: 'SCHEMA' }))).replace('"SCHEMA"', '!include a.yaml'),
    { fileName: 'request.yaml' },
  ],
]);

test('the settings can ignore a defined tool by its name', () => {
  const settings = { ignore: { 'unknown-field': ['track_parcel'] } };
  expect(listed(adding(tool({ title: 'a' })), ['error'], { settings })).toEqual([]);
});

const called = (name) => changing([], [define(tool({ name }))], assistant([call('a', { name })]), user([result('a')]));
const withType = (type) => adding(toolWith({ count: { type, description: 'How many parcels.' } }));

test.each([
  ['mends a schema', withType('int'), withType('integer')],
  ['converts another format', adding(mcpTool()), adding(tool())],
  ['leaves the listed tools alone', adding(tool({ ...DEFERRED, ...CACHED })), adding(tool(DEFERRED))],
  ['renames the tool in its calls too', called('a.b'), called('a_b')],
  ['gives no name that is taken', adding(tool({ name: 'print.label' })), undefined],
])('a fix in a definition %s', async (_case, before, after) => {
  expect(await afterFirstFix(before)).toEqual(after);
});
