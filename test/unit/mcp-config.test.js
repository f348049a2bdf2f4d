import { expect, test } from 'vitest';
import { readMcpConfig, serverFromAddress } from '../../client/src/remote/mcp-config.ts';
import { describeServer } from '../../client/src/remote/secrets.ts';

const shown = (server) => describeServer(readMcpConfig(JSON.stringify({ servers: { depot: server } }), 'mcp.json')[0]);

test('before a server starts, the variables that it is handed show and its secrets do not', () => {
  expect(
    shown({
      url: 'https://depot.example/mcp',
      headers: { Authorization: 'Bearer ${env:DEPOT_TOKEN}', 'X-Key': 'made-up-secret' },
    }),
  ).toBe('https://depot.example/mcp, Authorization: ${env:DEPOT_TOKEN}, X-Key: …');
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
