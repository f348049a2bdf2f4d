// MCP servers and an OAuth authorisation server, on loopback.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json, text } from 'node:stream/consumers';
import { replyTo } from './mcp-answers.js';

export async function serve(handle) {
  const server = createServer((request, response) => void handle(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  return { origin, url: `${origin}/mcp`, close: () => server.close().closeAllConnections() };
}

const sendJson = (response, body, status = 200) =>
  response
    .writeHead(status, { 'content-type': 'application/json' })
    .end(typeof body === 'string' ? body : JSON.stringify(body));
const startStream = (response) => response.writeHead(200, { 'content-type': 'text/event-stream' });

/** `transport` is `json` or `stream` for Streamable HTTP, or the older `sse`. The rest is for `replyTo`. */
export async function startMcpServer({ transport = 'json', authority, ...settings } = {}) {
  const streams = new Map();
  const requests = [];
  const server = await serve(async (request, response) => {
    requests.push(`${request.method} ${request.url}`);
    if (request.url === '/resource')
      return sendJson(response, { resource: server.url, authorization_servers: [authority.origin] });
    if (authority && !authority.accepted.has(request.headers.authorization?.replace('Bearer ', '')))
      return response
        .writeHead(401, { 'www-authenticate': `Bearer resource_metadata="${server.origin}/resource", scope="tools"` })
        .end();

    if (transport === 'sse' && request.method === 'GET') {
      const endpoint = `/messages?session=1234567890123456789${streams.size}`;
      streams.set(endpoint, response);
      return startStream(response).write(`event: endpoint\ndata: ${endpoint}\n\n`);
    }
    const stream = streams.get(request.url);
    if (request.method !== 'POST' || (transport === 'sse' && !stream)) return response.writeHead(405).end();
    const reply = replyTo(await json(request), settings);
    if (reply && stream) stream.write(`data: ${reply}\n\n`);
    if (!reply || stream) return response.writeHead(202).end();
    if (reply.includes('-32022')) return sendJson(response, reply, 400);
    return transport === 'json' ? sendJson(response, reply) : startStream(response).end(`data: ${reply}\r\n\r\n`);
  });
  return { ...server, requests };
}

/** It signs anybody in. `metadata` overrides what it says of itself, and `answer` what it sends the browser back with. */
export async function startAuthority({ metadata, answer = { code: 'made-up-code' }, refreshes = true } = {}) {
  const accepted = new Set();
  const headers = [];
  let asked;
  let issued = 0;
  const routes = {
    '/.well-known/oauth-authorization-server': (_request, response) =>
      sendJson(response, {
        issuer: server.origin,
        authorization_endpoint: `${server.origin}/authorize`,
        token_endpoint: `${server.origin}/token`,
        registration_endpoint: `${server.origin}/register`,
        response_types_supported: ['code'],
        code_challenge_methods_supported: ['S256'],
        ...metadata,
      }),
    '/register': async (request, response) =>
      sendJson(response, { ...(await json(request)), client_id: 'made+up&client' }, 201),
    '/authorize': (_request, response, query) => {
      if (query.get('client_id') !== 'made+up&client' || query.get('scope') !== 'tools')
        return response.writeHead(400).end();
      asked = query;
      const back = new URLSearchParams({ ...answer, state: query.get('state') });
      return response.writeHead(302, { location: `${query.get('redirect_uri')}?${back.toString()}` }).end();
    },
    '/token': async (request, response) => {
      const form = new URLSearchParams(await text(request));
      const challenge = createHash('sha256')
        .update(form.get('code_verifier') ?? '')
        .digest('base64url');
      const isValid = form.has('code')
        ? challenge === asked.get('code_challenge')
        : refreshes && form.get('refresh_token') === 'made-up-refresh';
      if (!isValid) return sendJson(response, { error: 'invalid_grant' }, 400);
      const token = `made-up-token-${++issued}`;
      accepted.add(token);
      return sendJson(response, { access_token: token, token_type: 'Bearer', refresh_token: 'made-up-refresh' });
    },
  };
  const server = await serve((request, response) => {
    const { pathname, searchParams } = new URL(request.url, server.origin);
    headers.push(...Object.keys(request.headers));
    return routes[pathname]?.(request, response, searchParams) ?? response.writeHead(404).end();
  });
  return { ...server, accepted, headers };
}
