import { isDeepStrictEqual } from 'node:util';
import { isTool, type Entry } from '../../catalog/entry.ts';
import { valueAt } from '../../catalog/json.ts';
import { moveBreakpoints, mustShorten } from '../../edit/deferral.ts';
import type { Fix, Rule } from '../rule.ts';
import { loadFix } from '../support/loading.ts';
import { BM25, CACHED, DEFERRED, tool } from '../support/samples.ts';
import { SOURCES } from '../support/sources.ts';
import { nameOf } from '../support/wording.ts';

export const deferredCacheControl: Rule = {
  id: 'deferred-cache-control',
  severity: 'error',
  summary: 'A deferred tool has `cache_control`.',
  why: 'Deferred tools are not part of the cached prefix. The breakpoint belongs on the last loaded entry. On a deferred toolset the refusal is only inferred, so that is a warning.',
  apiMessage: "Tool 'x' cannot have both defer_loading=true and cache_control set.",
  source: SOURCES.search,
  samples: { bad: [BM25, tool({ ...DEFERRED, ...CACHED })], good: [{ ...BM25, ...CACHED }, tool(DEFERRED)] },
  checkCatalog({ catalog, report }): void {
    const offenders = catalog.withBreakpoint.filter(({ loading }) => loading === 'deferred');
    if (offenders.length === 0) return;
    const { entries } = catalog;
    const target = entries.findLastIndex((entry) => entry.loading === 'loaded' && isTool(entry));
    // Moving one breakpoint past another with a different lifetime can break their order.
    const safe =
      new Set(catalog.withBreakpoint.map((entry) => valueAt(entry.tool, ['cache_control', 'ttl']) ?? '5m')).size === 1;
    for (const entry of offenders) {
      const isToolset = entry.kind === 'toolset';
      report({
        entry: entry.index,
        path: ['cache_control'],
        severity: isToolset ? 'warning' : 'error',
        message: `${nameOf(entry)} is deferred and has a cache breakpoint. The API ${isToolset ? 'probably refuses' : 'refuses'} the two together.`,
        fixes: () => [
          ...(target < 0 ? [] : [moveFix(entries, entry.index, target, safe)]),
          { title: 'Remove the breakpoint', changes: [{ op: 'remove', path: ['cache_control'] }] },
          loadFix(entry),
        ],
      });
    }
  },
};

function moveFix(entries: readonly Entry[], from: number, to: number, keepsOrder: boolean): Fix {
  const target = entries[to]!;
  const edits = moveBreakpoints(entries, [from], to);
  if (target.hasBreakpoint) {
    const safe = isDeepStrictEqual(target.tool.cache_control, entries[from]!.tool.cache_control);
    return { title: `Remove the breakpoint, and keep the one on ${nameOf(target)}`, safe, edits };
  }
  const lifetime = mustShorten(entries, [from], to) ? ', as a five-minute one' : '';
  return { title: `Move the breakpoint to ${nameOf(target)}${lifetime}`, safe: keepsOrder, edits };
}
