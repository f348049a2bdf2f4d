import { describe, expect, test } from 'vitest';
import {
  afterQuestion,
  assistant,
  call,
  result,
  system,
  text,
  user,
} from '../../../server/src/rules/history/history-samples.ts';
import { CACHED, mcpTool, request, tool } from '../../../server/src/rules/samples.ts';
import { findings, listed, open, replace, toText } from '../../support/documents.js';
import { converse, testAccepted, testErrors, testMessages, testWarnings, toolSpec } from '../../support/rule-cases.js';

const WAIT = { type: 'wait_20261101', name: 'wait' };
const search = (id = 'srvtoolu_1') => ({
  type: 'server_tool_use',
  id,
  name: 'tool_search_tool_bm25',
  input: { query: 'parcel' },
});
const found = (id = 'srvtoolu_1') => ({
  type: 'tool_search_tool_result',
  tool_use_id: id,
  content: { tool_references: [] },
});
const remote = { type: 'mcp_tool_use', id: 'mcptoolu_1', name: 'track', server_name: 'depot', input: {} };
const remoteResult = { type: 'mcp_tool_result', tool_use_id: 'mcptoolu_1' };
const summary = (content) => ({ type: 'compaction', content });
const running = result('toolu_1', { status: 'running' });
const waiting = (...messages) => ({ ...afterQuestion(...messages), tools: [tool(), WAIT] });
const interrupted = afterQuestion(assistant([call()]), user('Are you there?'));

const toolUse = (toolUseId, fields) => ({ toolUse: { toolUseId, name: 'track_parcel', input: {}, ...fields } });
const toolResult = (toolUseId) => ({ toolResult: { toolUseId, content: [{ text: 'Friday.' }] } });
const conversing = (...messages) =>
  converse([toolSpec()], undefined, { messages: [user([{ text: 'Hi' }]), ...messages] });

