import type { Entry } from '../../catalog/entry.ts';
import { memoize } from '../../catalog/memo.ts';
import { listOf } from '../../prose.ts';
import type { Rule } from '../rule.ts';
import { addSearchToolFixes, flagPath, loadFix } from '../support/loading.ts';
import { historyIn } from '../support/request.ts';
import { BM25, DEFERRED, otherTool, tool } from '../support/samples.ts';
import { SOURCES } from '../support/sources.ts';
import { nameOf } from '../support/wording.ts';

const FINDS = '(?:search|find|load|discover|retrieve|lookup|look up|enable|activate|select|get|list)';
const SEARCHER_NAME = new RegExp(
  `${FINDS}[_-]?(?:[a-z]+[_-])?tools?(?![a-z])|tools?[_-]?(?:search|find|load|discover|lookup)`,
  'i',
);
const SEARCHER_DESCRIPTION = new RegExp(`tool_reference|\\b${FINDS}\\w*\\s+(?:\\w+\\s+){0,3}tools\\b`, 'i');

export const noSearchTool: Rule = {
  id: 'no-search-tool',
  severity: 'warning',
  summary: 'Tools are deferred, but nothing can find them.',
  why: 'The API accepts this, and the tools stay hidden. A search tool of your own is recognised by its name (`find_tools`), its description, or a `tool_reference` that it returned in the history. If yours is not, use the quick fix that turns this rule off.',
  source: SOURCES.search,
  samples: { bad: [otherTool(), tool(DEFERRED)], good: [BM25, otherTool(), tool(DEFERRED)] },
  checkCatalog({ catalog, report }): void {
    const { entries, all } = catalog;
    if (
      !catalog.isComplete ||
      catalog.isForeign ||
      all.deferred === 0 ||
      all.loaded === 0 ||
      catalog.searchTools.length > 0
    )
      return;
    if (
      historyIn(catalog).hasCustomSearch ||
      entries.some((entry) => entry.loading === 'loaded' && isCustomSearcher(entry))
    )
      return;
    const index = entries.findIndex(({ loading }) => loading === 'deferred' || loading === 'mixed');
    const first = { ...entries[index]!, index };
    report({
      entry: index,
      path: flagPath(first),
      message: `${listOf([nameOf(first)], all.deferred)} ${all.deferred === 1 ? 'is' : 'are'} deferred, but there is no search tool, so Claude can never find ${all.deferred === 1 ? 'it' : 'them'}.`,
      fixes: () => [...addSearchToolFixes(), loadFix(first)],
    });
  },
};

const isCustomSearcher = memoize(
  ({ name = '', description = '' }: Entry): boolean =>
    SEARCHER_NAME.test(name) || SEARCHER_DESCRIPTION.test(description),
);
