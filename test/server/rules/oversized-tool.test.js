import { expect, test } from 'vitest';
import { mcpTool, tool, toolWith } from '../../../server/src/rules/samples.ts';
import { findings, open, prepared } from '../../support/documents.js';
import { P, testMessages, testSilent, testWarnings } from '../../support/rule-cases.js';

const RULE = 'oversized-tool';
const wordy = (words) => ({ description: 'a parcel '.repeat(words / 2) });
const codes = { enum: Array.from({ length: 600 }, (_, index) => `depot-${index}`) };

testWarnings([['the heavy part', [toolWith({ id: {}, depot: codes })], `${RULE} at ${P}/depot/enum`]]);

testMessages(RULE, [
  ['is in "/description".', [tool(wordy(1400))]],
  ['"/inputSchema/properties/depot/enum", which has 600 items.', [mcpTool(toolWith({ depot: codes }))]],
  [
    '"/input_schema/properties", above all in "b" (43%), "c" (33%) and "a" (22%).',
    [toolWith({ a: wordy(400), b: wordy(800), c: wordy(600) })],
  ],
  [
    'which has 40 members.',
    [toolWith(Object.fromEntries(Array.from({ length: 40 }, (_, at) => [`a${at}`, wordy(40)])))],
  ],
]);

testSilent(RULE, [
  ['a tool just under the limit', [tool(wordy(1200))]],
  ['a tool that fits on an older tokenizer', [tool(wordy(1400))], { settings: { model: 'claude-haiku-4-5' } }],
]);

test('a tool that is too large in its known parts alone is reported', async () => {
  const text = JSON.stringify([toolWith({ a: wordy(600), b: wordy(600), c: wordy(600), d: 0 })]).replace(
    '"d":0',
    '...more',
  );
  const document = await prepared(
    open(`import { more } from 'more';\nexport const tools = ${text};`, { fileName: 'tools.ts' }),
  );
  expect(findings(document).map(({ rule }) => rule)).toContain(RULE);
});
