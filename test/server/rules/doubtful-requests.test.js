// Requests that only look faulty: templates, records, and those for other vendors.
import { expect, test } from 'vitest';
import { afterQuestion, assistant, call, result, user } from '../../../server/src/rules/history/history-samples.ts';
import { afterCustomSearch, DEFERRED, request, tool } from '../../../server/src/rules/samples.ts';
import { openCode } from '../../support/code.js';
import { findings } from '../../support/documents.js';
import { converse, testAccepted, testErrors, testWarnings, toolset, toolSpec } from '../../support/rule-cases.js';

const ANSWERED = [
  { role: 'user', content: 'Where is it?' },
  { role: 'assistant', content: 'In Oslo.' },
];
const REFERRING = afterCustomSearch([{ type: 'tool_reference', tool_name: 'track_parcel' }]);
const CONVERSED = [
  { role: 'assistant', content: [{ toolUse: { toolUseId: 'a', name: 'track_parcel', input: {} } }] },
  { role: 'user', content: [{ toolResult: { toolUseId: 'a', content: [] } }] },
];
const exchange = (ofCall, ofResult) =>
  afterQuestion(assistant([{ ...call(), ...ofCall }]), user([{ ...result(), ...ofResult }]));

testAccepted([
  ['a resumed turn', request([tool()], { messages: ANSWERED, resumption: { type: 'enabled', token: 'made-up' } })],
  ['a managed prompt', { modelId: 'arn:aws:bedrock:us-east-1:1:prompt/A:1', messages: CONVERSED }],
  ['a slot for the chosen tool', request([tool()], { tool_choice: { type: 'tool', name: '{{tool}}' } })],
  ['a slot within the chosen name', request([tool()], { tool_choice: { type: 'tool', name: 'get_{{x}}' } })],
  ['a slot for the servers', request([toolset()], { mcp_servers: '{{servers}}' })],
  ['an error with no content at all', exchange({}, { is_error: true, content: undefined })],
  ['a slot for the choice', request([tool()], { tool_choice: '{{choice}}' })],
  ['a slot for the tools', { ...REFERRING, tools: '{{tools}}' }],
  [
    'a slot among the tools',
    { ...REFERRING, tools: [tool({ name: 'find' }), '${MORE}'] },
    { settings: { rules: { 'weak-description': 'off' } } },
  ],
  ['a slot for the input of a call', exchange({ input: '{{input}}' })],
]);

testWarnings([
  [
    'a transcript that has lost its tools',
    { ...afterQuestion(assistant([call()]), user([result()]), ANSWERED[1]), tools: undefined },
    'assistant-prefill at /messages/3/role',
  ],
  [
    'a finished transcript',
    request([tool()], { messages: ANSWERED, usage: {} }),
    'assistant-prefill at /messages/1/role',
  ],
  [
    "a forced call of another vendor's model",
    request([tool()], { model: 'kimi-k2', tool_choice: { type: 'any' }, thinking: { type: 'enabled' } }),
    'forced-tool-refused at /tool_choice/type',
  ],
  [
    "a tool for another vendor's model on Converse",
    converse([toolSpec({ inputSchema: { json: { type: 'object', properties: { $a: {} } } } })], undefined, {
      modelId: 'meta.llama3-1-70b-instruct-v1:0',
    }),
    'invalid-property-key at /toolConfig/tools/0/toolSpec/inputSchema/json/properties/$a',
  ],
]);

testErrors([
  [
    'a deployment of an unknown name',
    request([tool({ name: 'a.b' })], { model: 'depot-prod' }),
    'invalid-name at /tools/0/name',
  ],
  [
    'an input that is a string',
    exchange({ input: '{"code": 1}' }),
    'invalid-tool-block at /messages/1/content/0/input',
  ],
  [
    "Converse's own refusal, whatever the model",
    converse([], undefined, { modelId: 'meta.llama3-1-70b-instruct-v1:0' }),
    'missing-converse-tools at /toolConfig/tools',
  ],
  [
    'an input of text that has a slot in it',
    exchange({ input: '{"run": "echo ${HOME}"}' }),
    'invalid-tool-block at /messages/1/content/0/input',
  ],
  [
    'an object as a result',
    exchange({}, { content: { degrees: 18 } }),
    'invalid-tool-block at /messages/2/content/0/content',
  ],
  ['an unknown status', exchange({}, { status: 'error' }), 'invalid-tool-block at /messages/2/content/0/status'],
  ['a call without input', exchange({ input: undefined }), 'invalid-tool-block at /messages/1/content/0'],
  [
    'an error without content',
    exchange({}, { is_error: true, content: '' }),
    'invalid-tool-block at /messages/2/content/0/is_error',
  ],
]);

test.each([
  [
    'a message defines a tool',
    `messages: [{ role: 'system', content: [{ type: 'tool_addition', tool: { definition: make() } }] }]`,
    0,
  ],
  ['its beta lets a message define one', `messages: history, betas: ['inline-tools-2026-09-15']`, 0],
  ['nothing speaks of added tools', 'messages: history', 1],
])('in code, all-tools-deferred takes into account that %s', async (_case, rest, errors) => {
  const text = `client.beta.messages.create({ tools: [${JSON.stringify(tool(DEFERRED))}], ${rest} });`;
  expect(
    findings(await openCode({ 'agent.ts': text })).filter(({ rule }) => rule === 'all-tools-deferred'),
  ).toHaveLength(errors);
});
