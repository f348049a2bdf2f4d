import { expect, test } from 'vitest';
import { readMcpConfig, serverFromAddress } from '../../client/src/remote/mcp-config.ts';
import { describeServer, redact, secretsOf } from '../../client/src/remote/secrets.ts';

const shown = (server) => describeServer(readMcpConfig(JSON.stringify({ servers: { depot: server } }), 'mcp.json')[0]);

test('before a server starts, the variables that it is handed show and its secrets do not', () => {
  expect(
    shown({
      url: 'https://depot.example/mcp?k=made-up',
      headers: { Authorization: 'Bearer ${env:DEPOT_TOKEN}', 'X-Key': 'made-up-secret' },
    }),
  ).toBe('https://depot.example/mcp?k=[secret], Authorization: ${env:DEPOT_TOKEN}, X-Key: …');
  expect(
    shown({ command: 'depot', args: ['--token', 'made-up-secret'], env: { A: '${B:-made-up-default}', C: 'd' } }),
  ).toBe('A=${B} C=… depot --token [secret]');
});

test.each([
  ['npx -y @modelcontextprotocol/server-memory@1.2', 'server-memory'],
  ['npx @playwright/mcp@latest', 'playwright'],
  ['node ../depot/dist/index.js --port 1', 'depot'],
  ['python3 ./server.py', 'server.py'],
  ['/opt/bin/depot-mcp serve', 'depot-mcp'],
])('the server that %s starts is called %s', (command, name) => {
  expect(serverFromAddress(command).name).toBe(name);
});

test('variables in front of a command are set for it', () => {
  expect(serverFromAddress('A=1#2 B="two words" depot C=3')).toMatchObject({
    command: 'depot',
    args: ['C=3'],
    env: { A: '1#2', B: 'two words' },
  });
});

function redacted(text, given) {
  const [server] = readMcpConfig(JSON.stringify({ servers: { depot: given } }), 'mcp.json');
  return redact(text, secretsOf(server, server.env ?? {}));
}

test.each([
  ['made-up-one', { env: { HEADERS: '{"Authorization": "Bearer made-up-one", "Version": "2"}' } }],
  ['made-up-one', { env: { DB: 'Server=db;Password=made-up-one;Port=1' } }],
  ['made-up-one', { env: { DB_PASS: 'made-up-one' } }],
  ['made-up-one', { args: ['-c', 'TOKEN=made-up-one depot'] }],
  ['made-up-one', { args: ['--env=API_KEY=made-up-one'] }],
  ['made-up-one', { args: ['--header', 'X-Api-Key: made-up-one'] }],
  ['made-up-one', { args: ['--db=sql://me:made-up-one@localhost/a'] }],
  ['made@up', { args: ['sql://me:made%40up@localhost/a'] }],
  ['made_up0123456789', { args: ['made_up0123456789'] }],
  ['ma&de up', { args: ['-e', 'DB_PASSWORD=ma&de up'] }],
  ['a=b; sid=made-up', { args: ['--header', 'Cookie: a=b; sid=made-up'] }],
  ['7f3a-91bc-44de', { env: { X: '7f3a-91bc-44de' } }],
  ['made+up%2Fone', { url: 'https://depot.example/mcp?key=made+up%2Fone' }],
  ['made.up0123456789', { url: 'https://depot.example/made.up0123456789/mcp' }],
])('%s is a secret of %j', (secret, given) => {
  expect(redacted(`Refused ${secret}.`, given)).toBe('Refused [secret].');
});

test.each([
  ['small-4o-mini-2024', { env: { MODEL: 'small-4o-mini-2024' } }],
  ['client_credentials', { env: { AUTH_TYPE: 'client_credentials' } }],
  ['order_status', { env: { BOARD: 'https://depot.example/?view=order_status' } }],
  ['analytics2024prod', { args: ['--database', 'analytics2024prod'] }],
  ['keys.json', { args: ['--key-file', 'keys.json'] }],
  ['--read-only', { args: ['--no-auth', '--read-only'] }],
])('%s is no secret of %j', (word, given) => {
  expect(redacted(word, given)).toBe(word);
});
