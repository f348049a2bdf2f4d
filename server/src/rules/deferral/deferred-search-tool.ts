import type { Rule } from '../rule.ts';
import { flagPath, loadFix } from '../support/loading.ts';
import { BM25, DEFERRED, tool } from '../support/samples.ts';
import { SOURCES } from '../support/sources.ts';
import { nameOf } from '../support/wording.ts';

export const deferredSearchTool: Rule = {
  id: 'deferred-search-tool',
  severity: 'warning',
  summary: 'The search tool itself is deferred.',
  why: 'The documentation forbids it, and Claude cannot search with a tool that only a search would reveal.',
  source: SOURCES.search,
  samples: { bad: [{ ...BM25, ...DEFERRED }, tool()], good: [BM25, tool()] },
  checkCatalog({ catalog, report }): void {
    // With nothing loaded, all-tools-deferred says the same.
    if (catalog.isComplete && catalog.all.loaded === 0) return;
    for (const entry of catalog.searchTools.filter(({ loading }) => loading === 'deferred')) {
      report({
        entry: entry.index,
        path: flagPath(entry),
        message: `The search tool ${nameOf(entry)} is deferred, so Claude cannot use it to find anything.`,
        fixes: () => [loadFix(entry, true)],
      });
    }
  },
};
