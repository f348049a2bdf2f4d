import { CACHED, manyTools, request, tool } from '../../../server/src/rules/samples.ts';
import { saying, testAccepted, testErrors } from '../../support/rule-cases.js';

const HOUR = { cache_control: { type: 'ephemeral', ttl: '1h' } };
const text = (fields) => ({ type: 'text', text: 'Be brief.', ...fields });

testErrors([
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

testAccepted([
  ['four breakpoints', manyTools(4, CACHED)],
  ['five minutes in the system prompt after an hour on a tool', request([tool(HOUR)], { system: [text(CACHED)] })],
]);
