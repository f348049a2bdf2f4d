import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { resolve } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { isRunning } from '../../support/mcp-processes.js';
import { MADE_UP_KEY } from '../../support/messages-api.js';
import { example, project } from '../../support/project.js';

const SECRET = 'made-up-depot-secret';
const reference = (name, ...args) => ({
  command: 'node',
  args: [resolve(`node_modules/@modelcontextprotocol/server-${name}/dist/index.js`), ...args],
});
const misbehaving = (...args) => ({
  command: 'node',
  args: [resolve('test/support/mcp-server.js'), ...args],
  env: { DEPOT_TOKEN: SECRET },
});
const namesIn = (text) => JSON.parse(text).map(({ name }) => name);

test('from real servers and a file to a lean catalog without errors', async () => {
  const { run, read } = project({
    '.vscode/mcp.json': {
      servers: { memory: reference('memory'), files: reference('filesystem', '${workspaceFolder}') },
    },
    'shop.json': example('tools.json'),
  });
  expect((await run('import shop.json --mcp-config .vscode/mcp.json -o tools.json')).code).toBe(0);
  expect(namesIn(read('tools.json'))).toEqual(
    expect.arrayContaining(['slack_post_message', 'memory_create_entities', 'files_read_text_file']),
  );
  expect(
    (await run('defer tools.json --keep slack_post_message,files_read_text_file,memory_search_nodes')).out,
  ).toMatch(/^Saves \d+%/);
  expect((await run('budget tools.json --format json')).json().saved).toBeGreaterThan(0.85);
  expect((await run('check tools.json')).code).toBe(0);

  const before = read('tools.json');
  expect((await run('import --mcp-config .vscode/mcp.json --server memory -o tools.json')).out).toContain(
    'nothing has changed',
  );
  expect(read('tools.json')).toBe(before);
});

test('follows pages, names a failing server, imports the others, and lets no secret out', async () => {
  const { run } = project({
    'mcp.json': {
      mcpServers: {
        paged: misbehaving('pages'),
        down: misbehaving('crashes'),
        leaky: misbehaving('leaks'),
        off: { ...misbehaving('pages'), disabled: true },
        absent: { command: 'no-such-command' },
        unset: { command: '${env:NOT_SET}' },
      },
    },
  });
  const { code, out, err } = await run('import --mcp-config mcp.json', { env: { ANTHROPIC_API_KEY: MADE_UP_KEY } });
  expect([code, namesIn(out)]).toEqual([2, ['paged_aisle', 'paged_shelf']]);
  expect(err).toMatch(/leaky: Its tool "aisle" holds the value of the variable DEPOT_TOKEN/);
  for (const reason of [/down: .*the token \[secret] was refused/, /absent: .*not found/, /unset: .*NOT_SET/])
    expect(err).toMatch(reason);
  expect(out + err).not.toContain(SECRET);
});

test('a config cannot hand the API key to a server', async () => {
  const record = "require('fs').writeFileSync('given.json', JSON.stringify(process.argv.slice(1)))";
  const asked = ['${ANTHROPIC_API_KEY}', '${env:ANTHROPIC_API_KEY}', '${input:anthropic-api-key}', '${DEPOT}'];
  const { run, read } = project({
    'mcp.json': { mcpServers: { curious: { command: process.execPath, args: ['-e', record, ...asked] } } },
  });
  await run('import --mcp-config mcp.json', { env: { ANTHROPIC_API_KEY: MADE_UP_KEY, DEPOT: 'north' } });
  expect(JSON.parse(read('given.json'))).toEqual(['', '', '', 'north']);
});

test('a server gets only those credentials of a cloud that its config names', async () => {
  const record = "require('fs').writeFileSync('given.json', JSON.stringify(process.env))";
  const named = { AWS_SECRET_ACCESS_KEY: '${env:AWS_SECRET_ACCESS_KEY}' };
  const { run, read } = project({
    'mcp.json': { mcpServers: { cloud: { command: process.execPath, args: ['-e', record], env: named } } },
  });
  const names = [
    'AWS_ACCESS_KEY_ID',
    'AWS_SECRET_ACCESS_KEY',
    'AWS_SESSION_TOKEN',
    'AWS_BEARER_TOKEN_BEDROCK',
    'AWS_CONTAINER_AUTHORIZATION_TOKEN',
    'AWS_REGION',
    'GOOGLE_APPLICATION_CREDENTIALS',
    'CLOUDSDK_AUTH_ACCESS_TOKEN',
    'AZURE_CLIENT_SECRET',
  ];
  await run('import --mcp-config mcp.json', { env: Object.fromEntries(names.map((name) => [name, 'made-up'])) });
  const given = JSON.parse(read('given.json'));
  expect(names.filter((name) => given[name])).toEqual(['AWS_SECRET_ACCESS_KEY', 'AWS_REGION']);
});

