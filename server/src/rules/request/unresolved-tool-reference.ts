import { historyIn, inRequest } from '../../model/request.ts';
import { quote } from '../../shared/prose.ts';
import { renameFixes } from '../common-fixes.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { afterCustomSearch } from '../samples.ts';

export const unresolvedToolReference: Rule = {
  id: 'unresolved-tool-reference',
  severity: 'error',
  summary: 'A `tool_reference` in the history names a tool that is not in `tools`.',
  why: 'Every request must define each tool that an earlier search returned. A past `tool_use` of a removed tool is fine. With a toolset in the list the name may be one of its tools, so nothing is reported.',
  apiMessage: "Tool reference 'x' not found in available tools",
  evidence: EVIDENCE.search,
  fixability: 'unsafe',
  samples: {
    bad: afterCustomSearch([{ type: 'tool_reference', tool_name: 'trace_parcel' }]),
    good: afterCustomSearch([{ type: 'tool_reference', tool_name: 'track_parcel' }]),
  },
  checkCatalog({ catalog, report }): void {
    const { references, addedTools } = historyIn(catalog);
    if (!catalog.isComplete || catalog.hasUnlistedTools || addedTools.some(({ name }) => name === undefined)) return;
    for (const { path, name } of references) {
      if (catalog.indexByName.has(name) || addedTools.some((added) => added.name === name)) continue;
      const place = inRequest(catalog, ...path);
      report({
        path: place,
        message: `The history refers to ${quote(name)}, which is not in "tools". The API needs every tool that a search has returned.`,
        fixes: () => renameFixes(catalog, place, name),
      });
    }
  },
};
