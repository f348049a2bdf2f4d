import { expect, test } from 'vitest';
import { serverFromAddress } from '../../../client/src/mcp/config.ts';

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
