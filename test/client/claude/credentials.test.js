// Every connection here is given its own source of credentials, in place of the cloud's default chain.
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { Api } from '../../../client/src/claude/api.ts';
import { openConnection } from '../../../client/src/claude/providers/connect.ts';
import { searchLive } from '../../../client/src/claude/live-search.ts';
import { findModel } from '../../../server/src/api/models.ts';
import { BM25, DEFERRED, tool } from '../../../server/src/rules/samples.ts';
import { spellingOn } from '../../../server/src/shared/providers.ts';
import { startMessagesApi } from '../../support/messages-api.js';
import { placesAt, variablesFor } from '../../support/providers.js';

const FETCHED = 'made-up-fetched-token';
const PLAN = { tools: [BM25, tool(DEFERRED)], changes: [] };
const search = (api, signal = new AbortController().signal) =>
  searchLive(api, PLAN, { mode: 'bm25', text: 'parcel' }, signal);

let server;
let failing;
beforeEach(async () => {
  server = await startMessagesApi();
  failing = vi.fn(() => Promise.reject(new Error('Nothing was found.')));
});
afterEach(() => server.close());

const open = (provider, variables, aws = failing, google = failing) =>
  openConnection(provider, variables, { aws, google: { getRequestHeaders: google } });

describe.each([
  ['aws', 'ANTHROPIC_AWS_API_KEY'],
  ['bedrock', 'AWS_BEARER_TOKEN_BEDROCK'],
  ['bedrock-messages', 'aws sso login'],
  ['vertex', 'gcloud auth application-default login'],
  ['google-cloud', 'GOOGLE_APPLICATION_CREDENTIALS'],
])('%s', (provider, advice) => {
  const connect = async (...sources) => {
    const variables = { ...placesAt(server.url)[provider], AWS_REGION: 'eu-west-1' };
    return new Api(await open(provider, variables, ...sources), { model: 'claude-haiku-5-5', backoffMs: 1 });
  };

  test('looks for credentials only with the first call, and says once that there are none', async () => {
    const api = await connect();
    expect(failing).not.toHaveBeenCalled();
    for (const { cause, message } of [await search(api), await search(api)]) {
      expect([cause, message]).toEqual(['credentials', expect.stringContaining(advice)]);
      expect(message).toMatch(/^Found no working credentials .* \(Nothing was found\)$/);
    }
    expect([failing.mock.calls.length, server.requests]).toEqual([1, []]);
  });

  test('sends a fetched token, and keeps it out of messages', async () => {
    const api = await connect(
      async () => ({ accessKeyId: 'AKIAMADEUP', secretAccessKey: 'made-up-secret', sessionToken: FETCHED }),
      async () => new Headers({ authorization: `Bearer ${FETCHED}` }),
    );
    server.script.push({ status: 400, body: { message: `Not ${FETCHED}` } });
    expect((await search(api)).message).toMatch(/: Not \[key]$/);
    expect(JSON.stringify(server.requests[0].headers)).toContain(FETCHED);
  });
});

test('credentials that never come are given up, or cancelled', async () => {
  const connection = await open('vertex', placesAt(server.url).vertex, failing, () => new Promise(() => {}));
  expect((await search(new Api(connection, { model: 'm', timeoutMs: 10 }))).message).toContain(
    'did not answer in time',
  );
  const api = new Api(connection, { model: 'm' });
  expect(await search(api, AbortSignal.timeout(10))).toEqual({ status: 'cancelled' });
});

