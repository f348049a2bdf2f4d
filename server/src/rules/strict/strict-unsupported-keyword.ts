import { STRICT_FORMATS } from '../../api/limits.ts';
import { resolveRef } from '../../schema/references.ts';
import { pathTo, type Subschema } from '../../schema/walk.ts';
import { asArray } from '../../shared/json.ts';
import { quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Fix, Rule } from '../rule.ts';
import { strictTool } from '../samples.ts';
import { placeOf } from '../schema/place.ts';
import { checksOfStrictSchemas } from './strict-schemas.ts';

const REFUSED = new Set([
  'minimum',
  'maximum',
  'exclusiveMinimum',
  'exclusiveMaximum',
  'multipleOf',
  'maxItems',
  'uniqueItems',
  'contains',
  'minContains',
  'maxContains',
  'oneOf',
]);
const DOUBTFUL = new Set(['minLength', 'maxLength']);

export const strictUnsupportedKeyword: Rule = {
  id: 'strict-unsupported-keyword',
  severity: 'error',
  summary: 'A strict schema uses a part of JSON Schema that strict mode lacks.',
  why: 'Errors: numeric bounds, array constraints other than a `minItems` of 0 or 1, `oneOf`, a `$ref` to another document or inside `allOf`, and objects or lists in `enum`. Warnings, where the evidence is thin or conflicts: string lengths, a `format` outside the ten supported ones, and `enum` beside a list of types.',
  apiMessage: [
    "For 'integer' type, properties maximum, minimum are not supported",
    "For 'array' type, property 'maxItems' is not supported",
    "'minItems' values other than 0 or 1 are not supported",
    "Schema type 'oneOf' is not supported",
    "Enum value 'x' does not match declared type",
  ],
  evidence: EVIDENCE.strict,
  fixability: 'unsafe',
  samples: {
    bad: [strictTool({ days: { type: 'integer', minimum: 1 } })],
    good: [strictTool({ days: { type: 'integer', description: 'At least 1.' } })],
  },
  ...checksOfStrictSchemas(({ subschemas, subject, kind, report }) => {
    for (const subschema of subschemas) {
      for (const keyword in subschema.schema) {
        // A tool's root has a rule of its own.
        if (keyword === 'oneOf' && !subschema.parent && kind === 'a strict tool') continue;
        const verdict = judge(subschema, keyword, subschemas);
        if (!verdict) continue;
        report({
          path: pathTo(subschema, keyword),
          anchor: 'key',
          severity: verdict.certain ? 'error' : 'warning',
          message: `${placeOf(subschema, subject)} has ${verdict.what}, which the API ${verdict.certain ? 'refuses' : 'may refuse'} on ${kind}.`,
          fixes: () => fixesFor(subschema, keyword),
        });
      }
    }
  }),
};

function judge(
  { schema, keyword: holder }: Subschema,
  keyword: string,
  subschemas: readonly Subschema[],
): { what: string; certain: boolean } | undefined {
  const value = schema[keyword];
  if (REFUSED.has(keyword)) return { what: quote(keyword), certain: value !== false };
  if (DOUBTFUL.has(keyword)) return { what: quote(keyword), certain: false };
  if (keyword === 'minItems' && typeof value === 'number' && value > 1)
    return { what: 'a "minItems" above 1', certain: true };
  if (keyword === 'format' && typeof value === 'string' && !STRICT_FORMATS.includes(value))
    return { what: `the format ${quote(value)}`, certain: false };
  if (keyword === '$ref' && typeof value === 'string') {
    if (!value.startsWith('#') && resolveRef(value, subschemas) === undefined)
      return { what: 'a "$ref" to another document', certain: true };
    if (holder === 'allOf') return { what: 'a "$ref" inside "allOf"', certain: true };
  }
  if (keyword !== 'enum') return undefined;
  if (asArray(value).some((item) => typeof item === 'object' && item !== null))
    return { what: 'an object or a list in "enum"', certain: true };
  return Array.isArray(schema.type) ? { what: '"enum" beside a list of types', certain: false } : undefined;
}

function fixesFor(subschema: Subschema, keyword: string): Fix[] {
  const { schema } = subschema;
  const path = pathTo(subschema, keyword);
  if (keyword === 'oneOf')
    return schema.anyOf ? [] : [{ title: 'Use "anyOf" instead', changes: [{ op: 'rename', path, key: 'anyOf' }] }];
  if (keyword === '$ref' || keyword === 'enum') return [];
  return [
    {
      title: `Move ${quote(keyword)} into the description`,
      changes: [
        { op: 'extend', path: pathTo(subschema, 'description'), parts: [`(${keyword}: `, path, ')'] },
        { op: 'remove', path },
      ],
    },
  ];
}
