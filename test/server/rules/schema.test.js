import { strictTool, toolWith } from '../../../server/src/rules/samples.ts';
import { CODE, P, RUNNER, testAccepted, testErrors, testWarnings, toolSpec } from '../../support/rule-cases.js';

testErrors([
  [
    'a boolean bound on a strict tool, once',
    [strictTool({ a: { type: 'number', exclusiveMinimum: true } })],
    `invalid-schema at ${P}/a/exclusiveMinimum`,
  ],
  [
    'a loop through two definitions',
    [
      strictTool(
        { a: { $ref: '#/$defs/x' } },
        { $defs: { x: { $ref: '#/$defs/y' }, y: { type: 'array', items: { $ref: '#/$defs/x' } } } },
      ),
    ],
    'recursive-schema at /0/input_schema/$defs/y/items/$ref',
  ],
  [
    'a missing required argument in an example',
    [toolWith({ a: {} }, { required: ['a'] }, { input_examples: [{}] })],
    'invalid-example at /0/input_examples/0',
  ],
  [
    'a Bedrock schema without its "json" level',
    [toolSpec({ inputSchema: { type: 'dict' } })],
    'schema-root-type at /0/toolSpec/inputSchema/type',
  ],
  [
    'an example against a pattern with a needless escape',
    [toolWith({ a: { pattern: '^\\d\\-\\d$' } }, {}, { input_examples: [{ a: '1-2' }, { a: '1+2' }] })],
    'invalid-example at /0/input_examples/1/a',
  ],
  [
    'an example against an ASCII pattern',
    [toolWith({ a: { pattern: '^\\w+$' } }, {}, { input_examples: [{ a: 'a b' }] })],
    'invalid-example at /0/input_examples/0/a',
  ],
  [
    'an accented example of the wrong type',
    [toolWith({ a: { type: 'integer' } }, {}, { input_examples: [{ a: 'José' }] })],
    'invalid-example at /0/input_examples/0/a',
  ],
  [
    'an argument name of 65 characters',
    [toolWith({ ['x'.repeat(65)]: {} })],
    `invalid-property-key at ${P}/${'x'.repeat(65)}`,
  ],
  [
    'a recursive tool that code may call',
    [toolWith({ a: { $ref: '#' } }, {}, { allowed_callers: [CODE] }), RUNNER],
    `recursive-schema at ${P}/a/$ref`,
  ],
  [
    '"oneOf" at the root of a strict tool, once',
    [strictTool({}, { oneOf: [{}] })],
    'schema-root-combinator at /0/input_schema/oneOf',
  ],
  ['"allOf" at the root', [toolWith({}, { allOf: [{}] })], 'schema-root-combinator at /0/input_schema/allOf'],
]);

testWarnings([
  [
    'a letter that only some dialects match',
    [toolWith({ a: { pattern: '^\\w+$' } }, {}, { input_examples: [{ a: 'José' }] })],
    'invalid-example at /0/input_examples/0/a',
  ],
  [
    'a runaway pattern in a schema',
    [toolWith({ a: { pattern: '^(a+)+$' } }, {}, { input_examples: [{ a: `${'a'.repeat(60)}!` }] })],
    'invalid-example at /0/input_examples',
  ],
  [
    'a nested object that requires what it lacks',
    [toolWith({ a: { properties: {}, required: ['b'] } })],
    `unknown-required at ${P}/a/required/0`,
  ],
  [
    'a reference to another document',
    [toolWith({ a: { $ref: 'https://a.example/s' } })],
    `dangling-ref at ${P}/a/$ref`,
  ],
]);

testAccepted([
  [
    'keywords as names and as data',
    [
      toolWith(
        { type: { type: 'string' }, required: { default: { type: 'int' } }, constructor: { type: 'string' } },
        { 'x-any': { type: 1 } },
        { input_examples: [{}] },
      ),
    ],
  ],
  ['a long schema pattern', [toolWith({ a: { pattern: 'x'.repeat(300) } })]],
  ['a format that an example breaks', [toolWith({ a: { format: 'email' } }, {}, { input_examples: [{ a: 'no' }] })]],
  [
    'an example that parsing rounds up to its bound',
    JSON.stringify([toolWith({ a: { exclusiveMaximum: 2 ** 63 } }, {}, { input_examples: [{ a: 1 }] })]).replace(
      '"a":1',
      '"a":9223372036854775807',
    ),
  ],
  ['an argument name of 64 characters', [toolWith({ ['x'.repeat(64)]: {} })]],
  ['any name for a nested property', [toolWith({ a: { properties: { 'ids[]': {} } } })]],
  ['a required name that a pattern declares', [toolWith({}, { required: ['a'], patternProperties: { '^a': {} } })]],
  [
    'a reference below a nested "$id"',
    [toolWith({ a: { $id: 'urn:a', items: { $ref: '#/$defs/x' }, $defs: { x: {} } } })],
  ],
]);