test.each([
  ['anthropic', { ANTHROPIC_API_KEY: ' ' }, 'ANTHROPIC_API_KEY or ANTHROPIC_AUTH_TOKEN'],
  ['anthropic', { ANTHROPIC_BASE_URL: '127.0.0.1:1' }, 'ANTHROPIC_BASE_URL'],
  ['anthropic', { ANTHROPIC_BASE_URL: 'http://me:secret@127.0.0.1:1' }, 'no user or password'],
  ['aws', { ANTHROPIC_AWS_WORKSPACE_ID: '' }, 'ANTHROPIC_AWS_WORKSPACE_ID'],
  ['bedrock', { AWS_REGION: 'eu west' }, 'AWS_REGION'],
  ['bedrock-messages', { AWS_BEARER_TOKEN_BEDROCK: '' }, 'AWS_REGION'],
  ['vertex', { CLOUD_ML_REGION: '' }, 'CLOUD_ML_REGION'],
  ['vertex', { ANTHROPIC_VERTEX_PROJECT_ID: '' }, 'ANTHROPIC_VERTEX_PROJECT_ID'],
  ['google-cloud', { ANTHROPIC_GOOGLE_CLOUD_BASE_URL: '' }, 'ANTHROPIC_GOOGLE_CLOUD_PROJECT'],
  ['google-cloud', { ANTHROPIC_GOOGLE_CLOUD_BASE_URL: '', GOOGLE_CLOUD_PROJECT: 'depot' }, '_WORKSPACE_ID'],
  ['foundry', { ANTHROPIC_FOUNDRY_API_KEY: '' }, 'ANTHROPIC_FOUNDRY_API_KEY'],
  ['foundry', { ANTHROPIC_FOUNDRY_BASE_URL: '' }, 'ANTHROPIC_FOUNDRY_RESOURCE'],
])('no client is made for %s with %j', async (provider, change, variable) => {
  const { refused } = await open(provider, { ...variablesFor(provider, server.url), ...change });
  expect(refused).toContain(variable);
});

test('the address names the project', async () => {
  const { address } = await open('vertex', variablesFor('vertex', `${server.url}/v1/`));
  expect(address).toBe(`${server.url}/v1/projects/depot/locations/global`);
});

test('an Anthropic key among the custom headers goes to no other provider', async () => {
  const environment = {
    ANTHROPIC_CUSTOM_HEADERS: 'x-api-key: sk-ant-made-up',
    ANTHROPIC_FOUNDRY_API_KEY: 'made-up',
    ANTHROPIC_FOUNDRY_BASE_URL: 'http://127.0.0.1:9',
  };
  expect(await openConnection('foundry', environment)).toEqual({
    refused: expect.stringContaining('holds your Anthropic key'),
  });
});

describe('with a key for Foundry', () => {
  const connect = (more) => open('foundry', { ...variablesFor('foundry', server.url), ...more });
  const failureOf = async (more) => (await search(new Api(await connect(more), { model: 'claude-haiku-5-5' }))).message;

  test('a redirect is not followed', async () => {
    server.script.push({ status: 307, headers: { location: `${server.url}/elsewhere` }, body: {} });
    expect([await failureOf(), server.requests.length]).toEqual([expect.stringContaining('does not follow'), 1]);
  });

  test("a gateway's key among the custom headers is kept out of messages", async () => {
    server.script.push({ status: 400, body: { message: 'Not made-up-gate, team depot' } });
    const headers = 'X-Team: depot\nX-Gateway-Key: made-up-gate';
    expect(await failureOf({ ANTHROPIC_CUSTOM_HEADERS: headers })).toContain('Not [key], team depot');
  });

  test('a key with a line break is refused before anything is sent', async () => {
    expect((await connect({ ANTHROPIC_FOUNDRY_API_KEY: 'made\nup' })).refused).toContain('no line break');
  });
});

test.each([
  ['bedrock', 'claude-haiku-4-5-20251001', 'global.anthropic.claude-haiku-4-5-20251001-v1:0'],
  ['bedrock', 'claude-opus-4-6', 'global.anthropic.claude-opus-4-6-v1'],
  ['bedrock', 'eu.anthropic.claude-sonnet-4-6', 'eu.anthropic.claude-sonnet-4-6'],
  ['bedrock-messages', 'us.anthropic.claude-sonnet-5', 'anthropic.claude-sonnet-5'],
  ['vertex', 'claude-haiku-4-5-20251001', 'claude-haiku-4-5@20251001'],
  ['vertex', 'claude-sonnet-5', 'claude-sonnet-5'],
  ['anthropic', 'claude-haiku-4-5@20251001', 'claude-haiku-4-5'],
])("a count on %s spells a catalog's %s as %s", (provider, written, sent) => {
  expect(spellingOn(provider, written, findModel(written).id)).toBe(sent);
});
