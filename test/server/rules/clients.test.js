import { resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { mcpTool, tool } from '../../../server/src/rules/samples.ts';
import { openCode } from '../../support/code.js';
import { afterAction, findings, open } from '../../support/documents.js';
import { actionsIn } from '../../support/features.js';
import { testAccepted, testWarnings } from '../../support/rule-cases.js';

const text = (length) => 'Track a parcel and tell when it will arrive. '.repeat(50).slice(0, length);
const named = (length) => ({ name: 'track_parcel'.padEnd(length, '_') });
const LOADED = { 'anthropic/alwaysLoad': true };

testWarnings([
  ['a description of 2,049 characters', [mcpTool({ description: text(2049) })], 'truncated-text at /0/description'],
  ['a name of 116 characters', [mcpTool(named(116))], 'long-client-name at /0/name'],
  ['a flag in _meta', [mcpTool({ _meta: { deferLoading: true } })], 'ignored-deferral-flag at /0/_meta/deferLoading'],
  [
    'a flag inside the schema',
    [tool({ input_schema: { type: 'object', defer_loading: true } })],
    'ignored-deferral-flag at /0/input_schema/defer_loading',
  ],
]);

testAccepted([
  ['a description of 2,048 characters', [mcpTool({ description: text(2048) })]],
  ['a name of 115 characters', [mcpTool(named(115))]],
  ['long texts for the Messages API', [tool({ ...named(128), description: text(2049) })]],
  ["an agent's long prompt", { instructions: text(2049), tools: [mcpTool()] }],
  ['a flag that import carries over', [mcpTool({ defer_loading: false })]],
]);

test.each([
  [mcpTool({ annotations: { defer_loading: false } }), 'Replace it by', mcpTool({ annotations: {}, _meta: LOADED })],
  [tool({ input_schema: { type: 'object', defer_loading: false } }), 'Move the flag', tool({ defer_loading: false })],
  [mcpTool(), 'Load "track_parcel" up front', mcpTool({ _meta: LOADED })],
  [mcpTool({ _meta: LOADED }), 'Defer "track_parcel"', mcpTool()],
  [mcpTool({ _meta: { ...LOADED, other: 1 } }), 'Defer "track_parcel"', mcpTool({ _meta: { other: 1 } })],
])('action %#: %s', async (before, title, after) => {
  const document = open([before]);
  const actions = actionsIn(document, { start: 0, end: document.buffer.length });
  const texts = await afterAction(actions.find((action) => action.title.startsWith(title)));
  expect(JSON.parse(texts['tools.json'])).toEqual([after]);
});

describe.each([
  [
    'server.ts',
    (name, flag) => `import { McpServer } from '@modelcontextprotocol/server';
const server = new McpServer({ name: '${name}' }, { instructions: '${text(2049)}' });
server.registerTool('track_parcel', { description: '${text(45)}', annotations: { ${flag}: true } }, track);`,
  ],
  [
    'server.py',
    (name, flag) => `from mcp.server.fastmcp import FastMCP
mcp = FastMCP("${name}", instructions='${text(2049)}')
@mcp.tool(annotations=ToolAnnotations(${flag}=True))
def track_parcel():
    """${text(45)}"""`,
  ],
])('in %s', (fileName, server) => {
  const found = async (...parts) =>
    findings(await openCode({ [fileName]: server(...parts) })).map(
      ({ rule, text }) => `${rule} at ${text.slice(0, 14)}`,
    );

  test('long instructions are reported', async () => {
    expect(await found('depot', 'readOnlyHint')).toEqual(["truncated-text at 'Track a parce"]);
  });

  test("the server's name counts, and a flag in the annotations is reported", async () => {
    expect(await found('d'.repeat(110), 'defer_loading')).toEqual(
      expect.arrayContaining([
        expect.stringMatching(/^long-client-name at '?track_parcel/),
        'ignored-deferral-flag at defer_loading',
      ]),
    );
  });
});

test.each(['', '{ code: z.string() },'])('a flag is reported in annotations that follow %j', async (shape) => {
  const code = `import { z } from 'zod';\nserver.tool('track_parcel', '${text(45)}', ${shape} { defer_loading: true }, track);`;
  expect(findings(await openCode({ 'server.ts': code }))).toContainEqual(
    expect.objectContaining({ rule: 'ignored-deferral-flag', text: 'defer_loading' }),
  );
});

test('instructions are reported in a file that defines no tool', async () => {
  const document = await openCode({
    'app.py': `from fastmcp import FastMCP\nmcp = FastMCP(instructions="${text(2049)}")`,
    'tools.py': `from app import mcp\n@mcp.tool\ndef track_parcel():\n    """${text(45)}"""`,
  });
  await document.workspace.packages.open(resolve('/project'));
  expect(findings(document).map(({ rule }) => rule)).toEqual(['truncated-text']);
});
