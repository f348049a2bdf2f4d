import { describe, expect, test } from 'vitest';
import { DEFERRED, manyTools, otherTool, request, tool, toolWith } from '../../../server/src/rules/samples.ts';
import { openCode } from '../../support/code.js';
import { open } from '../../support/documents.js';
import { locateApiError } from '../../support/features.js';

/** The text that is selected, the rule that explains it, and what is said. */
function cause(content, message, options) {
  const document = content.workspace ? content : open(content, options);
  const { span, finding, ...found } = locateApiError(
    Object.assign(document.home, { workspace: document.workspace }),
    message,
  );
  return {
    at: span && document.buffer.slice(span.start, span.end),
    rule: finding?.rule.id,
    says: found.refused ?? found.message,
  };
}
const saying = (text) => expect.stringContaining(text);

const TWO_FAULTS = request([otherTool(), toolWith({ a: { type: 'int' }, 'b[]': {} })]);
const INVALID = 'tools.1.custom.input_schema: JSON schema is invalid. It must match JSON Schema draft 2020-12';
const strict = (properties, name = 'track_parcel') =>
  toolWith(properties, { additionalProperties: false, required: Object.keys(properties) }, { name, strict: true });

test.each([
  [INVALID, '"int"'],
  ['tools.1.custom.input_schema: JSON schema is invalid', '"int"'],
  ['tools[1].custom.input_schema.properties: Property keys should match pattern', '"b[]"'],
  ['Property keys should match pattern', '"b[]"'],
])('goes to the fault that "%s" is about', (message, at) => {
  expect(cause(TWO_FAULTS, message)).toMatchObject({ at, says: expect.not.stringContaining('does not know') });
});

test('goes to a fault at the named place even in unknown words, and says that they are unknown', () => {
  expect(cause(TWO_FAULTS, 'tools.1.custom.input_schema: odd')).toMatchObject({
    rule: expect.any(String),
    says: saying('does not know its wording'),
  });
});

describe('a whole error body', () => {
  const message = "Tool 'x' cannot have both defer_loading=true and cache_control set.";
  const body = { type: 'error', error: { type: 'invalid_request_error', message }, request_id: 'req_1' };
  const cached = (name) => tool({ name, ...DEFERRED, cache_control: { type: 'ephemeral' } });
  const tools = request([tool(), ...['message', 'type', 'error', 'x'].map(cached)]);
  const ofX = locateApiError(open(tools), message).span;

  test.each([
    ['JSON', `400 ${JSON.stringify(body)}`],
    ['JSON on several lines', JSON.stringify(body, undefined, 2)],
    ['JSON inside JSON', JSON.stringify([{ error: `Error: 400 ${JSON.stringify(body)}\n at run (cli.js:1:2)` }])],
    ['JSON with escapes', JSON.stringify(body).replaceAll("'", String.raw`\u0027`)],
    [
      'Python',
      `Error code: 400 - {'type': 'error', 'error': {'type': 'invalid_request_error', 'message': "${message}"}}`,
    ],
    ['Node', `{ type: 'error', error: { type: 'invalid_request_error', message: "${message}" } }`],
    ['a stack trace', `400 ${JSON.stringify(body)}\n at messages.create (messages.js:10:3)`],
    ['a traceback', `File "a.py"\n model.invoke(messages)\nBadRequestError: ${JSON.stringify(body)}`],
    ['JSON that is cut off', JSON.stringify(body).slice(0, -30)],
  ])('is read without its envelope, in %s', (_form, pasted) => {
    const { span, finding } = locateApiError(open(tools), pasted);
    expect([finding.entry.name, span]).toEqual(['x', ofX]);
  });
});

describe('Converse', () => {
  const spec = (name, json = { type: 'object' }) => ({
    toolSpec: { name, description: 'Weigh a crate.', inputSchema: { json } },
  });
  const body = {
    modelId: 'us.anthropic.claude-sonnet-5',
    messages: [{ role: 'user', content: [{ text: 'Go.' }] }],
    toolConfig: {
      tools: [spec('a'), spec('b.b'), spec('c.c'), { cachePoint: { type: 'default' } }, spec('d', { type: 'array' })],
    },
  };

  test.each([
    [
      "Value 'b.b' at 'toolConfig.tools.2.member.toolSpec.name' failed to satisfy constraint; Value 'c.c' at 'toolConfig.tools.3.member.toolSpec.name'",
      '"b.b"',
    ],
    ['The value at toolConfig.tools.2.toolSpec.name is wrong', '"c.c"'],
    ['The value at toolConfig.tools.4.toolSpec.inputSchema.json.type must be one of the following: object.', '"array"'],
    ["The model returned the following errors: tools.3.custom.input_schema.type: Input should be 'object'", '"array"'],
  ])('%s', (message, at) => {
    expect(cause(body, message)).toMatchObject({ at, rule: expect.any(String) });
  });
});

test('tells two faults of one rule apart by the keyword that is quoted', () => {
  const tools = [
    strict({ a: { type: 'integer', minimum: 1 }, b: { type: 'array', items: { type: 'string' }, maxItems: 3 } }),
  ];
  expect(cause(tools, "tools.0.custom: For 'array' type, property 'maxItems' is not supported").at).toBe('"maxItems"');
  expect(cause(tools, "tools.0.custom: For 'integer' type, properties minimum are not supported").at).toBe('"minimum"');
});

