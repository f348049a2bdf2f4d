import { pathTo, propertiesOf } from '../../schema/walk.ts';
import { asArray, isObject } from '../../shared/json.ts';
import { didYouMean, quote, suggest } from '../../shared/prose.ts';
import { changeTo } from '../common-fixes.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { toolWith } from '../samples.ts';
import { placeOf } from './place.ts';

/** With one of these, a property can be declared somewhere else. */
const OTHER_SOURCES = ['patternProperties', '$ref', 'allOf', 'anyOf', 'oneOf', 'if'];
const STANDALONE = new Set(['input_schema', 'properties', 'items']);

export const unknownRequired: Rule = {
  id: 'unknown-required',
  severity: 'warning',
  summary: '`required` names a property that the schema does not have.',
  why: 'The API accepts it, but Claude must then supply an argument that nothing describes. It is usually left over from a rename.',
  evidence: EVIDENCE.jsonSchema,
  fixability: 'unsafe',
  samples: {
    bad: [toolWith({ code: { type: 'string' } }, { required: ['codes'] })],
    good: [toolWith({ code: { type: 'string' } }, { required: ['code'] })],
  },
  needsWholeSchema: true,
  checkEntry({ subschemas, subject, report }): void {
    for (const subschema of subschemas) {
      const { schema } = subschema;
      if (!Array.isArray(schema.required) || !STANDALONE.has(subschema.keyword)) continue;
      const properties = propertiesOf(schema);
      schema.required.forEach((name, index) => {
        if (typeof name !== 'string' || Object.hasOwn(properties, name)) return;
        if (
          OTHER_SOURCES.some((keyword) => keyword in schema) ||
          isObject(schema.additionalProperties) ||
          Array.isArray(schema.properties)
        )
          return;
        const path = pathTo(subschema, 'required', index);
        const suggestion = suggest(
          name,
          Object.keys(properties).filter((key) => !asArray(schema.required).includes(key)),
        );
        report({
          path,
          message: `${placeOf(subschema, subject)} requires ${quote(name)}, which is not among its properties.${didYouMean(suggestion)}`,
          fixes: () => [
            ...(suggestion ? [changeTo(path, suggestion.text, false)] : []),
            { title: `Stop requiring ${quote(name)}`, changes: [{ op: 'remove', path }] },
          ],
        });
      });
    }
  },
};
