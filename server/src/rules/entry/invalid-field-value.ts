import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { BM25, DEFERRED, tool } from '../samples.ts';
import { toReport } from '../shape-reports.ts';
import { entryFieldFaults } from './entry-fields.ts';

export const invalidFieldValue: Rule = {
  id: 'invalid-field-value',
  severity: 'error',
  summary: 'A field has a value of the wrong type, or one outside its list.',
  why: '`"true"` is not `true`, `null` is not a description, and a `ttl` is `5m` or `1h`.',
  apiMessage: [
    'Input should be a valid boolean',
    'Input should be a valid string',
    'Input does not match the expected shape.',
  ],
  evidence: EVIDENCE.sdk,
  fixability: 'safe',
  samples: { bad: [BM25, tool({ defer_loading: 'true' })], good: [BM25, tool(DEFERRED)] },
  checkEntry({ entry, subject, report }): void {
    for (const fault of entryFieldFaults(entry)) if (fault.kind === 'invalid') report(toReport(fault, subject));
  },
};