describe('pairing', () => {
  testErrors([
    ['an interrupted call', interrupted, 'unanswered-call at /messages/1/content/0'],
    [
      'one of two calls',
      afterQuestion(assistant([call('a'), call('b')]), user([result('a')])),
      'unanswered-call at /messages/1/content/1',
    ],
    [
      'a search without its result',
      afterQuestion(assistant([search(), text('Which?')]), user('This.')),
      'unanswered-call at /messages/1/content/0',
    ],
    [
      'an MCP call without its result',
      afterQuestion(assistant([remote]), user('Go on.')),
      'unanswered-call at /messages/1/content/0',
    ],
    [
      'a pending search that the next response leaves open',
      afterQuestion(assistant([search(), call()]), user([result()]), assistant('Done.'), user('Thanks.')),
      'unanswered-call at /messages/1/content/0',
    ],
    [
      'a history that was trimmed after a call',
      afterQuestion(user([result()])),
      'unmatched-result at /messages/1/content/0',
    ],
    [
      'a result that comes again in a later turn',
      afterQuestion(assistant([call()]), user([result()]), assistant('Done.'), user([result()])),
      'unmatched-result at /messages/4/content/0',
    ],
    [
      'a search result without its call',
      afterQuestion(assistant([found()]), user('Go on.')),
      'unmatched-result at /messages/1/content/0',
    ],
    [
      'a result for a search',
      afterQuestion(assistant([search(), call()]), user([result(), result('srvtoolu_1')])),
      'unmatched-result at /messages/2/content/1',
    ],
    [
      'a result after the one that ended a running call',
      waiting(assistant([call()]), user([running, result()]), assistant('Done.'), user([result()])),
      'unmatched-result at /messages/4/content/0',
    ],
    [
      'text while a search is pending, though its result follows',
      afterQuestion(
        assistant([search(), call()]),
        user([result(), text('Hurry.')]),
        assistant([found()]),
        user('Go on.'),
      ),
      'misplaced-block at /messages/2/content/1',
    ],
    [
      'a second user message while a search is pending',
      afterQuestion(assistant([search(), call()]), user([result()]), user('Hurry.')),
      'misplaced-block at /messages/3/content',
    ],
    [
      'a message before the results',
      afterQuestion(assistant([call()]), user('Here.'), user([result()])),
      'misplaced-block at /messages/2/content',
    ],
    [
      "a result in the assistant's message",
      afterQuestion(assistant([call(), result()]), user('Go on.')),
      'misplaced-block at /messages/1/content/1',
    ],
    [
      "a search result in the user's message",
      afterQuestion(assistant([search()]), user([found()])),
      'misplaced-block at /messages/2/content/0',
    ],
    [
      "a call in the user's message",
      afterQuestion(user([call(), result()])),
      'misplaced-block at /messages/1/content/0',
    ],
    [
      'two results for one call',
      afterQuestion(assistant([call()]), user([result(), result()])),
      'invalid-tool-block at /messages/2/content/1/tool_use_id',
    ],
    [
      'two calls with one id',
      afterQuestion(assistant([call(), call()]), user([result()])),
      'invalid-tool-block at /messages/1/content/1/id',
    ],
    [
      'a fault before a failed summary',
      afterQuestion(user([result()]), assistant([summary(null)]), user('Go on.')),
      'unmatched-result at /messages/1/content/0',
    ],
    [
      'a fault after a slot',
      afterQuestion('{{history}}', assistant([call()]), user('Well, {{name}}?')),
      'unanswered-call at /messages/2/content/0',
    ],
    [
      'an unanswered call in Converse',
      conversing(assistant([toolUse('a')]), user([{ text: 'Well?' }])),
      'unanswered-call at /messages/1/content/0',
    ],
    [
      'a stray result in Converse',
      conversing(assistant([{ text: 'Yes.' }]), user([toolResult('a')])),
      'unmatched-result at /messages/2/content/0',
    ],
  ]);

  testWarnings(
    [
      ['a history that ends on a call', afterQuestion(assistant([call()])), 'unanswered-call at /messages/1/content/0'],
      ["another vendor's model", { ...interrupted, model: 'kimi-k2' }, 'unanswered-call at /messages/1/content/0'],
      [
        'a conversation that is no request',
        { tools: interrupted.tools, messages: interrupted.messages },
        'unanswered-call at /messages/1/content/0',
      ],
      [
        "an MCP result in the user's message",
        afterQuestion(assistant([remote]), user([remoteResult])),
        'misplaced-block at /messages/2/content/0',
      ],
      [
        'text before a result in Converse',
        conversing(assistant([toolUse('a')]), user([{ text: 'Here.' }, toolResult('a')])),
        'misplaced-block at /messages/2/content/0',
      ],
    ].map(([name, content, expected]) => [
      name,
      content.model?.includes('claude') ? { ...content, model: 'claude-haiku-4-5' } : content,
      expected,
    ]),
  );

  const fromCode = (id) => call(id, { caller: { type: 'code_execution_20260120', tool_id: 'srvtoolu_1' } });
  const code = { ...search(), name: 'code_execution', input: {} };
  const output = { type: 'code_execution_tool_result', tool_use_id: 'srvtoolu_1' };
  testAccepted([
    [
      'turns that merge',
      afterQuestion(
        assistant([call('a')]),
        assistant([call('b')]),
        user([result('b')]),
        user([result('a'), text('Thanks.')]),
      ),
    ],
    [
      'an id that comes again in a later turn',
      afterQuestion(assistant([call()]), user([result()]), assistant([call()]), user([result()])),
    ],
    ['a paused turn', afterQuestion(assistant([search()]), assistant('Still looking.'))],
    ['a paused turn that was resumed', afterQuestion(assistant([search()]), assistant([found()]), user('Go on.'))],
    [
      'two searches before their results',
      afterQuestion(assistant([search(), search('srvtoolu_2'), found('srvtoolu_2'), found()]), user('Go on.')),
    ],
    ['a pending search beside a call', afterQuestion(assistant([call(), search()]), user([result()]))],
    [
      'a result that arrives in the next response',
      afterQuestion(assistant([call(), search()]), user([result()]), assistant([found()]), user('Go on.')),
    ],
    [
      'calls that code makes over several turns',
      afterQuestion(
        assistant([code, fromCode('a')]),
        user([result('a')]),
        assistant([fromCode('b')]),
        user([result('b')]),
        assistant([output]),
        user('Go on.'),
      ),
    ],
    ['an MCP call and its result', afterQuestion(assistant([remote, remoteResult]), user('Go on.'))],
    [
      'later results of a running call',
      waiting(
        assistant([call()]),
        user([running]),
        assistant([call('w')]),
        user([result('w'), running, text('And:'), result()]),
      ),
    ],
    [
      'the rest of a thread',
      request([tool()], { thread: { type: 'continue', previous_message_id: 'msg_1' }, messages: [user([result()])] }),
    ],
    [
      'a fault that a summary stands for',
      afterQuestion(user([result()]), assistant([search(), summary('It is late.')]), user('Go on.')),
    ],
    ['a slot for messages', afterQuestion(assistant([call('a')]), '{{history}}', user([result('b')]))],
    ['a slot for content', afterQuestion(assistant([search(), call()]), user('{{ results }}'))],
    ['a slot for a block', afterQuestion(assistant([search(), '${reply}']), user([result()]))],
    [
      'slots for ids',
      afterQuestion(assistant([call('{{id}}')]), user([result()]), assistant([call()]), user([result('<id>')])),
    ],
    ['a block that is being typed', afterQuestion(assistant([call()]), user([{}]))],
    ["OpenAI's messages", afterQuestion(assistant([call()]), { role: 'tool', content: 'Friday.' }, user('Go on.'))],
    [
      'a cache point among results in Converse',
      conversing(
        assistant([toolUse('a'), toolUse('b')]),
        user([toolResult('a'), { cachePoint: { type: 'default' } }, toolResult('b')]),
      ),
    ],
    [
      "a tool of Bedrock's own",
      conversing(assistant([toolUse('a', { type: 'server_tool_use' })]), user([{ text: 'Go on.' }])),
    ],
    [
      'content that YAML includes',
      toText(interrupted).replace('"Are you there?"', '!include results.yaml'),
      { fileName: 'request.yaml' },
    ],
  ]);

  testMessages('unanswered-call', [
    ['"track_parcel" (id "toolu_1") has no "tool_result" in the next user turn, at messages.2', interrupted],
    ['has no "tool_search_tool_result"', afterQuestion(assistant([search()]), user('Go on.'))],
  ]);
  testMessages('unmatched-result', [
    ['no "mcp_tool_use" before it', afterQuestion(assistant([remoteResult]), user('Go on.'))],
    ['which the API runs and answers itself', afterQuestion(assistant([search()]), user([result('srvtoolu_1')]))],
  ]);

  test('says nothing while the history is half typed, and keeps its findings while a tool is', () => {
    const document = open(interrupted);
    const rules = () => findings(document).map(({ rule }) => rule);
    const typeAt = (words) =>
      replace(document, document.buffer.text.indexOf(words), document.buffer.text.indexOf(words), '"');
    typeAt('Track a parcel');
    expect(rules()).toContain('unanswered-call');
    typeAt('Are you there');
    expect(rules()).not.toContain('unanswered-call');
  });
});

