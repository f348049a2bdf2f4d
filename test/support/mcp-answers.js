// What a small MCP server answers, over any transport.
export const tool = (name) => ({
  name,
  description: `Look up the ${name} of a depot, and say what it holds.`,
  inputSchema: { type: 'object' },
});

const MODERN = '2026-07-28';

/**
 * The reply to a message, as one line, or nothing for a notification.
 * - `version` is the only revision that the server speaks.
 * - `pages` maps each cursor to its page, with `first` for none.
 * - A string such as "#12" is sent as the bare number.
 */
export function replyTo(
  { id, method, params },
  { version = '2025-11-25', pages = { first: { tools: [tool('aisle')] } }, instructions, name = 'depot' },
) {
  if (id === undefined) return undefined;
  const reply = (body) => JSON.stringify({ jsonrpc: '2.0', id, ...body }).replace(/"#(-?\d+)"/g, '$1');
  const refuse = (code, message, data) => reply({ error: { code, message, data } });
  const about = { capabilities: { tools: {} }, instructions };
  const serverInfo = { name, version: '1' };
  const isModern = version >= MODERN;
  const modern = isModern && {
    resultType: 'complete',
    ttlMs: 0,
    cacheScope: 'private',
    _meta: { 'io.modelcontextprotocol/serverInfo': serverInfo },
  };

  const asked = params?.['_meta']?.['io.modelcontextprotocol/protocolVersion'];
  if (isModern && asked !== version)
    return refuse(-32022, 'Unsupported protocol version', {
      supported: [version],
      requested: asked ?? params.protocolVersion,
    });
  if (method === 'initialize') return reply({ result: { protocolVersion: version, serverInfo, ...about } });
  if (isModern && method === 'server/discover')
    return reply({ result: { supportedVersions: [version], ...about, ...modern } });
  if (method !== 'tools/list') return refuse(-32601, 'Method not found');
  const page = pages[params.cursor ?? 'first'];
  return page ? reply({ result: { ...page, ...modern } }) : refuse(-32602, 'Invalid cursor');
}
