import type { Origin } from '../../../server/src/shared/import.ts';
import { describeServer } from '../mcp/masking.ts';
import type { McpServer } from '../mcp/server.ts';

/** Of a server as it is written, before any variable is filled in. */
export function originOfServer(server: McpServer, kind: 'server' | 'configured'): Origin {
  return { kind, name: server.name, address: describeServer(server) };
}
