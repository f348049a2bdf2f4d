import { cachePointsOf } from '../../model/cache-points.ts';
import { isTool, nameOf } from '../../model/entry.ts';
import { breakpointsOf } from '../../model/request.ts';
import { changeTo } from '../common-fixes.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { CACHED, otherTool, tool } from '../samples.ts';

const HOUR = { cache_control: { type: 'ephemeral', ttl: '1h' } };

export const breakpointOrder: Rule = {
  id: 'breakpoint-order',
  severity: 'error',
  summary: 'A one-hour cache breakpoint comes after a five-minute one.',
  why: 'The order is tools, system, messages, and a breakpoint without `ttl` lasts five minutes. The same holds for each `cachePoint` of a Converse request.',
  apiMessage: "a ttl='1h' cache_control block must not come after a ttl='5m' cache_control block",
  evidence: EVIDENCE.caching,
  fixability: 'unsafe',
  samples: { bad: [otherTool(CACHED), tool(HOUR)], good: [otherTool(HOUR), tool(CACHED)] },
  checkCatalog({ catalog, report }): void {
    const breakpoints = cachePointsOf(catalog) ?? breakpointsOf(catalog);
    const firstShort = breakpoints.findIndex(({ ttl }) => ttl === '5m');
    if (firstShort < 0) return;
    const { entry } = breakpoints[firstShort]!.place;
    const earlier = entry && isTool(entry) ? ` on ${nameOf(entry)}` : '';
    for (const { place } of breakpoints.slice(firstShort).filter(({ ttl }) => ttl === '1h')) {
      const path = [...place.path, 'ttl'];
      report({
        ...place,
        path,
        message: `This one-hour breakpoint follows a five-minute one${earlier}. The API needs the longer lifetime first.`,
        fixes: () => [changeTo(path, '5m', false)],
      });
    }
  },
};
