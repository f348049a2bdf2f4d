import { describe, expect, test } from 'vitest';
import { tool } from '../../support/mcp-answers.js';
import { failureOf, forThisTest, list, namesIn } from '../../support/mcp-client.js';
import { startMcpServer } from '../../support/mcp-http.js';
import { program } from '../../support/mcp-processes.js';
import { project } from '../../support/project.js';

async function serverOver(transport, settings) {
  if (transport === 'stdio') return program(settings);
  return { url: (await forThisTest(startMcpServer({ transport, ...settings }))).url };
}

describe.each([
  ['stdio', '2025-11-25'],
  ['stdio', '2026-07-28'],
  ['json', '2025-11-25'],
  ['json', '2026-07-28'],
  ['stream', '2025-06-18'],
  ['stream', '2026-07-28'],
  ['sse', '2024-11-05'],
])('over %s in %s', (transport, version) => {
  test('the listing has the name, the instructions, and even a faulty tool', async () => {
    const tools = [tool('aisle'), { name: 7, inputSchema: { type: 'dict' } }];
    const server = await serverOver(transport, { version, instructions: 'Ask.', pages: { first: { tools } } });
    expect(JSON.parse(await list(server))).toEqual({ serverInfo: { name: 'depot' }, instructions: 'Ask.', tools });
  });

  test('large integers keep their digits, and text keeps its own', async () => {
    const tools = [
      {
        enum: ['#9223372036854775807', '#9223372036854775806', '#-9007199254740993'],
        title: 'a "b": 9223372036854775807, é',
      },
    ];
    expect(await list(await serverOver(transport, { version, pages: { first: { tools } } }))).toContain(
      '{"enum":[9223372036854775807,9223372036854775806,-9007199254740993],"title":"a \\"b\\": 9223372036854775807, é"}',
    );
  });
});

test('a large integer from a server reaches the catalog whole', async () => {
  const tools = [{ ...tool('aisle'), inputSchema: { type: 'object', maxProperties: '#9223372036854775807' } }];
  const { run } = project({ 'mcp.json': { servers: { depot: program({ pages: { first: { tools } } }) } } });
  expect((await run('import --mcp-config mcp.json')).out).toContain('"maxProperties": 9223372036854775807');
});

test('a listing that arrives in many pieces is read whole', async () => {
  const tools = Array.from({ length: 3000 }, (_, index) => ({ ...tool(`é${index}`), maximum: '#9223372036854775807' }));
  const listing = await list(await serverOver('stream', { pages: { first: { tools } } }));
  expect(listing.match(/the é\d+ of[^}]*},"maximum":9223372036854775807/g)).toHaveLength(3000);
});

test('a server that exits unless "initialize" comes first is listed', async () => {
  expect(namesIn(await list(program({ insistsOnInitialize: true })))).toEqual(['aisle']);
});

test('"type": "sse" tries no other transport', async () => {
  const { url, requests } = await forThisTest(startMcpServer({ transport: 'sse' }));
  expect([namesIn(await list({ type: 'sse', url })), requests[0]]).toEqual([['aisle'], 'GET /mcp']);
});

const first = { tools: [tool('aisle')], nextCursor: '' };

test.each([
  ['leads to more tools', { first, '': { tools: [tool('shelf')], nextCursor: null } }, ['aisle', 'shelf']],
  ['starts the list over', { first, '': first }, ['aisle']],
  ['is refused', { first }, ['aisle']],
])('an empty cursor that %s', async (_case, pages, names) => {
  expect(namesIn(await list(program({ pages })))).toEqual(names);
});

test.each([
  ['Invalid cursor', { pages: { first: { ...first, nextCursor: 'lost' } } }],
  ['Its "tools" is not a list.', { pages: { first: { tools: 'aisle' } } }],
  ['It speaks only MCP 2099-01-01', { version: '2099-01-01' }],
])('no listing is given where the failure is: %s', async (message, settings) => {
  expect(await failureOf(program(settings))).toContain(message);
});

test.each(['name', 'instructions'])("a credential in a server's %s refuses the listing", async (key) => {
  const server = { ...program({ [key]: 'Uses made-up-secret.' }), env: { DEPOT_TOKEN: 'made-up-secret' } };
  expect(await failureOf(server)).toBe(
    'What it says of itself holds the value of the variable DEPOT_TOKEN, so none of its tools was read.',
  );
});