test('tells the limits of strict mode apart', () => {
  const optional = Object.fromEntries(Array.from({ length: 25 }, (_, index) => [`p${index}`, { type: 'string' }]));
  const tools = [
    toolWith(optional, { additionalProperties: false }, { strict: true }),
    ...manyTools(20).map(({ name }) => strict({}, name)),
  ];
  expect(
    cause(tools, 'Too many strict tools (21). The maximum number of strict tools supported is 20.').says,
  ).toContain('21 ');
  expect(cause(tools, 'Schemas contains too many optional parameters (25)').says).toContain('optional');
});

test('goes to the request of a batch that the error names', () => {
  const requests = ['a.a', 'b.b'].map((name) => ({ custom_id: name[0], params: request([tool({ name })]) }));
  expect(cause({ requests }, 'requests.1.params.tools.0.custom.name: String should match pattern').at).toBe('"b.b"');
});

test.each([
  ['a rule that is off', { rules: { 'invalid-schema': 'off' } }, 'turns the rule invalid-schema off'],
  [
    'a tool that is ignored',
    { ignore: { 'invalid-schema': ['track_*'] } },
    'ignores the rule invalid-schema for this tool',
  ],
  ['a file that is excluded', { exclude: ['tools.json'] }, 'excludes this file'],
])('finds the fault behind %s, and says that it is silenced', (_kind, settings, why) => {
  expect(cause(TWO_FAULTS, INVALID, { settings })).toMatchObject({
    at: '"int"',
    says: saying(`It is silenced, because toolwright.json ${why}.`),
  });
});

describe('without a finding that explains it', () => {
  const image = { type: 'image', source: { type: 'base64', media_type: 'image/bmp', data: '' } };
  const sound = {
    ...request([otherTool(), tool()]),
    system: [{ type: 'text', text: '' }],
    messages: [{ role: 'user', content: [{ type: 'text', text: 'Go.' }, image] }],
  };

  test.each([
    ["messages.0.content.1.image.source.base64.media_type: Input should be 'image/png'", '"image/bmp"'],
    ['system.0.text: text content blocks must be non-empty', '""'],
    ['tools.1.custom.description: not to our taste', '"Track a parcel'],
    ["Tool 'print_label' is not to our taste", '"print_label"'],
  ])('goes to the place in "%s", and says that it has no rule', (message, at) => {
    expect(cause(sound, message)).toEqual({
      at: saying(at),
      rule: undefined,
      says: saying('has no rule for this error'),
    });
  });

  test.each([
    ['Your credit balance is too low to access the API.', 'about the account'],
    ['prompt is too long: 200001 tokens > 200000 maximum', 'has no rule for this error'],
    [INVALID, 'reads like the rule invalid-schema, which finds nothing here'],
    ['tools.7.custom.name: nope', 'only 2 entries'],
    ['messages.9.content.0: nope', 'which this request does not have'],
  ])('answers "%s"', (message, says) => {
    expect(cause(sound, message)).toMatchObject({ rule: undefined, says: saying(says) });
  });

  test('blames no fault in another tool, but points to it', () => {
    expect(cause(TWO_FAULTS, INVALID.replace('tools.1', 'tools.0'))).toMatchObject({
      rule: undefined,
      says: saying('such a fault in "track_parcel" instead'),
    });
  });

  test('blames no tool for an error of the same wording elsewhere', () => {
    const body = request([tool({ title: 'Track' })]);
    expect(cause(body, 'metadata.title_id: Extra inputs are not permitted')).toMatchObject({
      rule: undefined,
      says: saying('has no rule'),
    });
  });

  test("does not blame the project's own budget", () => {
    const settings = { maxUpfrontTokens: 1 };
    expect(cause([tool()], 'tools.0.custom: nope', { settings }).rule).toBeUndefined();
  });

  test.each([
    ['another key of the tool', 'tools.0.custom.input_examples: Extra inputs are not permitted'],
    ['any fault in the messages', 'messages: text content blocks must be non-empty'],
  ])('does not blame %s', (_kind, message) => {
    const messages = [{ role: 'user', content: [{ type: 'tool_result', tool_use_id: 'toolu_1' }] }];
    expect(cause({ ...request([tool({ foo: 1 })]), messages }, message).rule).toBeUndefined();
  });

  test('asks for the request, if the error is in its messages and only tools are open', () => {
    expect(cause([tool()], 'messages.1: nope').says).toContain('Open the request that was sent');
  });

  test('says that a half-typed file is not checked in full', () => {
    expect(cause(`[${JSON.stringify(tool())}, {"name": }]`, 'tools.0.custom: nope').says).toContain(
      'Not all of this could be checked',
    );
  });

  test('says that a computed schema is not checked', async () => {
    const document = await openCode({
      'tools.ts': `export const tools = [{ name: 'a', description: 'A.', input_schema: make() }];`,
    });
    expect(cause(document, INVALID.replace('tools.1', 'tools.0')).says).toContain('Part of that tool is computed');
  });
});

test('takes a fault in another place than the named one by its wording, and says so', () => {
  const breakpoint = (ttl) => ({ type: 'text', text: 'Go.', cache_control: { type: 'ephemeral', ttl } });
  const body = {
    ...request([tool()]),
    messages: [
      { role: 'user', content: [breakpoint('5m')] },
      { role: 'user', content: [breakpoint('1h')] },
    ],
  };
  expect(
    cause(
      body,
      "messages.0.content.1.cache_control.ttl: a ttl='1h' cache_control block must not come after a ttl='5m' cache_control block",
    ),
  ).toMatchObject({ rule: 'breakpoint-order', says: saying('names another place') });
});
