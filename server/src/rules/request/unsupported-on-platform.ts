import { PLATFORMS, type Feature, type Platform } from '../../api/platforms.ts';
import { SEARCH_TOOLS } from '../../api/tool-types.ts';
import { switchSearchTool } from '../../model/deferral.ts';
import { nameOf, type Entry } from '../../model/entry.ts';
import { codeCallerOf, historyIn, inRequest } from '../../model/request.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Fix, Rule } from '../rule.ts';
import { BM25, DEFERRED, tool } from '../samples.ts';

export const unsupportedOnPlatform: Rule = {
  id: 'unsupported-on-platform',
  severity: 'error',
  summary: 'The platform lacks a feature that the catalog uses.',
  why: 'Bedrock and Vertex AI have no MCP connector and no programmatic calling. Converse has no tool search and refuses an empty description. Bedrock refuses an unanswered search in the history. Where it depends on the endpoint or deployment, as for BM25 and strict tools on Bedrock and for Foundry, it is a warning.',
  apiMessage: 'BM25 tool search is not supported on Bedrock. Use tool_search_tool_regex instead.',
  evidence: `${EVIDENCE.search}; ${EVIDENCE.features}`,
  fixability: 'unsafe',
  samples: {
    settings: { platform: 'bedrock' },
    bad: [BM25, tool(DEFERRED)],
    good: [SEARCH_TOOLS.regex, tool(DEFERRED)],
  },
  checkCatalog({ catalog, report }): void {
    const { label, gaps, refusesEmptyDescription, refusesPendingSearch }: Platform = PLATFORMS[catalog.platform];
    const check = (feature: Feature, entry: Entry | undefined, key: string, fixes?: () => Fix[]): void => {
      const gap = gaps[feature];
      if (gap && entry)
        report({
          entry,
          path: [key],
          severity: gap.certain ? 'error' : 'warning',
          message: `${nameOf(entry)} ${gap.certain ? 'cannot' : 'may not'} be used: ${label} ${gap.reason}.`,
          fixes,
        });
    };
    for (const entry of catalog.tally.typed) {
      if (entry.builtIn?.search)
        check(entry.builtIn.search, entry, 'type', () =>
          gaps.regex ? [] : [{ title: 'Use regex search', changes: switchSearchTool('regex') }],
        );
      if (entry.tool.type === 'mcp_toolset') check('mcp', entry, 'type');
    }
    for (const entry of catalog.tally.withCallers)
      if (codeCallerOf(entry) >= 0) check('programmatic', entry, 'allowed_callers');
    check('strict', catalog.tally.strict[0], 'strict');

    if (refusesEmptyDescription) {
      catalog.entries.forEach((entry) => {
        if (entry.description === '')
          report({
            entry,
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
