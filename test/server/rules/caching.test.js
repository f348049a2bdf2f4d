import { CACHED, manyTools, request, tool } from '../../../server/src/rules/samples.ts';
import { converse, saying, testAccepted, testErrors, testWarnings, toolSpec } from '../../support/rule-cases.js';

const HOUR = { cache_control: { type: 'ephemeral', ttl: '1h' } };
const text = (fields) => ({ type: 'text', text: 'Be brief.', ...fields });
const SCOPED = { cache_control: { type: 'ephemeral', scope: 'global' } };
const point = (ttl) => ({ cachePoint: { type: 'default', ttl } });
const withPoints = (inTools, system, content) =>
  converse([toolSpec(), ...inTools], undefined, {
    system,
    messages: [{ role: 'user', content: [{ text: 'Hello.' }, ...content] }],
  });

testErrors([
  [
    'a fifth cache point',
    withPoints([point()], [point(), point()], [point(), point()]),
    'too-many-breakpoints at /messages/0/content/2/cachePoint',
  ],
  [
    'an hour after five minutes among Converse tools',
    withPoints([point(), point('1h')], [], []),
    'breakpoint-order at /toolConfig/tools/2/cachePoint/ttl',
  ],
  [
    'an hour in a Converse message after five minutes',
    withPoints([], [point('5m')], [point('1h')]),
    'breakpoint-order at /messages/0/content/1/cachePoint/ttl',
  ],
  [
    'a scope on Vertex AI',
    [tool(SCOPED)],
    'cache-scope at /0/cache_control/scope',
    { settings: { platform: 'vertex' } },
  ],
  [
    'a breakpoint on the request as the fifth',
    request(manyTools(4, CACHED), CACHED),
    'too-many-breakpoints at /cache_control',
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
    'an hour in a message after five minutes in the system prompt',
    { ...saying([tool()], text(HOUR)), system: [text(CACHED)] },
    'breakpoint-order at /messages/0/content/0/cache_control/ttl',
  ],
  [
    'an hour in the system prompt after five minutes on a tool',
    request([tool(CACHED)], { system: [text(HOUR)] }),
    'breakpoint-order at /system/0/cache_control/ttl',
  ],
  [
    'a breakpoint of another type in a message',
    saying([tool()], text({ cache_control: { type: 'lasting' } })),
    'invalid-breakpoint at /messages/0/content/0/cache_control/type',
  ],
]);

testWarnings([
  ['a scope on a tool', [tool(SCOPED)], 'cache-scope at /0/cache_control/scope'],
  [
    'a scope in the system prompt',
    request([tool()], { system: [text(SCOPED)] }),
    'cache-scope at /system/0/cache_control/scope',
  ],
]);

testAccepted([
  ['four cache points, the longest first', withPoints([point('1h')], [point('1h'), point()], [point()])],
  ['four breakpoints', manyTools(4, CACHED)],
  ['five minutes in the system prompt after an hour on a tool', request([tool(HOUR)], { system: [text(CACHED)] })],
]);
