import { codeCallerOf } from '../../model/request.ts';
import { findCircularRefs } from '../../schema/references.ts';
import { pathTo, type Subschema } from '../../schema/walk.ts';
import { quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Report, Rule } from '../rule.ts';
import { strictTool, toolWith } from '../samples.ts';
import { OUTPUT_FORMAT, outputSubschemasOf } from '../strict/strict-schemas.ts';
import { placeOf } from './place.ts';

export const recursiveSchema: Rule = {
  id: 'recursive-schema',
  severity: 'error',
  summary: 'A strict tool, an output format or a tool that code may call has a `$ref` that leads back to itself.',
  why: 'Other tools may be recursive.',
  apiMessage: ['Circular reference detected', 'Circular $ref detected'],
  evidence: `${EVIDENCE.strict}; ${EVIDENCE.programmatic}`,
  fixability: 'none',
  samples: { bad: [strictTool({ next: { $ref: '#' } })], good: [toolWith({ next: { $ref: '#' } })] },
  checkEntry({ entry, subschemas, subject, report }): void {
    if (entry.isStrict) reportLoops(subschemas, subject, 'a strict tool', report);
    else if (codeCallerOf(entry) >= 0) reportLoops(subschemas, subject, 'a tool that code may call', report);
  },
  checkCatalog({ catalog, report }): void {
    reportLoops(outputSubschemasOf(catalog), OUTPUT_FORMAT, 'an output format', report);
  },
};

function reportLoops(
  subschemas: readonly Subschema[],
  subject: string,
  kind: string,
  report: (report: Report) => void,
): void {
  for (const subschema of findCircularRefs(subschemas)) {
    report({
      path: pathTo(subschema, '$ref'),
      message: `${placeOf(subschema, subject)} refers back to itself through ${quote(subschema.schema.$ref)}, which the API refuses on ${kind}.`,
    });
  }
}
