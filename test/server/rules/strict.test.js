import { expect, test } from 'vitest';
import { DEFERRED, manyTools, request, strictTool, tool, toolWith } from '../../../server/src/rules/samples.ts';
import { openCode } from '../../support/code.js';
import { findings, open } from '../../support/documents.js';
import { fixAll } from '../../support/features.js';
import { P, REGEX, testAccepted, testErrors, testWarnings } from '../../support/rule-cases.js';

const closed = (properties, required) => ({ type: 'object', properties, required, additionalProperties: false });
const numbered = (count, schema) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`p${index}`, schema]));
const withArgument = (a) => [strictTool({ a })];
const keywordAt = (place) => `strict-unsupported-keyword at ${P}/a/${place}`;
const PATTERN = `strict-unsupported-pattern at ${P}/a/pattern`;
const TEXT = { type: 'string' };
const twice = (first) => [first, { ...first, name: 'scan' }];
const answering = (schema) => request([tool()], { output_config: { format: { type: 'json_schema', schema } } });
const OUTPUT = '/output_config/format/schema';
const EITHER = [{ type: 'string' }, { type: 'null' }];

testErrors([
  ['an empty schema for an argument', withArgument({}), `strict-empty-schema at ${P}/a`],
  [
    '"true" for the items of a list',
    withArgument({ type: 'array', items: true }),
    `strict-empty-schema at ${P}/a/items`,
  ],
  ['an empty branch', withArgument({ anyOf: [TEXT, {}] }), `strict-empty-schema at ${P}/a/anyOf/1`],
  [
    'any further property, once',
    withArgument({ type: 'object', additionalProperties: {} }),
    `strict-open-object at ${P}/a/additionalProperties`,
  ],
  ['an empty output format', answering({}), `strict-empty-schema at ${OUTPUT}`],
  ['an open output format', answering({ type: 'object' }), `strict-open-object at ${OUTPUT}`],
  [
    '"oneOf" at the root of an output format',
    answering({ oneOf: EITHER }),
    `strict-unsupported-keyword at ${OUTPUT}/oneOf`,
  ],
  [
    '"oneOf" at the root of a tool, once',
    [strictTool({}, { oneOf: EITHER })],
    'schema-root-combinator at /0/input_schema/oneOf',
  ],
  [
    'a lookahead in an output format',
    answering({ ...TEXT, pattern: '(?=a)' }),
    `strict-unsupported-pattern at ${OUTPUT}/pattern`,
  ],
  [
    'a recursive output format',
    answering(closed({ a: { $ref: '#' } })),
    `recursive-schema at ${OUTPUT}/properties/a/$ref`,
  ],
  [
    'a bound in the output format of a request in a batch',
    { requests: [{ custom_id: 'a', params: answering({ type: 'integer', minimum: 1 }) }] },
    `strict-unsupported-keyword at /requests/0/params${OUTPUT}/minimum`,
  ],
  [
    'an open object in a list',
    [strictTool({ a: { type: 'array', items: { type: 'object' } } })],
    `strict-open-object at ${P}/a/items`,
  ],
  [
    'an external reference',
    [strictTool({ a: { $ref: 'https://a.example/s' } })],
    `strict-unsupported-keyword at ${P}/a/$ref`,
  ],
  ['a word boundary', [strictTool({ a: { pattern: '\\bx' } })], `strict-unsupported-pattern at ${P}/a/pattern`],
  [
    'optional properties that the output format tips over',
    request([strictTool(numbered(20, TEXT))], { output_config: { format: { schema: closed(numbered(5, TEXT)) } } }),
    'strict-budget at /output_config/format',
  ],
  ['"oneOf" on an argument', withArgument({ oneOf: EITHER }), keywordAt('oneOf')],
  ['unique items', withArgument({ uniqueItems: true }), keywordAt('uniqueItems')],
  ['a "minItems" of 2', withArgument({ minItems: 2 }), keywordAt('minItems')],
  [
    'a reference inside "allOf"',
    [strictTool({ a: { allOf: [{ $ref: '#/$defs/x' }] } }, { $defs: { x: TEXT } })],
    keywordAt('allOf/0/$ref'),
  ],
  ['an object in "enum"', withArgument({ enum: [{}] }), keywordAt('enum')],
  ['a pattern that no dialect takes', withArgument({ pattern: '[a-z' }), PATTERN],
  ['a backreference', withArgument({ pattern: '(a)\\1' }), PATTERN],
  ['a lookbehind', withArgument({ pattern: '(?<=a)b' }), PATTERN],
  ['17 arguments with "anyOf"', [strictTool(numbered(17, { anyOf: EITHER }))], 'strict-budget at /0/strict'],
  [
    '17 lists of types over two tools',
    [
      strictTool(numbered(9, { type: ['string', 'null'] })),
      { ...strictTool(numbered(8, { type: ['string', 'null'] })), name: 'scan' },
    ],
    'strict-budget at /1/strict',
  ],
  ['25 optional arguments', [strictTool(numbered(25, TEXT))], 'strict-budget at /0/strict'],
]);

