import { historyIn, inRequest } from '../../model/request.ts';
import { asArray, asObject, asString } from '../../shared/json.ts';
import { didYouMean, quote, suggest } from '../../shared/prose.ts';
import { changeTo } from '../common-fixes.ts';
import { isSlot } from '../../model/slots.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { request, tool } from '../samples.ts';

const SERVERS = { mcp_servers: [{ type: 'url', name: 'depot', url: 'https://depot.example/mcp' }] };

export const mcpServerMismatch: Rule = {
  id: 'mcp-server-mismatch',
  severity: 'error',
  summary: 'MCP servers and toolsets do not pair up one to one.',
  why: 'Every server in `mcp_servers` needs exactly one `mcp_toolset`, and every toolset a server. Under the older beta header `mcp-client-2025-04-04` there are no toolsets. A body does not show its header, so a request with no toolset at all gets a warning.',
  apiMessage: "MCP server 'x' is defined but not referenced by any `mcp_toolset` in `tools`.",
  evidence: EVIDENCE.mcp,
  fixability: 'safe',
  samples: {
    bad: request([tool()], SERVERS),
    good: request([{ type: 'mcp_toolset', mcp_server_name: 'depot' }], SERVERS),
  },
  checkCatalog({ catalog, report }): void {
    if (isSlot(catalog.request?.mcp_servers)) return;
    const declared = asArray(catalog.request?.mcp_servers).map(asObject);
    const servers = declared.map((server) => asString(server?.name));
    const served = new Set(historyIn(catalog).addedTools.map((added) => added.mcp_server_name));
    const listed = new Set<string>();
    const path = ['mcp_server_name'];
    for (const entry of catalog.tally.typed) {
      const { type, mcp_server_name: name } = entry.tool;
      if (type !== 'mcp_toolset' || typeof name !== 'string') continue;
      if (listed.has(name))
        report({
          entry,
          path,
          message: `The server ${quote(name)} already has a toolset. The API allows one for each.`,
        });
      else if (!servers.includes(name) && (catalog.request?.messages !== undefined || servers.length > 0)) {
        const suggestion = suggest(
          name,
          servers.filter((server) => server !== undefined),
        );
        served.add(suggestion?.text);
        report({
          entry,
          path,
          message: `"mcp_servers" has no server named ${quote(name)}.${didYouMean(suggestion)}`,
          fixes: () => (suggestion ? [changeTo(path, suggestion.text, suggestion.evident)] : []),
        });
      }
      listed.add(name);
    }
    if (!catalog.isComplete) return;
    const usesToolsets = catalog.tally.typed.some(({ tool: { type } }) => type === 'mcp_toolset');
    // Only the older beta has this key.
    if (!usesToolsets && declared.some((server) => server?.tool_configuration !== undefined)) return;
    const exception = usesToolsets ? '' : ', except under the older beta mcp-client-2025-04-04';
    servers.forEach((name, index) => {
      if (name === undefined || listed.has(name) || served.has(name)) return;
      report({
        path: inRequest(catalog, 'mcp_servers', index, 'name'),
        severity: usesToolsets ? 'error' : 'warning',
        message: `No "mcp_toolset" in "tools" refers to the server ${quote(name)}. The API needs one for each${exception}.`,
        fixes: () => [
          {
            title: 'Add a toolset for it',
            changes: [
              {
                op: 'append',
                path: inRequest(catalog, 'tools'),
                value: { type: 'mcp_toolset', mcp_server_name: name },
              },
            ],
          },
        ],
      });
    });
  },
};
