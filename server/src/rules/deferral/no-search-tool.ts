import { flagPath } from '../../model/deferral.ts';
import { nameOf, type Entry } from '../../model/entry.ts';
import { historyIn } from '../../model/request.ts';
import { memoize } from '../../shared/memo.ts';
import { listOf } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { BM25, DEFERRED, otherTool, tool } from '../samples.ts';
import { addSearchToolFixes, loadFix } from './loading-fixes.ts';

const FINDS = '(?:search|find|load|discover|retrieve|lookup|look up|enable|activate|unlock|reveal|select|get|list)';
/** Only verbs that make something available, since `list_skills` or `get_capabilities` is an ordinary tool. */
const LOADS = '(?:load|enable|activate|unlock|reveal|discover)';
const TOOLS = 'tool(?:s|sets?|kits?|box)?';
const BUNDLES = '(?:capabilit(?:y|ies)|skills?|plugins?|functions|namespaces?)';
const SEARCHER_NAME = new RegExp(
  [
    `${FINDS}[_-]?(?:[a-z]+[_-])?${TOOLS}(?![a-z])`,
    `${LOADS}[_-]?${BUNDLES}`,
    `(?:${TOOLS}|${BUNDLES})[_-]?(?:search|find|load|discover|lookup)`,
  ].join('|'),
  'i',
);
const SEARCHER_DESCRIPTION = new RegExp(
  [
    String.raw`tool_reference|\b(?:deferred|hidden) tools?\b`,
    String.raw`\b${FINDS}\w*\s+(?:\w+\s+){0,3}tools\b`,
    String.raw`\b${LOADS}\w*\s+(?:[\w'-]+,?\s+){0,10}tool(?:s|sets?|kits?)\b`,
    String.raw`\b${LOADS}\w*\s+(?:an?|the|one)\s+tool\b`,
  ].join('|'),
  'i',
);

export const noSearchTool: Rule = {
  id: 'no-search-tool',
  severity: 'warning',
  summary: 'Tools are deferred, and nothing is there to find or load them.',
  why: 'The API accepts this, and the tools stay hidden. A search tool or loader of your own is recognised by its name (`find_tools`, `load_capability`), its description, or a `tool_reference` that it returned in the history. If yours is not, use the quick fix that turns this rule off.',
  evidence: EVIDENCE.search,
  fixability: 'unsafe',
  isAbout: 'catalog',
  samples: { bad: [otherTool(), tool(DEFERRED)], good: [BM25, otherTool(), tool(DEFERRED)] },
  checkCatalog({ catalog, report }): void {
    const { entries } = catalog;
    const { all } = catalog.tally;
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
    const first = entries.find(({ loading }) => loading === 'deferred' || loading === 'mixed')!;
    report({
      entry: first,
      path: flagPath(first),
      message: `${listOf([nameOf(first)], all.deferred)} ${all.deferred === 1 ? 'is' : 'are'} deferred, but there is no search tool. Claude cannot see ${all.deferred === 1 ? 'it' : 'them'} unless your own code returns a "tool_reference".`,
      fixes: () => [...addSearchToolFixes(catalog), loadFix(first)],
    });
  },
};

const isCustomSearcher = memoize(
  ({ name = '', description = '' }: Entry): boolean =>
    SEARCHER_NAME.test(name) || SEARCHER_DESCRIPTION.test(description),
);
