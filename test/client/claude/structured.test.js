// The real SDK, against a loopback server.
import { afterEach, beforeEach, expect, test } from 'vitest';
import { askForJson } from '../../../client/src/claude/structured.ts';
import { httpError, MADE_UP_KEY, message, NEVER, startMessagesApi, structured } from '../../support/messages-api.js';
import { apiAt } from '../../support/providers.js';

const schema = {
  type: 'object',
  properties: { sentence: { type: 'string' } },
  required: ['sentence'],
  additionalProperties: false,
};
const QUESTION = { system: 'Word it.', prompt: 'parcel', schema, maxTokens: 500 };
const value = { sentence: 'Tracks a parcel.' };
const usage = { inputTokens: 1200, outputTokens: 60 };

let server;
let api;
beforeEach(async () => {
  server = await startMessagesApi();
  api = await apiAt(server);
});
afterEach(() => server.close());

function ask(reply, signal = new AbortController().signal) {
  server.script.push(reply);
  return askForJson(api, QUESTION, signal);
}

test('finds the JSON after the thinking, and sends the same request each time', async () => {
  const body = {
    model: 'claude-haiku-5-5',
    max_tokens: 500,
    system: 'Word it.',
    messages: [{ role: 'user', content: 'parcel' }],
    output_config: { format: { type: 'json_schema', schema: structuredClone(schema) } },
  };
  expect(await ask(structured(value))).toEqual({ status: 'ok', value, usage });
  await ask(structured(value));
  expect(server.requests.map((request) => request.body)).toEqual([body, body]);
});

test('waits longer than the API may take to compile a schema', async () => {
  await ask(structured(value));
  expect(Number(server.requests[0].headers['x-stainless-timeout'])).toBeGreaterThan(180);
});

test.each([
  ['malformed', 'prose', structured('Here it is: {"sentence": "a"}')],
  ['malformed', 'another shape', structured({ sentence: 5 })],
  ['malformed', 'null', structured(null)],
  ['malformed', 'no text', message([])],
  ['malformed', 'a schema that was not enforced', structured(value, 'schema_enforcement_failed')],
  ['refused', 'a refusal, even one that parses', structured(value, 'refusal')],
  ['cut-off', 'the token limit', structured('{"sentence": "Tra', 'max_tokens')],
  ['cut-off', 'the context window', structured(value, 'model_context_window_exceeded')],
])('is %s for %s, and says what was billed', async (status, _, reply) => {
  expect(await ask(reply)).toEqual({ status, message: expect.stringMatching(/^Claude/), usage });
});

test('words a failure without the key', async () => {
  expect(await ask(httpError(401, 'authentication_error', `bad ${MADE_UP_KEY}`))).toMatchObject({
    status: 'failed',
    cause: 'key',
    message: expect.stringMatching(/bad \[key\]$/),
  });
});

test('fails on an address that answers with something else', async () => {
  expect(await ask({ body: { hello: true } })).toMatchObject({
    status: 'failed',
    message: expect.stringContaining('Check the address'),
  });
});

test('can be cancelled while it waits', async () => {
  const controller = new AbortController();
  const hang = () => {
    controller.abort();
    return NEVER;
  };
  expect(await ask(hang, controller.signal)).toEqual({ status: 'cancelled' });
});
