import { codeCallerOf } from '../../model/request.ts';
import { findCircularRefs } from '../../schema/references.ts';
import { pathTo } from '../../schema/walk.ts';
import { quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { strictTool, toolWith } from '../samples.ts';
import { placeOf } from './place.ts';

export const recursiveSchema: Rule = {
  id: 'recursive-schema',
  severity: 'error',
  summary: 'A strict tool, or one that code may call, has a `$ref` that leads back to itself.',
  why: 'Other tools may be recursive.',
  apiMessage: 'Circular reference detected',
  evidence: `${EVIDENCE.strict}; ${EVIDENCE.programmatic}`,
  fixability: 'none',
  samples: { bad: [strictTool({ next: { $ref: '#' } })], good: [toolWith({ next: { $ref: '#' } })] },
  checkEntry({ entry, subschemas, subject, report }): void {
    if (!entry.isStrict && (!entry.hasCallers || codeCallerOf(entry) < 0)) return;
    const kind = entry.isStrict ? 'a strict tool' : 'a tool that code may call';
    for (const subschema of findCircularRefs(subschemas)) {
      report({
        path: pathTo(subschema, '$ref'),
        message: `${placeOf(subschema, subject)} refers back to itself through ${quote(subschema.schema.$ref)}, which the API refuses on ${kind}.`,
      });
    }
  },
};
