import { fieldFaults } from '../../api/shape-faults.ts';
import type { Fields } from '../../api/shape.ts';
import { inRequest } from '../../model/request.ts';
import { asArray, isObject, type Json } from '../../shared/json.ts';
import { quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { request } from '../samples.ts';
import { toReport } from '../shape-reports.ts';

const SERVER: Fields = {
  type: { type: 'string', required: true, values: ['url'], doc: 'Always `url`.' },
  name: { type: 'string', required: true, doc: 'What its toolset calls it.' },
  url: { type: 'string', required: true, doc: 'Its address.' },
};
const withServer = (url: string): Json =>
  request([{ type: 'mcp_toolset', mcp_server_name: 'depot' }], { mcp_servers: [{ type: 'url', name: 'depot', url }] });

export const invalidMcpServer: Rule = {
  id: 'invalid-mcp-server',
  severity: 'error',
  summary: 'A server in `mcp_servers` repeats a name, is not of type `url`, or has an address that is not `https://`.',
  why: 'The connector reaches public HTTPS servers only.',
  evidence: EVIDENCE.mcp,
  fixability: 'safe',
  samples: { bad: withServer('http://depot.example/mcp'), good: withServer('https://depot.example/mcp') },
  checkCatalog({ catalog, report }): void {
    const seen = new Set<string>();
    const servers = catalog.request?.mcp_servers ?? [];
    if (!Array.isArray(servers) && catalog.request?.messages !== undefined)
      report({
        path: inRequest(catalog, 'mcp_servers'),
        message: 'A request\'s "mcp_servers" must be a list of servers.',
      });
    asArray(servers).forEach((server, index) => {
      const path = inRequest(catalog, 'mcp_servers', index);
      if (!isObject(server))
        return report({ path, message: `${quote(server)} is not a server. Each must be an object.` });
      const { name, url } = server;
      const subject = `The MCP server ${quote(name ?? index)}`;
      for (const fault of fieldFaults(server, SERVER, path))
        if (fault.kind !== 'unknown') report(toReport(fault, subject));
      // The address can hold a token, so the message leaves it out.
      if (typeof url === 'string' && !/^https:\/\//i.test(url))
        report({ path: [...path, 'url'], message: `${subject} has an address that does not start with https://.` });
      if (typeof name !== 'string') return;
      if (seen.has(name)) report({ path: [...path, 'name'], message: `${subject} is declared twice.` });
      seen.add(name);
    });
  },
};
