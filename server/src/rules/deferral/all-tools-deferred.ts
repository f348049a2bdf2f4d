import { flagPath } from '../../model/deferral.ts';
import { nameOf } from '../../model/entry.ts';
import { historyIn } from '../../model/request.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { BM25, DEFERRED, tool } from '../samples.ts';
import { addSearchToolFixes, loadFix } from './loading-fixes.ts';

export const allToolsDeferred: Rule = {
  id: 'all-tools-deferred',
  severity: 'error',
  summary: 'Every tool is deferred.',
  why: 'At least one entry must be loaded, and the search tool counts, as does a tool that a `tool_addition` defines. An `mcp_toolset` is deferred by its `default_config` and `configs` together.',
  apiMessage: 'At least one tool must have defer_loading=false. All tools cannot be deferred.',
  evidence: EVIDENCE.search,
  fixability: 'safe',
  isAbout: 'catalog',
  samples: { bad: [{ ...BM25, ...DEFERRED }, tool(DEFERRED)], good: [BM25, tool(DEFERRED)] },
  checkCatalog({ catalog, report }): void {
    if (!catalog.isComplete || catalog.tally.all.loaded > 0 || catalog.tally.all.deferred === 0) return;
    if (historyIn(catalog).addedTools.length > 0) return;
    const [searchTool] = catalog.searchTools;
    const first = catalog.entries.find((entry) => entry.loading === 'deferred' && entry.builtIn?.search === undefined);

    const shown = searchTool ?? first!;
    report({
      entry: shown,
      path: flagPath(shown),
      message: searchTool
        ? `Every tool is deferred, even the search tool ${nameOf(shown)}. The API needs at least one loaded.`
        : `Every tool is deferred, starting with ${nameOf(shown)}, and there is no search tool. The API needs at least one loaded.`,
      fixes: () => [
        ...(searchTool ? [loadFix(searchTool, true)] : addSearchToolFixes(catalog)),
        ...(first ? [loadFix(first)] : []),
      ],
    });
  },
};
