// The built command and each platform's real package, against a loopback server.
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { connect } from 'node:net';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { BM25, DEFERRED, tool } from '../../../server/src/rules/samples.ts';
import { httpError, MADE_UP_KEY, NEVER, startMessagesApi } from '../../support/messages-api.js';
import { project } from '../../support/project.js';
import { AWS_KEYS, CLOUD_KEY, placesAt, variablesFor } from '../../support/providers.js';

const TOOLS = [BM25, tool(DEFERRED)];
const HAIKU = 'claude-haiku-5-5';
const OLD_MODEL = 'us.anthropic.claude-haiku-4-5-20251001-v1:0';
const SEARCH = 'search tools.json --query parcel --live --format json';
const COUNT = 'budget tools.json --live --format json';
const VERSION = expect.stringMatching(/^20\d\d-\d\d-\d\d$/);
const BEARER = { authorization: `Bearer ${CLOUD_KEY}` };
const VERTEX_MODELS = '/projects/depot/locations/global/publishers/anthropic/models';

let server;
let folder;
beforeEach(async () => {
  server = await startMessagesApi();
  folder = project({ 'tools.json': { tools: TOOLS, searches: [{ query: 'parcel', expect: ['track_parcel'] }] } });
});
afterEach(() => server.close());

/** The Anthropic key is always there, to show that it goes nowhere else. */
function through(provider, command, variables = variablesFor(provider, server.url)) {
  const env = { ANTHROPIC_API_KEY: MADE_UP_KEY, ANTHROPIC_BASE_URL: `${server.url}/claude-api`, ...variables };
  return folder.run(`${command} --provider ${provider}`, { env });
}

const MESSAGES_API = { path: '/v1/messages', countPath: '/v1/messages/count_tokens', fields: { model: HAIKU } };

describe.each(
  Object.entries({
    aws: { ...MESSAGES_API, headers: { ...BEARER, 'anthropic-workspace-id': 'wrkspc_depot' } },
    bedrock: {
      path: `/model/global.anthropic.${HAIKU}/invoke`,
      headers: BEARER,
      fields: { anthropic_version: VERSION },
    },
    'bedrock-messages': { ...MESSAGES_API, headers: BEARER, fields: { model: `anthropic.${HAIKU}` } },
    vertex: {
      path: `${VERTEX_MODELS}/${HAIKU}:rawPredict`,
      countPath: `${VERTEX_MODELS}/count-tokens:rawPredict`,
      headers: BEARER,
      fields: { anthropic_version: VERSION },
    },
    'google-cloud': { ...MESSAGES_API, headers: BEARER },
    foundry: { ...MESSAGES_API, headers: { 'x-api-key': CLOUD_KEY } },
  }),
)('through %s', (provider, { path, countPath, headers, fields }) => {
  test('a search has the path, the headers and the body of the platform', async () => {
    expect((await through(provider, SEARCH)).json().tools).toEqual([{ name: 'track_parcel' }]);
    expect(server.requests).toMatchObject([{ url: path, headers }]);
    expect(server.requests[0].body).toEqual({
      ...fields,
      max_tokens: 4096,
      system: expect.stringContaining(BM25.name),
      tools: TOOLS,
      messages: [{ role: 'user', content: 'parcel' }],
    });
    expect(JSON.stringify(server.requests)).not.toContain(MADE_UP_KEY);
  });

  if (countPath)
    test('so has a count', async () => {
      expect((await through(provider, COUNT)).json().tokens.all).toBe(100);
      const body = { model: HAIKU, ...fields, tools: [{ name: 'track_parcel' }] };
      expect(server.requests[0]).toMatchObject({ url: countPath, headers, body });
    });

  test('a refusal of the credentials names them, and does not quote them', async () => {
    server.script.push({ status: 403, body: { message: `Bad ${CLOUD_KEY}.` } });
    const { code, err } = await through(provider, SEARCH);
    expect([code, err]).toEqual([2, expect.stringMatching(/\(HTTP 403.*\): Bad \[key]\. .*[A-Z]+_[A-Z]+/)]);
  });
});

test.each([
  ['aws', 'aws-external-anthropic'],
  ['bedrock', 'bedrock'],
  ['bedrock-messages', 'bedrock-mantle'],
])('access keys sign a call through %s', async (provider, service) => {
  const { code } = await through(provider, SEARCH, { ...placesAt(server.url)[provider], ...AWS_KEYS });
  const { authorization, 'x-amz-security-token': token } = server.requests[0].headers;
  expect([code, token]).toEqual([0, AWS_KEYS.AWS_SESSION_TOKEN]);
  expect(authorization).toMatch(new RegExp(`^AWS4-HMAC-SHA256 Credential=AKIAMADEUP/\\d+/eu-west-1/${service}/`));
});

test.each([
  ['test tools.json --live', 'tools'],
  ['draft tools.json', 'output_config'],
])('"%s" goes through the provider too', async (command, field) => {
  expect((await through('bedrock-messages', command)).code).toBe(0);
  expect(server.requests[0]).toMatchObject({ body: { model: `anthropic.${HAIKU}`, [field]: {} }, headers: BEARER });
});

