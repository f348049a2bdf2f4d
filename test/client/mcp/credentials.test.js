import { describe, expect, test } from 'vitest';
import { readMcpConfig, serverFromAddress } from '../../../client/src/mcp/config.ts';
import { credentialsOf, findLeak } from '../../../client/src/mcp/credentials.ts';
import { describeServer, maskerFor } from '../../../client/src/mcp/masking.ts';

const serverOf = (given) => readMcpConfig(JSON.stringify({ servers: { depot: given } }), 'mcp.json')[0];
const shown = (given) => describeServer(serverOf(given));

function masked(text, given) {
  const server = serverOf(given);
  return maskerFor(server, credentialsOf(server, server.env))(text);
}

function leakIn(value, given) {
  const server = serverOf(given);
  const tools = [{ name: 'scan', inputSchema: { properties: { a: { enum: [`Such as\n${value}.`] } } } }];
  return findLeak(tools, credentialsOf(server, server.env))?.origin;
}

describe('before a server starts', () => {
  test('the variables that it is handed show, and its credentials do not', () => {
    expect(
      shown({
        url: 'https://depot.example/mcp?k=made-up',
        headers: { Authorization: 'Bearer ${env:DEPOT_TOKEN}', 'X-Key': 'made-up-secret' },
      }),
    ).toBe('https://depot.example/mcp?k=[secret], Authorization: ${env:DEPOT_TOKEN}, X-Key: …');
    expect(
      shown({ command: 'depot', args: ['--token', 'made-up $ecret!'], env: { A: '${B:-made-up-default}', C: 'd' } }),
    ).toBe('A=${B} C=… depot --token [secret]');
    expect(shown({ command: 'depot', args: ['sql://app:${env:PW}@db'] })).toBe('depot sql://${env:PW}@db');
  });

  test('the host that is called shows, even where it stands like a user', () => {
    expect(shown({ url: 'https://one.example:443#@two.example' })).toContain('at one.example');
  });

  test.each([
    'npm:@depot/server@1.2',
    'depot:latest@sha256:0a1b',
    'C:\\work\\node_modules\\@depot\\server',
    'git+https://depot.example/server@main',
    'http://localhost:8080/users/@me',
    'TOKEN=$(fetch-and-run)',
  ])('%s shows, since it says what will run', (word) => {
    expect(shown({ command: 'run', args: [word] })).toContain(word);
  });
});

describe.each(['qz', 'qz#jx', 'qz/jx', 'qz!jx', 'qz@jx', 'qz:jx', 'qz?jx', 'qz%40jx'])(
  'the password %s',
  (password) => {
    test.each(['mongodb://app:PW@h1:1,h2:2/db', 'app:PW@tcp(host)/db', '--db=sql://app:PW@host', 'redis://:PW@host'])(
      'never shows from %s',
      (form) => {
        const address = form.replace('PW', password);
        const given = { command: 'depot', args: [address] };
        const texts = [
          shown(given),
          serverFromAddress(`npx ${address}`).name,
          masked(`Cannot reach "${address}".`, given),
          masked(`Cannot reach ${address}`, { command: 'depot' }),
          masked(`The password ${password} is wrong.`, { env: { DB: address } }),
        ];
        expect(texts.filter((text) => /qz|jx/.test(text))).toEqual([]);
      },
    );

    test('never shows from the address of a server', () => {
      const server = serverFromAddress(`https://app:${password}@depot.example/mcp`);
      expect([server.name, describeServer(server)]).toEqual(['depot.example', 'https://[secret]@depot.example/mcp']);
    });
  },
);

