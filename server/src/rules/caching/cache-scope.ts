import { PLATFORMS } from '../../api/platforms.ts';
import type { Spot } from '../../model/problem.ts';
import { historyIn, inRequest } from '../../model/request.ts';
import { asObject, type Json } from '../../shared/json.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { CACHED, tool } from '../samples.ts';

export const cacheScope: Rule = {
  id: 'cache-scope',
  severity: 'warning',
  summary: 'A cache breakpoint has a `scope`.',
  why: 'Some clients send it under the beta header `prompt-caching-scope-2026-01-05`, which a body does not show. Vertex AI refuses it, so there it is an error.',
  apiMessage: 'cache_control.scope: Extra inputs are not permitted',
  evidence: EVIDENCE.reports,
  fixability: 'unsafe',
  samples: { bad: [tool({ cache_control: { type: 'ephemeral', scope: 'global' } })], good: [tool(CACHED)] },
  checkCatalog({ catalog, report }): void {
    const { label, refusesCacheScope } = PLATFORMS[catalog.platform];
    const check = (breakpoint: Json | undefined, { entry, path: holder }: Spot): void => {
      if (asObject(breakpoint)?.scope === undefined) return;
      const path = [...holder, 'scope'];
      report({
        entry,
        path,
        anchor: 'key',
        severity: refusesCacheScope ? 'error' : 'warning',
        message: refusesCacheScope
          ? `${label} refuses "scope" on a cache breakpoint.`
          : 'The API refuses "scope" on a cache breakpoint, unless a beta header allows it.',
        fixes: () => [{ title: 'Remove "scope"', changes: [{ op: 'remove', path }] }],
      });
    };
    for (const entry of catalog.tally.withBreakpoint)
      check(entry.tool.cache_control, { entry, path: ['cache_control'] });
    for (const { path, value } of historyIn(catalog).breakpoints) check(value, { path: inRequest(catalog, ...path) });
  },
};