describe('single blocks', () => {
  const calling = (fields) => afterQuestion(assistant([call('toolu_1', fields)]), user([result()]));
  testErrors([
    [
      'a search whose id has no prefix',
      afterQuestion(assistant([search('s1'), found('s1')])),
      'invalid-tool-block at /messages/1/content/0/id',
    ],
    ['a call without an id', calling({ id: undefined }), 'invalid-tool-block at /messages/1/content/0'],
    [
      'a name of 201 characters',
      calling({ name: 'a'.repeat(201) }),
      'invalid-tool-block at /messages/1/content/0/name',
    ],
    [
      'a status beside is_error',
      afterQuestion(assistant([call()]), user([result('toolu_1', { status: 'failed', is_error: true })])),
      'invalid-tool-block at /messages/2/content/0/is_error',
    ],
    [
      'a breakpoint on thinking',
      afterQuestion(assistant([{ type: 'thinking', thinking: 'Hm.', ...CACHED }]), user('Go on.')),
      'uncacheable-block at /messages/1/content/0/cache_control',
    ],
    [
      'half an emoji in a result',
      afterQuestion(assistant([call()]), user([result('toolu_1', { content: 'Cut \uD83D' })])),
      'lone-surrogate at /messages/2/content/0/content',
    ],
    [
      'half an emoji in a key',
      calling({ input: { '\uDCE6': 1 } }),
      'lone-surrogate at /messages/1/content/0/input/\uDCE6',
    ],
    [
      'half an emoji in a tool of a YAML request',
      toText(request([tool({ description: 'Track a parcel \uD83D' })])),
      'lone-surrogate at /tools/0/description',
      { fileName: 'request.yaml' },
    ],
    [
      'half an emoji in an MCP tool',
      [mcpTool({ input_schema: { type: 'object', title: '\uD83D' } })],
      'lone-surrogate at /0/inputSchema/title',
    ],
  ]);
  testAccepted([
    ['a name of 200 characters', calling({ name: '📦'.repeat(200) })],
    ['a breakpoint on text', afterQuestion(user([{ ...text('Go on.'), ...CACHED }]))],
    [
      'a wait tool that the history adds',
      afterQuestion(
        assistant([call()]),
        user([running]),
        system([{ type: 'tool_addition', tool: { type: 'tool_definition', definition: WAIT } }]),
      ),
    ],
  ]);
});

describe('system messages', () => {
  const opening = (tools) => request(tools, { messages: [system('Be brief.'), user('Hi')] });
  testErrors([
    ['one that opens the list', opening([tool()]), 'misplaced-system-message at /messages/0/role'],
    [
      'one between a call and its result',
      afterQuestion(assistant([call()]), system('Be brief.'), user([result()])),
      'misplaced-system-message at /messages/2/role',
    ],
    [
      "one after the assistant's text",
      afterQuestion(assistant('Friday.'), system('Be brief.')),
      'misplaced-system-message at /messages/2/role',
    ],
  ]);
  testAccepted([
    ['two in a row', afterQuestion(system('Be brief.'), system('Be kind.'), assistant('Friday.'), user('Thanks.'))],
    ['one after a search result', afterQuestion(assistant([search(), found()]), system('Be brief.'))],
    ['one with no content', afterQuestion({ ...system([]), output_config: { effort: 'low' } }, user('Well?'))],
    ['a request that may be for a gateway', opening([])],
  ]);
});

test('a credit token authorises a prefill', () => {
  const prefilled = (token) => listed({ ...afterQuestion(assistant('It is')), fallback_credit_token: token });
  expect(prefilled('abc')).toEqual([]);
  expect(prefilled(null)).toEqual(['assistant-prefill at /messages/1/role']);
});
