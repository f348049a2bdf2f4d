import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { Client, StreamableHTTPClientTransport, type Transport } from '@modelcontextprotocol/client';
import type { JsonObject } from '../../../server/src/shared/json.ts';
import { environmentForChild } from '../processes/environment.ts';
import { startProcess } from '../processes/lifetime.ts';
import { credentialsOf, findLeak, type Credential } from './credentials.ts';
import { readListing, type Listing } from './listing.ts';
import { maskerFor } from './masking.ts';
import type { McpServer, OpenBrowser } from './server.ts';
import { ProcessTransport } from './transport.ts';
import manifest from '../../../package.json' with { type: 'json' };

export interface ListOptions {
  signal: AbortSignal;
  timeoutSeconds: number;
  /** Beyond those that show in the server's own settings. */
  credentials?: readonly Credential[];
  onProgress?: (tools: number) => void;
  /** Without it, a server that needs a sign-in fails at once. */
  openBrowser?: OpenBrowser | undefined;
}

/** A server's `Listing` as JSON text, with the tools exactly as it gives them. One that holds a credential is refused. */
export async function listMcpTools(
  server: McpServer,
  { signal, timeoutSeconds, credentials: given = [], onProgress }: ListOptions,
): Promise<string> {
  const env =
    'command' in server
      ? {
          ...environmentForChild(),
          ...(server.envFile && (parseEnv(readFileSync(server.envFile, 'utf8')) as object)),
          ...server.env,
        }
      : {};
  const credentials = [...given, ...credentialsOf(server, env)];
  const mask = maskerFor(server, credentials);
  const client = new Client({ name: manifest.name, version: manifest.version });
  const timeout = AbortSignal.timeout(timeoutSeconds * 1000);
  let transport: Transport | undefined;
  let listing: Listing | undefined;
  try {
    signal.throwIfAborted();
    transport =
      'url' in server
        ? new StreamableHTTPClientTransport(new URL(server.url), { requestInit: { headers: server.headers } })
        : new ProcessTransport(startProcess(server.command, server.args, { cwd: server.cwd, env }));
    const stopped = Promise.race([once(signal, 'abort'), once(timeout, 'abort')]).then(() => undefined);
    const options = { timeout: 2000 * timeoutSeconds };
    listing = await Promise.race([
      client.connect(transport, options).then(() => readListing(client, options, onProgress)),
      stopped,
    ]);
    if (!listing) throw new Error(signal.aborted ? 'Cancelled.' : `It did not answer within ${timeoutSeconds} s.`);
  } catch (error) {
    const output = transport instanceof ProcessTransport ? transport.output : '';
    // oxlint-disable-next-line preserve-caught-error -- the cause can hold a credential
    throw new Error(describeFailure(error, output, mask));
  } finally {
    await transport?.close().catch(() => {});
  }

  const { tools, serverInfo, instructions } = listing;
  const leak = findLeak([...tools, serverInfo?.name ?? '', instructions ?? ''], credentials);
  if (!leak) return JSON.stringify(listing);
  const holder = tools.includes(leak.tool)
    ? `Its tool ${mask(JSON.stringify((leak.tool as JsonObject).name ?? ''))}`
    : 'What it says of itself';
  throw new Error(`${holder} holds the value of ${leak.origin}, so none of its tools was read.`);
}

function describeFailure(error: unknown, output: string, mask: (text: string) => string): string {
  const { message, cause, code } = error as NodeJS.ErrnoException;
  const reason =
    code === 'ENOENT'
      ? 'Its command or folder was not found.'
      : `${message.replace(/\.$/, '')}${cause instanceof Error ? ` (${cause.message})` : ''}.`;
  const lines = mask(output).trim().split(/\r?\n/);
  const said = lines.find((line) => /^(npm )?[\w.]*(error|exception)\b/i.test(line)) ?? lines.at(-1);
  return mask(reason).slice(0, 400) + (said ? ` It said: ${said.trim().slice(0, 300)}` : '');
}
