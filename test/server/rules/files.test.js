import { expect, test } from 'vitest';
import { otherTool, tool } from '../../../server/src/rules/samples.ts';
import { findings, open } from '../../support/documents.js';
import { testAccepted, testWarnings } from '../../support/rule-cases.js';

testWarnings([
  [
    'tools inside a string beside a catalog',
    { depot: { tools: [tool()] }, office: { body: JSON.stringify({ tools: [otherTool()] }) } },
    'unread-tools at /office/body',
  ],
  ['a repeated key around the tools', `{"a": 1, "a": 2, "tools": ${JSON.stringify([tool()])}}`, 'duplicate-key at /a'],
]);

testAccepted([
  [
    "a model's reply that echoes the tools",
    { request: { tools: [tool()] }, response: JSON.stringify({ tools: [tool()] }) },
  ],
]);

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
