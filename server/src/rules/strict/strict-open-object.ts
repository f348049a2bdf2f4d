import { pathTo, propertiesOf, type Subschema } from '../../schema/walk.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Fix, Rule } from '../rule.ts';
import { strictTool } from '../samples.ts';
import { placeOf } from '../schema/place.ts';
import { checksOfStrictSchemas } from './strict-schemas.ts';

export const strictOpenObject: Rule = {
  id: 'strict-open-object',
  severity: 'error',
  summary: 'An object in a strict schema lacks `"additionalProperties": false`.',
  why: 'Strict mode needs every object closed, at every depth. This rule and the others of strict mode hold for the schema of `output_config.format` too.',
  apiMessage: "For 'object' type, 'additionalProperties' must be explicitly set to false",
  evidence: EVIDENCE.strict,
  fixability: 'safe',
  samples: {
    bad: [strictTool({ code: { type: 'string' } }, { additionalProperties: undefined })],
    good: [strictTool({ code: { type: 'string' } })],
  },
  ...checksOfStrictSchemas(({ subschemas, subject, kind, report }) => {
    for (const subschema of subschemas) {
      const { type, additionalProperties } = subschema.schema;
      if (additionalProperties === false || ![type].flat().includes('object')) continue;
      const path = pathTo(subschema, 'additionalProperties');
      const safe = additionalProperties === undefined && listsAllItsProperties(subschema);
      report({
        path,
        message: `${placeOf(subschema, subject)} is an open object. The API needs "additionalProperties": false on every object of ${kind}.`,
        fixes: () => [
          { title: 'Close the object', safe, changes: [{ op: 'set', path, value: false }] },
          ...(kind === 'a strict tool' ? [STOP_STRICT] : []),
        ],
      });
    }
  }),
};

/** Closing an object that is free-form, or that shares its value with other schemas, would forbid what it allows. */
function listsAllItsProperties({ schema, parent, keyword }: Subschema): boolean {
  if (['allOf', 'anyOf', 'oneOf', '$ref'].some((key) => key in schema)) return false;
  if (!parent) return true;
  const sharesItsValue =
    keyword === 'allOf' || (['anyOf', 'oneOf', 'then', 'else'].includes(keyword) && 'properties' in parent.schema);
  return !sharesItsValue && Object.keys(propertiesOf(schema)).length > 0;
}

const STOP_STRICT: Fix = { title: 'Turn strict mode off', changes: [{ op: 'remove', path: ['strict'] }] };
