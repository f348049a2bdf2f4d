// Finds the revision of MCP and the transport that a server speaks, and reads its listing over them.
import {
  Client,
  INVALID_PARAMS,
  INVALID_REQUEST,
  METHOD_NOT_FOUND,
  ProtocolError,
  ProtocolErrorCode,
  SdkHttpError,
  SseError,
  type Transport,
} from '@modelcontextprotocol/client';
import { startProcess } from '../processes/lifetime.ts';
import { withDeadline } from './deadline.ts';
import { httpTransport } from './http.ts';
import { readListing, type Listing } from './listing.ts';
import type { HttpServer, ProgramServer } from './server.ts';
import { ProcessTransport } from './transport.ts';
import manifest from '../../../package.json' with { type: 'json' };

export interface ConnectionOptions {
  signal: AbortSignal;
  timeoutSeconds: number;
  onProgress?: (tools: number) => void;
}

interface Route {
  open: () => Transport;
  /** `legacy` starts with `initialize`, and `auto` with the `server/discover` of 2026-07-28 and later. */
  mode: 'legacy' | 'auto';
}

/** `initialize` goes first: a newer server refuses it at once, while an older one may hang or exit at anything else. */
function inBothEras(open: Route['open']): Route[] {
  return [
    { open, mode: 'legacy' },
    { open, mode: 'auto' },
  ];
}

/** `env` is all that its process gets. */
export function listProgram(
  { command, args, cwd }: ProgramServer,
  env: Record<string, string>,
  options: ConnectionOptions,
): Promise<Listing> {
  return listOver(
    inBothEras(() => new ProcessTransport(startProcess(command, args, { cwd, env }))),
    options,
  );
}

export function listHttp(server: HttpServer, token: string | undefined, options: ConnectionOptions): Promise<Listing> {
  const sse: Route = { open: () => httpTransport({ ...server, isSse: true }, token), mode: 'legacy' };
  return listOver(server.isSse ? [sse] : [...inBothEras(() => httpTransport(server, token)), sse], options);
}

async function listOver(
  routes: readonly Route[],
  { signal, timeoutSeconds: seconds, onProgress }: ConnectionOptions,
): Promise<Listing> {
  // The client's own limit must not come first.
  const requestOptions = { timeout: 2000 * seconds };
  let transport: Transport | undefined;
  const tryRoutes = async (waiting: AbortSignal): Promise<Listing> => {
    let firstRefusal: unknown;
    for (const { open, mode } of routes) {
      await transport?.close();
      waiting.throwIfAborted();
      transport = open();
      const client = new Client({ name: manifest.name, version: manifest.version }, { versionNegotiation: { mode } });
      try {
        await client.connect(transport, requestOptions);
      } catch (error) {
        if (!refusesRoute(error)) throw error;
        firstRefusal ??= error;
        continue;
      }
      return readListing(client, requestOptions, onProgress);
    }
    throw firstRefusal;
  };
  try {
    return await withDeadline({ signal, seconds, lateMessage: `It did not answer within ${seconds} s.` }, tryRoutes);
  } catch (error) {
    throw transport instanceof ProcessTransport ? transport.explain(error) : error;
  } finally {
    await transport?.close();
  }
}

const REFUSING_CODES = new Set<number>([
  ProtocolErrorCode.UnsupportedProtocolVersion,
  METHOD_NOT_FOUND,
  INVALID_PARAMS,
  INVALID_REQUEST,
]);
const REFUSING_STATUSES = new Set([400, 404, 405]);

function refusesRoute(error: unknown): boolean {
  if (error instanceof ProtocolError) return REFUSING_CODES.has(error.code);
  if (error instanceof SdkHttpError) return REFUSING_STATUSES.has(error.data.status);
  // A web page answers a request for a stream with 200, and with no stream.
  return error instanceof SseError && (error.code === 200 || REFUSING_STATUSES.has(error.code ?? 0));
}