describe('an older model on InvokeModel', () => {
  test('gets the version and the beta that it needs, under the spelling that was given', async () => {
    await through('bedrock', `search tools.json --pattern parcel --live --model ${OLD_MODEL}`);
    expect(server.requests[0]).toMatchObject({
      url: `/model/${OLD_MODEL}/invoke`,
      body: { anthropic_version: 'bedrock-2023-05-31', anthropic_beta: ['tool-search-tool-2025-10-19'] },
    });
  });

  test('is counted', async () => {
    expect((await through('bedrock', `${COUNT} --model ${OLD_MODEL}`)).json().tokens.all).toBe(100);
    const [{ url, headers, body }] = server.requests;
    expect([url, headers]).toMatchObject([`/model/${OLD_MODEL}/count-tokens`, BEARER]);
    const counted = JSON.parse(atob(body.input.invokeModel.body));
    expect([counted.anthropic_version, counted.anthropic_beta]).toEqual(['bedrock-2023-05-31', undefined]);
  });
});

test.each([
  [`${SEARCH} --model ${OLD_MODEL}`, 'only regex search'],
  [`test tools.json --live --model ${OLD_MODEL}`, 'only regex search'],
  [COUNT, 'cannot count tokens'],
])('what InvokeModel lacks is refused before sending: %s', async (command, reason) => {
  const { code, err, out } = await through('bedrock', command);
  expect([code, out + err, server.requests]).toEqual([2, expect.stringContaining(reason), []]);
});

test.each([
  ['vertex', 'claude-haiku-4-5@20251001', 'claude-haiku-4-5@20251001'],
  ['foundry', 'claude-haiku-4-5@20251001', 'claude-haiku-4-5'],
  ['foundry', 'our-deployment', 'our-deployment'],
  ['anthropic', OLD_MODEL, 'claude-haiku-4-5'],
  ['bedrock-messages', 'claude-sonnet-5', 'anthropic.claude-sonnet-5'],
  ['bedrock-messages', 'anthropic.claude-sonnet-5', 'anthropic.claude-sonnet-5'],
])("a count through %s of a project's %s asks for %s", async (provider, model, sent) => {
  folder.write('toolwright.json', { model });
  await through(provider, COUNT);
  expect(server.requests[0].body.model).toBe(sent);
});

describe('the Claude API', () => {
  test('takes a token in place of the key, and a workspace', async () => {
    const variables = {
      ANTHROPIC_API_KEY: '',
      ANTHROPIC_AUTH_TOKEN: 'made-up-token',
      ANTHROPIC_WORKSPACE_ID: 'wrkspc_1',
    };
    await through('anthropic', SEARCH, variables);
    expect(server.requests[0].headers).toMatchObject({
      authorization: 'Bearer made-up-token',
      'anthropic-workspace-id': 'wrkspc_1',
    });
  });

  test('is told how to name a workspace that it asks for', async () => {
    server.script.push(httpError(400, 'invalid_request_error', 'anthropic-workspace-id is required.'));
    expect((await through('anthropic', SEARCH)).err).toContain(
      'required. Name the workspace in ANTHROPIC_WORKSPACE_ID',
    );
  });
});

describe('while a call waits', () => {
  test('each retry is told', async () => {
    server.script.push(httpError(529, 'overloaded_error', 'Busy.'));
    const { code, err } = await through('vertex', SEARCH);
    expect([code, err]).toEqual([0, 'The API is overloaded. Try 2 of 4 follows in 1 s.\n']);
  });

  test('Ctrl+C cancels a count', async () => {
    server.script.push(NEVER);
    const child = folder.start(COUNT.split(' '), { env: variablesFor('anthropic', server.url) });
    await vi.waitFor(() => expect(server.requests).toHaveLength(1), { timeout: 30_000 });
    child.kill('SIGINT');
    expect(await folder.finish(child)).toMatchObject({ code: 2, err: 'toolwright: Cancelled.\n' });
  });
});

describe('a proxy', () => {
  /** It leads only to the test's own server, whatever it is asked for. */
  async function startProxy() {
    const asked = [];
    const { port } = new URL(server.url);
    const proxy = createServer((incoming, response) => {
      asked.push(incoming.url);
      const { method, headers } = incoming;
      const relay = (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers));
      incoming.pipe(request(server.url + new URL(incoming.url).pathname, { method, headers }, relay));
    });
    proxy.on('connect', ({ url }, socket) => {
      asked.push(url);
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      socket.pipe(connect(port, '127.0.0.1')).pipe(socket);
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => proxy.close());
    return { server: proxy, asked, url: `http://127.0.0.1:${proxy.address().port}` };
  }

  test.each([
    ['is used', {}, 1],
    ['is passed by for a host in NO_PROXY', { NO_PROXY: '127.0.0.1' }, 0],
  ])('%s', async (_behaviour, variables, count) => {
    const proxy = await startProxy();
    const { code } = await through('anthropic', SEARCH, { HTTP_PROXY: proxy.url, ...variables });
    expect([code, proxy.asked.length, server.requests.length]).toEqual([0, count, 1]);
  });

  test('that wants a login says so', async () => {
    const proxy = await startProxy();
    proxy.server.removeAllListeners('connect').on('connect', (_, socket) => socket.end('HTTP/1.1 407 Login\r\n\r\n'));
    const variables = { HTTPS_PROXY: proxy.url, ANTHROPIC_BASE_URL: server.url.replace('http', 'https') };
    expect((await through('anthropic', SEARCH, variables)).err).toContain(': the proxy wants a login');
  });

  test('that is no address is refused without its password', async () => {
    const { code, err } = await through('anthropic', SEARCH, { HTTP_PROXY: 'http://me:hunter2@127.0.0.1:port' });
    expect([code, server.requests]).toEqual([2, []]);
    expect(err).toMatch(/^toolwright: HTTPS_PROXY or HTTP_PROXY holds no address[^@]*$/);
  });
});
