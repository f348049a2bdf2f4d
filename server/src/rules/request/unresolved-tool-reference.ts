import type { Catalog } from '../../model/catalog.ts';
import type { History } from '../../model/history.ts';
import { historyIn, inRequest } from '../../model/request.ts';
import { isPlaceholder } from '../../model/turns.ts';
import { asObject, asString } from '../../shared/json.ts';
import { quote } from '../../shared/prose.ts';
import { renameFixes } from '../common-fixes.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { afterCustomSearch } from '../samples.ts';

export const unresolvedToolReference: Rule = {
  id: 'unresolved-tool-reference',
  severity: 'error',
  summary: 'A `tool_reference` in the history names a tool that is not in `tools`.',
  why: 'Every request must define each tool that an earlier search returned. A `tool_addition` or a `tool_removal` may also name a tool that an earlier `tool_addition` defines, or a server of `mcp_servers`. A past `tool_use` of a removed tool is fine. With a toolset in the list the name may be one of its tools, so nothing is reported.',
  apiMessage: "Tool reference 'x' not found in available tools",
  evidence: EVIDENCE.search,
  fixability: 'unsafe',
  samples: {
    bad: afterCustomSearch([{ type: 'tool_reference', tool_name: 'trace_parcel' }]),
    good: afterCustomSearch([{ type: 'tool_reference', tool_name: 'track_parcel' }]),
  },
  checkCatalog({ catalog, report }): void {
    if (!catalog.isComplete) return;
    for (const { path, name } of undeclaredServers(catalog))
      report({
        path: inRequest(catalog, ...path),
        message: `This tool change names the MCP server ${quote(name)}, which is not in "mcp_servers".`,
      });
    if (catalog.hasUnlistedTools) return;
    const absence = catalog.request?.tools === undefined ? 'but the request has no "tools"' : 'which is not in "tools"';
    for (const { path, name, by, mayBeAdded } of historyIn(catalog).references) {
      if (mayBeAdded || catalog.indexByName.has(name) || isPlaceholder(name)) continue;
      const place = inRequest(catalog, ...path);
      report({
        path: place,
        message:
          by === 'search'
            ? `The history refers to ${quote(name)}, ${absence}. The API needs every tool that a search has returned.`
            : `This ${quote(by)} names ${quote(name)}, ${absence}. No earlier "tool_addition" defines it either.`,
        fixes: () => renameFixes(catalog, place, name),
      });
    }
  },
};

function undeclaredServers(catalog: Catalog): History['serverReferences'] {
  const servers = catalog.request?.mcp_servers ?? [];
  if (!Array.isArray(servers)) return [];
  const declared = new Set(servers.map((server) => asString(asObject(server)?.name)));
  if ([...declared].some((name) => name === undefined || isPlaceholder(name))) return [];
  return historyIn(catalog).serverReferences.filter(({ name }) => !declared.has(name) && !isPlaceholder(name));
}
