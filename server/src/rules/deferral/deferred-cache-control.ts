import { isDeepStrictEqual } from 'node:util';
import { moveBreakpoints, mustShorten } from '../../model/breakpoints.ts';
import type { Catalog } from '../../model/catalog.ts';
import { isTool, nameOf, type Entry } from '../../model/entry.ts';
import { valueAt } from '../../shared/json.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Fix, Rule } from '../rule.ts';
import { BM25, CACHED, DEFERRED, tool } from '../samples.ts';
import { loadFix } from './loading-fixes.ts';

export const deferredCacheControl: Rule = {
  id: 'deferred-cache-control',
  severity: 'error',
  summary: 'A deferred tool has `cache_control`.',
  why: 'Deferred tools are not part of the cached prefix. The breakpoint belongs on the last loaded entry. On a deferred toolset the refusal is only inferred, so that is a warning.',
  apiMessage: "Tool 'x' cannot have both defer_loading=true and cache_control set.",
  evidence: EVIDENCE.search,
  fixability: 'safe',
  samples: { bad: [BM25, tool({ ...DEFERRED, ...CACHED })], good: [{ ...BM25, ...CACHED }, tool(DEFERRED)] },
  checkCatalog({ catalog, report }): void {
    const offenders = catalog.tally.withBreakpoint.filter(({ loading }) => loading === 'deferred');
    if (offenders.length === 0) return;
    const target = catalog.entries.findLast((entry) => entry.loading === 'loaded' && isTool(entry));
    // Moving one breakpoint past another with a different lifetime can break their order.
    const safe =
      new Set(catalog.tally.withBreakpoint.map((entry) => valueAt(entry.tool, ['cache_control', 'ttl']) ?? '5m'))
        .size === 1;
    for (const entry of offenders) {
      const isToolset = entry.kind === 'toolset';
      report({
        entry,
        path: ['cache_control'],
        severity: isToolset ? 'warning' : 'error',
        message: `${nameOf(entry)} is deferred and has a cache breakpoint. The API ${isToolset ? 'probably refuses' : 'refuses'} the two together.`,
        fixes: () => [
          ...(target ? [moveFix(catalog, entry, target, safe)] : []),
          { title: 'Remove the breakpoint', changes: [{ op: 'remove', path: ['cache_control'] }] },
          loadFix(entry),
        ],
      });
    }
  },
};

function moveFix(catalog: Catalog, from: Entry, target: Entry, keepsOrder: boolean): Fix {
  const edits = moveBreakpoints(catalog, [from], target);
  if (target.hasBreakpoint) {
    const safe = isDeepStrictEqual(target.tool.cache_control, from.tool.cache_control);
    return { title: `Remove the breakpoint, and keep the one on ${nameOf(target)}`, safe, edits };
  }
  const lifetime = mustShorten(catalog, [from], target) ? ', as a five-minute one' : '';
  return { title: `Move the breakpoint to ${nameOf(target)}${lifetime}`, safe: keepsOrder, edits };
}
