import { flagPath } from '../../model/deferral.ts';
import { nameOf } from '../../model/entry.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { BM25, DEFERRED, tool } from '../samples.ts';
import { loadFix } from './loading-fixes.ts';

export const deferredSearchTool: Rule = {
  id: 'deferred-search-tool',
  severity: 'warning',
  summary: 'The search tool itself is deferred.',
  why: 'The documentation forbids it, and Claude cannot search with a tool that only a search would reveal.',
  evidence: EVIDENCE.search,
  fixability: 'safe',
  samples: { bad: [{ ...BM25, ...DEFERRED }, tool()], good: [BM25, tool()] },
  checkCatalog({ catalog, report }): void {
    // With nothing loaded, all-tools-deferred says the same.
    if (catalog.isComplete && catalog.tally.all.loaded === 0) return;
    for (const entry of catalog.searchTools.filter(({ loading }) => loading === 'deferred')) {
      report({
        entry,
        path: flagPath(entry),
        message: `The search tool ${nameOf(entry)} is deferred, so Claude cannot use it to find anything.`,
        fixes: () => [loadFix(entry, true)],
      });
    }
  },
};
