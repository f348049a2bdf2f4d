import { cache_control } from '../../api/fields.ts';
import { valueFaults } from '../../api/shape-faults.ts';
import { historyIn, inRequest } from '../../model/request.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { CACHED, request, tool } from '../samples.ts';
import { toReport } from '../shape-reports.ts';

export const invalidBreakpoint: Rule = {
  id: 'invalid-breakpoint',
  severity: 'error',
  summary: 'A `cache_control` on the request, its system prompt or a message is malformed.',
  why: 'Its `type` is `ephemeral`, and its `ttl` is `5m` or `1h`.',
  apiMessage: "Input should be '5m' or '1h'",
  evidence: EVIDENCE.sdk,
  fixability: 'safe',
  samples: {
    bad: request([tool()], { cache_control: { type: 'ephemeral', ttl: '10m' } }),
    good: request([tool()], CACHED),
  },
  checkCatalog({ catalog, report }): void {
    for (const { path, value } of historyIn(catalog).breakpoints) {
      for (const fault of valueFaults(value, cache_control, inRequest(catalog, ...path)))
        report(toReport(fault, 'This breakpoint'));
    }
  },
};