testWarnings([
  ['16 unions in one tool', [strictTool(numbered(16, { anyOf: EITHER }))], 'strict-too-complex at /0/input_schema'],
  [
    '24 optional properties in the output format',
    answering(closed(numbered(24, TEXT))),
    `strict-too-complex at ${OUTPUT}`,
  ],
  [
    'an empty definition',
    [strictTool({ a: { $ref: '#/$defs/x' } }, { $defs: { x: {} } })],
    'strict-empty-schema at /0/input_schema/$defs/x',
  ],
  [
    'a string length on a strict tool',
    [strictTool({ a: { type: 'string', minLength: 1 } })],
    `strict-unsupported-keyword at ${P}/a/minLength`,
  ],
  [
    'a strict limit that only deferred tools break',
    [REGEX, ...manyTools(21, { strict: true, input_schema: closed(), ...DEFERRED })],
    'strict-budget at /21/strict',
  ],
  ['a refused keyword that is switched off', withArgument({ uniqueItems: false }), keywordAt('uniqueItems')],
  ['a format outside the supported ones', withArgument({ format: 'regex' }), keywordAt('format')],
  ['"enum" beside a list of types', withArgument({ type: ['string', 'null'], enum: ['air', null] }), keywordAt('enum')],
  ['a repeat of up to 256', withArgument({ pattern: 'a{1,256}' }), PATTERN],
]);

testAccepted([
  ['escaped syntax in a strict pattern', [strictTool({ a: { pattern: '^[\\b(?=]\\\\b\\(?=' } })]],
  [
    'a definition used twice',
    [strictTool({ a: { $ref: '#/$defs/x' }, b: { $ref: '#/$defs/x' } }, { $defs: { x: { type: 'string' } } })],
  ],
  [
    '"oneOf" and a broken pattern on a tool that is not strict',
    [toolWith({ a: { oneOf: EITHER }, b: { pattern: '[a-z' } })],
  ],
  ['16 arguments with "anyOf" over two tools', twice(strictTool(numbered(8, { anyOf: EITHER })))],
  [
    '24 optional arguments over two tools, beside required ones',
    twice(strictTool(numbered(13, TEXT), { required: ['p0'] })),
  ],
  ['any value on a tool that is not strict', [toolWith({ a: {}, b: true })]],
  ['a closed output format', answering(closed({ a: TEXT }))],
  ['a "minItems" of 1', withArgument({ minItems: 1 })],
  ['a supported format', withArgument({ format: 'uuid' })],
  ['a repeat of up to 255', withArgument({ pattern: 'a{1,255}' })],
  ['a pattern that only Python takes', withArgument({ pattern: 'a++' })],
  ['a pattern that only JavaScript takes', withArgument({ pattern: '[^]' })],
]);

test('fixes land in the output format', () => {
  const { result } = fixAll(
    open(answering({ type: 'object', properties: { a: { type: 'integer', minimum: 1 } } })),
    'all',
  );
  expect(result.catalog.request.output_config.format.schema).toEqual(
    closed({ a: { type: 'integer', description: '(minimum: 1)' } }),
  );
});

test('an output format in code is checked as far as it is written out', async () => {
  const document = await openCode({
    'ask.ts': `import { more, other } from 'elsewhere';
      const schema = { type: 'object', ...more, properties: { a: other, n: { type: 'integer', minimum: 1 } } };
      client.messages.create({
        model: 'claude-opus-5',
        tools: [${JSON.stringify(tool())}],
        output_config: { format: { type: 'json_schema', schema } },
      });`,
  });
  expect(findings(document).filter(({ severity }) => severity === 'error')).toMatchObject([
    { rule: 'strict-unsupported-keyword', pointer: expect.stringContaining(`${OUTPUT}/properties/n/minimum`) },
  ]);
});
