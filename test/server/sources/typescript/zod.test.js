import { expect, test } from 'vitest';
import { onlyTool } from '../../../support/packages.js';

const STRING = { type: 'string' };
const NUMBER = { type: 'number' };

const toolWith = (schema, prelude = `import { z } from 'zod';`) =>
  onlyTool({ 'server.ts': `${prelude} server.registerTool('track', { inputSchema: ${schema} }, run);` });

test.each([
  [`z.string().min(1).max(9).regex(/^a/)`, { ...STRING, minLength: 1, maxLength: 9, pattern: '^a' }],
  [`z.string({ description: 'A.' })`, { ...STRING, description: 'A.' }],
  [`z.string().email()`, { ...STRING, format: 'email' }],
  [`z.url()`, { ...STRING, format: 'uri' }],
  [`z.iso.datetime()`, { ...STRING, format: 'date-time' }],
  [`z.string().meta({ description: 'A.' })`, { ...STRING, description: 'A.' }],
  [`z.string().trim().refine(check).transform(change)`, STRING],
  [`z.coerce.number().int().positive().lte(2 * 50)`, { type: 'integer', exclusiveMinimum: 0, maximum: 100 }],
  [`z.preprocess(parse, z.boolean())`, { type: 'boolean' }],
  [`z.literal('a')`, { ...STRING, const: 'a' }],
  [`z.enum(['a', 'b'])`, { ...STRING, enum: ['a', 'b'] }],
  [`z.enum(z.enum(['a']).options)`, { ...STRING, enum: ['a'] }],
  [`z.nativeEnum({ A: 1, B: 2 })`, { ...NUMBER, enum: [1, 2] }],
  [`z.array(z.string()).nonempty()`, { type: 'array', items: STRING, minItems: 1 }],
  [`z.string().array().max(3)`, { type: 'array', items: STRING, maxItems: 3 }],
  [`z.string().describe('A.').array()`, { type: 'array', items: { ...STRING, description: 'A.' } }],
  [`z.record(z.string(), z.number())`, { type: 'object', additionalProperties: NUMBER }],
  [`z.union([z.string(), z.number()])`, { anyOf: [STRING, NUMBER] }],
  [`z.string().or(z.number())`, { anyOf: [STRING, NUMBER] }],
  [`z.string().describe('A.').nullable()`, { anyOf: [STRING, { type: 'null' }], description: 'A.' }],
  [`z.strictObject({})`, { type: 'object', properties: {}, additionalProperties: false }],
  [`z.object({}).passthrough()`, { type: 'object', properties: {}, additionalProperties: true }],
])('reads %s', async (written, schema) => {
  const { input_schema, unknown } = await toolWith(`{ field: ${written} }`);
  expect([input_schema.properties.field, unknown]).toEqual([schema, []]);
});

const BASE = `z.object({ a: z.string(), b: z.string().optional() })`;

test.each([
  [BASE, 'ab', 'a'],
  [`${BASE}.shape`, 'ab', 'a'],
  [`{ ...${BASE}.shape, c: z.string().nullable() }`, 'abc', 'ac'],
  [`${BASE}.extend({ c: z.string().default('x') })`, 'abc', 'a'],
  [`${BASE}.merge(z.object({ c: z.optional(z.string()) }))`, 'abc', 'a'],
  [`${BASE}.pick({ b: true })`, 'b', ''],
  [`${BASE}.omit({ b: true })`, 'a', 'a'],
  [`${BASE}.partial()`, 'ab', ''],
  [`${BASE}.required()`, 'ab', 'ab'],
])('reads the object %s', async (written, keys, required) => {
  const { input_schema, unknown } = await toolWith(written);
  expect([Object.keys(input_schema.properties), input_schema.required ?? [], unknown]).toEqual([
    keys.split(''),
    required.split(''),
    [],
  ]);
});

test.each([
  [`z.enum(fromDependency)`, '/enum'],
  [`z.string().describe(compute())`, '/description'],
  [`z.string().newMethod()`, '/*'],
  [`fromDependency.describe('A.')`, '/*'],
])('leaves a part of %s unknown', async (written, pointer) => {
  const { unknown } = await toolWith(`{ field: ${written} }`);
  expect(unknown).toContain(`/input_schema/properties/field${pointer}`);
});

test.each([
  `import * as z from 'zod/v4';`,
  `import z from 'zod';`,
  `import { z } from 'zod/v3';`,
  `import { z } from 'kit';`,
])('knows zod from %s', async (prelude) => {
  expect((await toolWith(`{ a: z.string() }`, prelude)).input_schema.properties).toEqual({ a: STRING });
});

test('a default is required where the library writes the output type', async () => {
  const { input_schema } = await onlyTool({
    'server.ts': `import { z } from 'zod'; betaZodTool({ name: 'a', inputSchema: z.object({ a: z.number().default(1) }) });`,
  });
  expect(input_schema).toMatchObject({ required: ['a'], additionalProperties: false });
});

test.each([
  ['{}', ['a']],
  [`{ io: 'input' }`, undefined],
])('z.toJSONSchema with %s requires %j', async (options, required) => {
  const { input_schema } = await toolWith(`z.toJSONSchema(z.object({ a: z.number().default(1) }), ${options})`);
  expect(input_schema.required).toEqual(required);
});
