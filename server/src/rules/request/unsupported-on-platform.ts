import { PLATFORMS, type Feature, type Platform } from '../../api/platforms.ts';
import { SEARCH_TOOLS } from '../../api/tool-types.ts';
import type { Listed } from '../../catalog/catalog.ts';
import { switchSearchTool } from '../../edit/deferral.ts';
import type { Fix, Rule } from '../rule.ts';
import { codeCallerOf, historyIn, inRequest } from '../support/request.ts';
import { BM25, DEFERRED, tool } from '../support/samples.ts';
import { SOURCES } from '../support/sources.ts';
import { nameOf } from '../support/wording.ts';

export const unsupportedOnPlatform: Rule = {
  id: 'unsupported-on-platform',
  severity: 'error',
  summary: 'The platform lacks a feature that the catalog uses.',
  why: 'Bedrock and Vertex AI have no MCP connector and no programmatic calling. Converse has no tool search and refuses an empty description. Bedrock refuses an unanswered search in the history. Where it depends on the endpoint or deployment, as for BM25 and strict tools on Bedrock and for Foundry, it is a warning.',
  apiMessage: 'BM25 tool search is not supported on Bedrock. Use tool_search_tool_regex instead.',
  source: `${SOURCES.search}; ${SOURCES.features}`,
  samples: {
    settings: { platform: 'bedrock' },
    bad: [BM25, tool(DEFERRED)],
    good: [SEARCH_TOOLS.regex, tool(DEFERRED)],
  },
  checkCatalog({ catalog, report }): void {
    const { label, gaps, refusesEmptyDescription, refusesPendingSearch }: Platform = PLATFORMS[catalog.platform];
    const check = (feature: Feature, entry: Listed | undefined, key: string, fixes?: () => Fix[]): void => {
      const gap = gaps[feature];
      if (gap && entry)
        report({
          entry: entry.index,
          path: [key],
          severity: gap.certain ? 'error' : 'warning',
          message: `${nameOf(entry)} ${gap.certain ? 'cannot' : 'may not'} be used: ${label} ${gap.reason}.`,
          fixes,
        });
    };
    for (const entry of catalog.typed) {
      if (entry.builtIn?.search)
        check(entry.builtIn.search, entry, 'type', () =>
          gaps.regex ? [] : [{ title: 'Use regex search', changes: switchSearchTool('regex') }],
        );
      if (entry.tool.type === 'mcp_toolset') check('mcp', entry, 'type');
    }
    for (const entry of catalog.withCallers)
      if (codeCallerOf(entry) >= 0) check('programmatic', entry, 'allowed_callers');
    check('strict', catalog.strict[0], 'strict');

    if (refusesEmptyDescription) {
      catalog.entries.forEach((entry, index) => {
        if (entry.description === '')
          report({
            entry: index,
            path: ['description'],
            message: `${nameOf(entry)} has an empty description, which ${label} refuses.`,
          });
      });
    }
    for (const { path, answered } of refusesPendingSearch ? historyIn(catalog).searches : []) {
      if (!answered)
        report({
          path: inRequest(catalog, ...path),
          message: `This search has no result in the history, which ${label} refuses.`,
        });
    }
  },
};
