import { resolveRef } from '../../schema/references.ts';
import { pathTo, type Subschema } from '../../schema/walk.ts';
import { quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { toolWith } from '../samples.ts';
import { placeOf } from './place.ts';

export const danglingRef: Rule = {
  id: 'dangling-ref',
  severity: 'warning',
  summary: 'A `$ref` points to nothing in its own schema.',
  why: 'Claude sees only this one schema, so the argument has no shape. Definitions are often lost when a schema is cut out of an OpenAPI document.',
  evidence: EVIDENCE.jsonSchema,
  fixability: 'none',
  samples: {
    bad: [toolWith({ to: { $ref: '#/$defs/address' } })],
    good: [toolWith({ to: { $ref: '#/$defs/address' } }, { $defs: { address: { type: 'string' } } })],
  },
  needsWholeSchema: true,
  checkEntry({ entry, subschemas, subject, report }): void {
    for (const subschema of subschemas) {
      const ref = subschema.schema.$ref;
      if (typeof ref !== 'string' || resolveRef(ref, subschemas) !== undefined || isInOwnResource(subschema)) continue;
      // strict-unsupported-keyword reports this one.
      if (entry.isStrict && !ref.startsWith('#')) continue;
      report({
        path: pathTo(subschema, '$ref'),
        message: `${placeOf(subschema, subject)} refers to ${quote(ref)}, which is not in the schema, so Claude cannot see its shape.`,
      });
    }
  },
};

/** Below a nested `$id`, references count from there. */
function isInOwnResource({ schema, parent }: Subschema): boolean {
  return parent !== undefined && (schema.$id !== undefined || isInOwnResource(parent));
}