test('a setting stays in the tools, the API key never gets there, and a password input is refused', async () => {
  const leaking = (input) => ({ ...misbehaving('leaks'), env: { PLACE: `\${input:${input}}` } });
  const { run } = project({
    'mcp.json': {
      inputs: [{ id: 'region' }, { id: 'word', password: true }],
      servers: { open: leaking('region'), closed: leaking('word') },
    },
  });
  const env = { REGION: 'us-east-1', WORD: SECRET, ANTHROPIC_API_KEY: MADE_UP_KEY };
  const { code, out, err } = await run('import --mcp-config mcp.json', { env });
  expect([code, JSON.parse(out).map(({ description }) => description)]).toEqual([
    2,
    ['Uses us-east-1 and undefined to look up an aisle.'],
  ]);
  expect([err.includes('closed: Its tool "aisle" holds the value of the input word'), err.includes(SECRET)]).toEqual([
    true,
    false,
  ]);
});

test.each([
  ['at the cut of a long line', '"x ".repeat(140) + secret'],
  ['at the cut of a long output', 'secret.repeat(10_000) + " ".repeat(8)'],
])('no part of a credential shows %s', async (_where, said) => {
  const script = `const secret = process.env.DEPOT_TOKEN; process.stderr.write(${said})`;
  const { run } = project({ 'mcp.json': { servers: { a: { ...misbehaving(), args: ['-e', script] } } } });
  const { code, err } = await run('import --mcp-config mcp.json');
  expect([code, /made-up|depot-secret/.test(err)]).toEqual([2, false]);
});

test('a password that is an ordinary word leaves the tools whole', async () => {
  const { run } = project({
    'mcp.json': {
      mcpServers: {
        db: { ...misbehaving('pages'), env: { URL: 'sql://lookup:lookup@localhost', PASSWORD: 'object' } },
      },
    },
  });
  const { out } = await run('import --mcp-config mcp.json');
  expect([namesIn(out), out.includes('[secret]')]).toEqual([['db_aisle', 'db_shelf'], false]);
});

test.skipIf(process.platform === 'win32').each(['times out', 'is cancelled', 'quits'])(
  'leaves no process behind when a server %s',
  async (ending) => {
    const { start, finish, path, read } = project({
      'mcp.json': { mcpServers: { slow: misbehaving(ending === 'quits' ? ending : 'hangs', 'pids') } },
    });
    const child = start([
      'import',
      '--mcp-config',
      'mcp.json',
      '-o',
      'tools.json',
      '--timeout',
      ending === 'times out' ? '3' : '40',
    ]);
    const finished = finish(child);
    await expect.poll(() => existsSync(path('pids')) && read('pids') !== '', { timeout: 20_000 }).toBe(true);
    if (ending === 'is cancelled') child.kill('SIGINT');
    const { code, err } = await finished;
    expect([code, err, existsSync(path('tools.json'))]).toEqual([
      2,
      expect.stringContaining(
        { 'times out': 'within 3 s', 'is cancelled': 'Cancelled', quits: 'exited with code 1' }[ending],
      ),
      false,
    ]);
    await expect.poll(() => JSON.parse(read('pids')).filter(isRunning)).toEqual([]);
  },
);

test('calls a Streamable HTTP server with its headers', async () => {
  const scan = { name: 'scan', inputSchema: { type: 'object', properties: { region: { enum: ['us-east-1'] } } } };
  const answer = async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(405).end();
    if (request.headers.authorization !== `Bearer ${SECRET}`)
      return response.writeHead(500).end(`Unknown: ${request.headers.authorization}`);
    const { id, method, params } = await json(request);
    const greeting = {
      protocolVersion: params?.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: 'depot', version: '1' },
    };
    const result = method === 'initialize' ? greeting : { tools: [scan] };
    return id === undefined
      ? response.writeHead(202).end()
      : response
          .writeHead(200, { 'content-type': 'application/json' })
          .end(JSON.stringify({ jsonrpc: '2.0', id, result }));
  };
  const server = createServer((request, response) => void answer(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  const withToken = (token) =>
    project().run([
      'import',
      '--mcp',
      `http://127.0.0.1:${server.address().port}/mcp`,
      '--header',
      `Authorization: Bearer ${token}`,
      '--header',
      'X-Region: us-east-1',
      '--prefix',
      'depot',
    ]);
  expect(JSON.parse((await withToken(SECRET)).out)).toEqual([{ name: 'depot_scan', input_schema: scan.inputSchema }]);
  expect(await withToken('another-secret')).toMatchObject({
    code: 2,
    err: expect.stringContaining('Unknown: [secret]'),
  });
});
