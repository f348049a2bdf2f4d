import { afterCustomSearch, BM25, DEFERRED, otherTool, request, tool } from '../../../server/src/rules/samples.ts';
import {
  addition,
  BROWSER,
  CODE,
  converse,
  REGEX,
  RUNNER,
  saying,
  searched,
  SERVER,
  testAccepted,
  testErrors,
  testMessages,
  testWarnings,
  toolset,
  toolSpec,
  web,
} from '../../support/rule-cases.js';

const on = (platform) => ({ settings: { platform } });
const forcing = (tools, name, fields) => request(tools, { tool_choice: { type: 'tool', name }, ...fields });
const onHaiku45 = (fields) => request([web({ type: 'web_search_20260209', ...fields })], { model: 'claude-haiku-4-5' });
const THINKING = { thinking: { type: 'enabled', budget_tokens: 1024 } };
const FORCEABLE = { modelId: 'anthropic.claude-haiku-5-5' };
const PREFILLED = { messages: [{ role: 'assistant', content: 'It is' }] };
const advised = (model, advisor) => request([{ type: 'advisor_20260301', name: 'advisor', model: advisor }], { model });

testErrors([
  [
    'a call in a Converse history, and no "toolConfig"',
    {
      ...FORCEABLE,
      messages: [
        { role: 'user', content: [{ text: 'Where is my parcel?' }] },
        { role: 'assistant', content: [{ toolUse: { toolUseId: 't1', name: 'track_parcel', input: {} } }] },
        { role: 'user', content: [{ toolResult: { toolUseId: 't1', content: [{ text: 'At the depot.' }] } }] },
      ],
    },
    'missing-converse-tools at /messages/1/content/0/toolUse',
  ],
  [
    'a Converse choice, and no list of tools',
    converse(undefined, { auto: {} }),
    'missing-converse-tools at /toolConfig',
  ],
  ['forcing through Converse', converse([toolSpec()], { any: {} }), 'forced-tool-refused at /toolConfig/toolChoice'],
  ['an empty list of Converse tools', converse([]), 'missing-converse-tools at /toolConfig/tools'],
  [
    'a name of 65 characters in a Converse request',
    converse([toolSpec({ name: 'a'.repeat(65) })]),
    'unsupported-on-platform at /toolConfig/tools/0/toolSpec/name',
  ],
  [
    'a name too long for any platform, once',
    converse([toolSpec({ name: 'a'.repeat(129) })]),
    'invalid-name at /toolConfig/tools/0/toolSpec/name',
  ],
  ['an advisor of a lower tier', advised('claude-opus-5', 'claude-sonnet-5'), 'weak-advisor at /tools/0/model'],
  [
    'an advisor of an earlier generation',
    advised('claude-opus-5', 'claude-opus-4-8'),
    'weak-advisor at /tools/0/model',
  ],
  [
    'sampling on a recent model under an older version',
    request([tool()], { anthropic_version: 'vertex-2023-10-16', temperature: 0 }),
    'sampling-parameter at /temperature',
  ],
  [
    'a forced toolset member',
    request([BROWSER], { tool_choice: { type: 'tool', name: 'navigate' } }),
    'unusable-tool-choice at /tool_choice/name',
  ],
  [
    'forcing under a Bedrock model id',
    request([tool()], { model: 'us.anthropic.claude-opus-5-5-v1:0', tool_choice: { type: 'any' } }),
    'forced-tool-refused at /tool_choice/type',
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
    'a model written with a dot',
    request([tool()], { model: 'claude-opus-5.5', tool_choice: { type: 'any' } }),
    'forced-tool-refused at /tool_choice/type',
  ],
  [
    'forcing a tool while thinking is enabled',
    forcing([tool()], 'track_parcel', THINKING),
    'forced-tool-refused at /tool_choice/type',
  ],
  [
    'forcing a tool that only code may call',
    forcing([RUNNER, tool({ allowed_callers: [CODE] })], 'track_parcel'),
    'unusable-tool-choice at /tool_choice/name',
  ],
  [
    'forcing a missing tool beside a client toolset',
    forcing([BROWSER], 'scan'),
    'unusable-tool-choice at /tool_choice/name',
  ],
  [
    'a choice in the manner of OpenAI',
    request([tool()], { tool_choice: { type: 'function' } }),
    'invalid-tool-choice at /tool_choice/type',
  ],
  ['a choice of a tool without its name', forcing([tool()]), 'invalid-tool-choice at /tool_choice'],
  [
    'another key on a choice of none',
    request([tool()], { tool_choice: { type: 'none', disable_parallel_tool_use: true } }),
    'invalid-tool-choice at /tool_choice/disable_parallel_tool_use',
  ],
  [
    'sampling under a version that refuses it',
    request([tool()], { anthropic_version: '2026-10-21', top_k: 5 }),
    'sampling-parameter at /top_k',
  ],
  [
    'a filtering web tool on a model without programmatic calling',
    onHaiku45(),
    'unsupported-by-model at /tools/0/type',
  ],
  [
    'a web tool that code may call on such a model',
    onHaiku45({ allowed_callers: ['direct', CODE] }),
    'unsupported-by-model at /tools/0/type',
  ],
  [
    'an empty description in a Converse request',
    converse([toolSpec({ description: '' })]),
    'unsupported-on-platform at /toolConfig/tools/0/toolSpec/description',
  ],
  [
    'a tool that code may call on Vertex AI',
    [tool({ allowed_callers: [CODE] })],
    'unsupported-on-platform at /0/allowed_callers',
    on('vertex'),
  ],
  ['regex search on Converse', [REGEX, tool(DEFERRED)], 'unsupported-on-platform at /0/type', on('bedrock-converse')],
]);