test.each([
  ['made-up-one', { env: { HEADERS: '{"Authorization": "Bearer made-up-one", "Version": "2"}' } }],
  ['made-up-one', { env: { DB: 'Server=db;Password=made-up-one;Port=1' } }],
  ['made-up-one', { env: { DB_PASS: 'made-up-one' } }],
  ['made-up-one', { args: ['-c', 'TOKEN=made-up-one depot'] }],
  ['made-up-one', { args: ['--env=API_KEY=made-up-one'] }],
  ['made-up-one', { args: ['--header', 'X-Api-Key: made-up-one'] }],
  ['made-up-one', { args: ['--db=sql://me:made-up-one@localhost/a'] }],
  ['made-up-one', { url: 'https://depot.example', headers: { Authorization: 'Bearer made-up-one' } }],
  ['made-up-token-1', { url: 'https://made-up-token-1@depot.example' }],
  ['made!up-1', { args: ['Driver=x;UID=a;PWD=made!up-1'] }],
  ['made up,1&2', { args: ['Server=db;Password=made up,1&2;'] }],
  ['~made-up', { args: ['--password', '~made-up'] }],
  ['/made/up+1', { env: { SECRET_ACCESS_KEY: '/made/up+1' } }],
  ['Madeupword', { env: { MYSQL_PW: 'Madeupword' } }],
  ['made-up-one', { env: { PAT: 'made-up-one' } }],
  ['made!up-1', { args: ['-u', 'admin:made!up-1'] }],
  ['made!up-1', { args: ['me/made!up-1@localhost:1521/db'] }],
  ['made up!1', { args: ['sql://me:made up!1@localhost/a'] }],
  ['me:madeup', { args: ['sql://me:madeup@localhost/a'] }],
  ['made@up', { args: ['sql://me:made%40up@localhost/a'] }],
  ['ma&de up', { args: ['-e', 'DB_PASSWORD=ma&de up'] }],
  ['a=b; sid=made-up', { args: ['--header', 'Cookie: a=b; sid=made-up'] }],
  ['made+up%2Fone', { url: 'https://depot.example/mcp?key=made+up%2Fone' }],
])('%s is a credential of %j: masked in a message, and found in a tool', (secret, given) => {
  expect(masked(`Refused ${secret}.`, given)).toBe('Refused [secret].');
  expect(leakIn(secret, given)).toMatch(/^the (variable|argument|header|setting|password) /);
});

test.each([
  ['us-east-1', { url: 'https://depot.example', headers: { 'X-Region': 'us-east-1' } }],
  ['made_up0123456789', { args: ['made_up0123456789'] }],
  ['7f3a-91bc-44de', { env: { X: '7f3a-91bc-44de' } }],
  ['made.up0123456789', { url: 'https://depot.example/made.up0123456789/mcp' }],
  ['client_credentials', { env: { AUTH_TYPE: 'client_credentials' } }],
  ['order_status', { env: { BOARD: 'https://depot.example/?view=order_status' } }],
  ['1000000', { env: { MAX_TOKENS: '1000000' } }],
  ['DEPOT-2', { env: { JIRA_PROJECT_KEY: 'DEPOT-2' } }],
  ['my-realm', { env: { KEYCLOAK_REALM: 'my-realm' } }],
  ['X-API-Key', { env: { API_KEY_HEADER: 'X-API-Key' } }],
  ['customer_id', { args: ['--key-column', 'customer_id'] }],
  ['readonly_user', { args: ['sql://readonly_user@localhost/a'] }],
  ['postgres:postgres', { env: { DB: 'sql://postgres:postgres@localhost/a' } }],
  ['postgres', { env: { PGPASSWORD: 'postgres' } }],
])('%s of %j is masked in a message, but a tool may hold it', (value, given) => {
  expect([masked(value, given), leakIn(value, given)]).toEqual(['[secret]', undefined]);
});

test.each([
  ['keys.json', { args: ['--key-file', 'keys.json'] }],
  ['--read-only', { args: ['--no-auth', '--read-only'] }],
  ['./build-2027-01-04/index.js', { args: ['./build-2027-01-04/index.js'] }],
  ['upward', { env: { PASSWORD: 'pw' } }],
])('a message keeps %s, given %j', (word, given) => {
  expect(masked(word, given)).toBe(word);
});
