import { expect, test } from 'vitest';
import { z } from 'zod';
import { z as z3 } from 'zod/v3';
import { tool, toolWith } from '../../../server/src/rules/samples.ts';
import { findings, open } from '../../support/documents.js';
import { fixAll } from '../../support/features.js';
import { testMessages, testSilent } from '../../support/rule-cases.js';

const RULE = 'unconverted-schema';
const withSchema = (schema) => [tool({ input_schema: schema })];
const ofRoot = (library) => `The schema of "track_parcel" holds the internals of ${library}`;

testMessages(RULE, [
  ...Object.entries({ 'Zod 3': z3, 'Zod 4': z }).flatMap(([library, zod]) => [
    [ofRoot(library), withSchema(zod.object({ id: zod.string() }))],
    [ofRoot(library), withSchema({ id: zod.string() })],
    [ofRoot(library), [toolWith(zod.object({ id: zod.string() }))]],
    [`"id" of "track_parcel" holds the internals of ${library}`, [toolWith({ id: zod.string(), to: zod.string() })]],
  ]),
  ['Zod 4', [toolWith({ id: { '~standard': { vendor: 'zod' }, def: { type: 'string' } } })]],
  ['Valibot', withSchema({ kind: 'schema', type: 'object', expects: 'Object', entries: {} })],
  ['ArkType', withSchema({ domain: 'object', optional: [{ key: 'id', value: 'string' }] })],
  ['Yup', withSchema({ type: 'object', _whitelist: {}, exclusiveTests: {}, fields: {} })],
  ['Joi', withSchema({ type: 'object', _flags: {}, _rules: [] })],
]);

testSilent(RULE, [
  ['a converted schema', withSchema(z.toJSONSchema(z.object({ id: z.string() })))],
  ['arguments named like internals', [toolWith({ def: { type: 'string' }, type: { type: 'string' }, _def: {} })]],
  ['a schema that has its arguments beside internals', [toolWith({}, { def: { type: 'object' } })]],
  ['internals as a default value', [toolWith({ rule: { default: z.string() } })]],
]);

test('no fix sets a type that would hide the internals', () => {
  const document = open(withSchema(z3.object({})));
  expect(findings(document).map(({ rule }) => rule)).toContain('schema-root-type');
  expect(fixAll(document, 'all').applied).toEqual([]);
});
