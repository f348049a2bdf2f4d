// The closing line in each kind of source: added, and then replaced.
import { expect, test } from 'vitest';
import { Document } from '../../../../server/src/workspace/document.ts';
import { open, prepared, toText } from '../../../support/documents.js';
import { finds, tuned } from '../../../support/tuning.js';

async function tuneFor(fileName, text, query) {
  const document = open(text, { fileName });
  const { workspace } = document;
  const searches = toText({ catalog: fileName, searches: [finds(query, 'track')] });
  workspace.open(new Document(workspace, '/project/all.searches.json', searches));
  return tuned(await prepared(document));
}

const yaml = (description) => `- name: track # ours\n  description: ${description}\n  input_schema: {type: object}\n`;
const typescript = (description) => `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
const WHAT = 'parcel';
new McpServer({ name: 'depot' }).registerTool('track', { description: ${description} }, () => {});`;
const python = (docstring) => `from mcp.server.fastmcp import FastMCP
mcp = FastMCP("depot")
@mcp.tool()
def track(code: str):
    """${docstring}"""
`;

test.each([
  [
    'JSON with escapes',
    'tools.json',
    String.raw`[{"name":"track","description":"Caf\u00e9 \/ post.§","input_schema":{}}]`,
  ],
  ['plain YAML that is quoted', 'tools.yaml', yaml(`'It''s a parcel.§'`)],
  ['a YAML block', 'tools.yaml', yaml('>\n    Follow\n    a parcel.§')],
  ['a string', 'server.ts', typescript(`'Follow a parcel.§'`)],
  ['a template', 'server.ts', typescript('`Follow\n  a ${WHAT}.§`')],
  ['a concatenation', 'server.ts', typescript(`'Follow ' + // why\n 'a parcel.§'`)],
  ['a docstring', 'server.py', python('Follow\n    a parcel.§\n    ')],
  ['a docstring with sections', 'server.py', python('Follow a parcel.§\n\n    Args:\n        code: Its code.\n    ')],
])('in %s, every other byte is kept', async (_kind, fileName, text) => {
  const first = await tuneFor(fileName, text.replace('§', ''), 'shipment');
  expect(first.text).toBe(text.replace('§', ' Search-terms: shipment.'));
  const second = await tuneFor(fileName, first.text, 'delivery');
  expect(second.text).toBe(text.replace('§', ' Search-terms: delivery, shipment.'));
});

test('a constant that only the description uses takes the line', async () => {
  const text = typescript(`'Follow a ' + WHAT`);
  expect((await tuneFor('server.ts', text, 'shipment')).text).toBe(
    text.replace("'parcel'", "'parcel Search-terms: shipment.'"),
  );
});

test('a plain YAML string gets the quotes that the colon needs', async () => {
  const { text } = await tuneFor('tools.yaml', yaml('Follow a parcel.'), 'shipment');
  expect(open(text, { fileName: 'tools.yaml' }).catalog.named('track').description).toBe(
    'Follow a parcel. Search-terms: shipment.',
  );
});

test('a line that a formatter has wrapped is still replaced', async () => {
  const { text } = await tuneFor('server.py', python('Follow it. Search-terms: shipment,\n    freight.'), 'delivery');
  expect(text.match(/Search-terms:[^.]+\./g)).toEqual(['Search-terms: delivery, shipment, freight.']);
});

test.each([
  [
    'ends in a constant that the program uses',
    `${typescript(`'Follow a ' + WHAT`)}\ndatabase.table(WHAT);`,
    '"WHAT", which other code uses',
  ],
  ['is also its title', typescript('WHAT, title: WHAT'), '"WHAT", which other code uses'],
  ['is a docstring that starts with a section', python('Args:\n        code: Its code.\n    '), 'by hand'],
  [
    'has a block of code before its sections',
    python('Follow.\n\n    ```\n    x\n    ```\n\n    Args:\n        code: Its code.\n    '),
    'block of code',
  ],
  ['is computed', typescript('process.env.ABOUT'), 'is computed'],
  [
    'ends in a constant that another tool shares',
    `${typescript('WHAT')}\nnew McpServer({ name: 'depot' }).registerTool('other', { description: WHAT }, () => {});`,
    'shared with "other"',
  ],
])('a description that %s is left alone, with the words to add by hand', async (_kind, text, reason) => {
  expect(await tuneFor(text.startsWith('from') ? 'server.py' : 'server.ts', text, 'shipment')).toMatchObject({
    text,
    unwritable: [{ name: 'track', reason: expect.stringContaining(reason), line: 'Search-terms: shipment.' }],
  });
});
