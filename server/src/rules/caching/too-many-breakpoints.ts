import { MAX_BREAKPOINTS } from '../../api/limits.ts';
import { cachePointsOf } from '../../model/cache-points.ts';
import { breakpointsOf } from '../../model/request.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { CACHED, manyTools, otherTool, tool } from '../samples.ts';

export const tooManyBreakpoints: Rule = {
  id: 'too-many-breakpoints',
  severity: 'error',
  summary: `A request has more than ${MAX_BREAKPOINTS} cache breakpoints.`,
  why: 'Tools, system and messages count together, and a `cache_control` on the request itself takes one. In a Converse request, each `cachePoint` is one. A breakpoint caches all that comes before it, so one on the last loaded tool is enough for the tools.',
  apiMessage: 'A maximum of 4 blocks with cache_control may be provided. Found 5.',
  evidence: EVIDENCE.caching,
  fixability: 'unsafe',
  isAbout: 'catalog',
  samples: { bad: manyTools(MAX_BREAKPOINTS + 1, CACHED), good: [otherTool(), tool(CACHED)] },
  checkCatalog({ catalog, report }): void {
    const breakpoints = cachePointsOf(catalog) ?? breakpointsOf(catalog);
    const place = breakpoints[MAX_BREAKPOINTS]?.place;
    if (!place) return;
    const onTools = breakpoints.filter((breakpoint) => breakpoint.place.entry).length;
    report({
      ...place,
      message: `There are ${breakpoints.length} cache breakpoints, ${onTools} of them on tools. The API allows ${MAX_BREAKPOINTS}.`,
      // Without its key, a cache point would stay as an empty block.
      fixes: () =>
        catalog.converseRequest
          ? []
          : [{ title: 'Remove this breakpoint', changes: [{ op: 'remove', path: place.path }] }],
    });
  },
};
