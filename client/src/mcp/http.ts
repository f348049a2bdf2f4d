// MCP over HTTP, through the client's own transports.
import {
  extractWWWAuthenticateParams,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type AuthProvider,
  type FetchLike,
  type Transport,
} from '@modelcontextprotocol/client';
import { wrapLargeIntegers } from './large-integers.ts';
import { Lines } from './lines.ts';
import type { HttpServer } from './server.ts';

/** HTTP 401, with what the server says about signing in. */
export class Unauthorized extends Error {
  readonly challenge: ReturnType<typeof extractWWWAuthenticateParams>;

  constructor(response: Response) {
    super('It refused the token from signing in (HTTP 401). Check that your account may use this server.');
    this.challenge = extractWWWAuthenticateParams(response);
  }
}

export function httpTransport({ url, headers, isSse }: HttpServer, token: string | undefined): Transport {
  // Given an OAuth provider, a transport would send this server's headers to the authorisation server too.
  const authProvider: AuthProvider = {
    token: () => Promise.resolve(token),
    onUnauthorized: ({ response }) => Promise.reject(new Unauthorized(response)),
  };
  const options = { requestInit: { headers }, authProvider, fetch: fetchKeepingDigits };
  return isSse
    ? new SSEClientTransport(new URL(url), options)
    : new StreamableHTTPClientTransport(new URL(url), options);
}

/** The lines of an event stream that hold no JSON. */
const EVENT_FIELD = /^(id|event|retry)?:/;

const fetchKeepingDigits: FetchLike = async (url, init) => {
  const response = await fetch(url, init);
  if (!response.ok || !response.body) return response;
  const lines = new Lines();
  const wrap = (line: string): string => (EVENT_FIELD.test(line) ? line : wrapLargeIntegers(line));
  const wrapping = new TransformStream<string, string>({
    transform: (text, stream) => stream.enqueue(lines.add(text).map(wrap).join('')),
    flush: (stream) => stream.enqueue(wrap(lines.unfinished)),
  });
  const body = response.body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(wrapping)
    .pipeThrough(new TextEncoderStream());
  return new Response(body, response);
};
