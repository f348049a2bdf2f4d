import type { Rule } from '../rule.ts';
import { addSearchToolFixes, flagPath, loadFix } from '../support/loading.ts';
import { BM25, DEFERRED, tool } from '../support/samples.ts';
import { SOURCES } from '../support/sources.ts';
import { nameOf } from '../support/wording.ts';

export const allToolsDeferred: Rule = {
  id: 'all-tools-deferred',
  severity: 'error',
  summary: 'Every tool is deferred.',
  why: 'At least one entry must be loaded, and the search tool counts. An `mcp_toolset` is deferred by its `default_config` and `configs` together.',
  apiMessage: 'At least one tool must have defer_loading=false. All tools cannot be deferred.',
  source: SOURCES.search,
  samples: { bad: [{ ...BM25, ...DEFERRED }, tool(DEFERRED)], good: [BM25, tool(DEFERRED)] },
  checkCatalog({ catalog, report }): void {
    if (!catalog.isComplete || catalog.all.loaded > 0 || catalog.all.deferred === 0) return;
    const [searchTool] = catalog.searchTools;
    const index = catalog.entries.findIndex(
      (entry) => entry.loading === 'deferred' && entry.builtIn?.search === undefined,
    );
    const first = index < 0 ? undefined : { ...catalog.entries[index]!, index };
    const shown = searchTool ?? first!;
    report({
      entry: shown.index,
      path: flagPath(shown),
      message: searchTool
        ? `Every tool is deferred, even the search tool ${nameOf(shown)}. The API needs at least one loaded.`
        : `Every tool is deferred, starting with ${nameOf(shown)}, and there is no search tool. The API needs at least one loaded.`,
      fixes: () => [
        ...(searchTool ? [loadFix(searchTool, true)] : addSearchToolFixes()),
        ...(first ? [loadFix(first)] : []),
      ],
    });
  },
};