testWarnings([
  [
    'forcing a call without tools',
    request([], { tool_choice: { type: 'any' } }),
    'unusable-tool-choice at /tool_choice',
  ],
  [
    'an advisor that is one release behind',
    advised('claude-opus-5-5', 'claude-opus-5'),
    'weak-advisor at /tools/0/model',
  ],
  [
    'forcing a deferred tool',
    request([BM25, tool(DEFERRED)], { tool_choice: { type: 'tool', name: 'track_parcel' } }),
    'unusable-tool-choice at /tool_choice/name',
  ],
  [
    'forcing through Converse while thinking is enabled',
    converse([toolSpec()], { any: {} }, { ...FORCEABLE, additionalModelRequestFields: THINKING }),
    'forced-tool-refused at /toolConfig/toolChoice',
  ],
  [
    'forcing a missing tool through Converse',
    converse([toolSpec()], { tool: { name: 'scan' } }, FORCEABLE),
    'unusable-tool-choice at /toolConfig/toolChoice/tool/name',
  ],
  [
    'forcing what may be an MCP tool',
    forcing([toolset()], 'scan', { mcp_servers: [SERVER] }),
    'unusable-tool-choice at /tool_choice/name',
  ],
  ['a choice of null', request([tool()], { tool_choice: null }), 'invalid-tool-choice at /tool_choice'],
  [
    'sampling under an unknown version',
    request([tool()], { model: 'claude-opus-4-6', top_p: 0.5 }),
    'sampling-parameter at /top_p',
  ],
  [
    'an empty description outside Converse',
    [tool({ description: '' })],
    'weak-description at /0/description',
    on('bedrock'),
  ],
]);

testAccepted([
  ['an unknown model', request([BM25, tool()], { model: 'claude-opus-9', tool_choice: { type: 'any' } })],
  ['a paused turn', searched({ query: 'parcel' })],
  [
    'a reference to what may be an MCP tool',
    request([toolset(), otherTool()], {
      ...afterCustomSearch([{ type: 'tool_reference', tool_name: 'depot_scan' }]),
      tools: [toolset()],
      mcp_servers: [SERVER],
    }),
  ],
  ['forcing a tool beside adaptive thinking', forcing([tool()], 'track_parcel', { thinking: { type: 'adaptive' } })],
  ['thinking without forcing', request([tool()], { tool_choice: { type: 'auto' }, ...THINKING })],
  [
    'forcing a tool that both Claude and code may call',
    forcing([RUNNER, tool({ allowed_callers: ['direct', CODE] })], 'track_parcel'),
  ],
  ['sampling under an older version', request([tool()], { anthropic_version: 'vertex-2023-10-16', temperature: 1 })],
  ['an advisor of the same model', advised('claude-opus-5', 'claude-opus-5')],
  ['an older advisor of a higher tier', advised('claude-sonnet-5', 'claude-opus-4-8')],
  ['Opus 4.7 as the advisor of Opus 4.8', advised('claude-opus-4-8', 'claude-opus-4-7')],
  ['a name of 64 characters in a Converse request', converse([toolSpec({ name: 'a'.repeat(64) })])],
  ['a filtering web tool on a model with programmatic calling', request([web({ type: 'web_search_20260209' })])],
  ['a web tool limited to direct calls on a model without it', onHaiku45({ allowed_callers: ['direct'] })],
  ['an older web tool on a model without it', onHaiku45({ type: 'web_search_20250305' })],
  ['a prefill on a model before 4.6', request([tool()], { model: 'claude-haiku-4-5', ...PREFILLED })],
  ['a paused turn on Bedrock', { ...searched({ query: 'parcel' }), tools: [REGEX, tool(DEFERRED)] }, on('bedrock')],
]);

testMessages('unusable-tool-choice', [
  ['lacks "direct"', forcing([RUNNER, tool({ allowed_callers: [CODE] })], 'track_parcel')],
  ['A client toolset cannot be forced', forcing([BROWSER], 'navigate')],
]);
