import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import {
  Client,
  StreamableHTTPClientTransport,
  type StandardSchemaV1,
  type Transport,
} from '@modelcontextprotocol/client';
import type { Json, JsonObject } from '../../../server/src/shared/json.ts';
import { environmentForChild } from '../processes/environment.ts';
import { startProcess } from '../processes/lifetime.ts';
import { credentialsOf, findLeak, type Credential } from './credentials.ts';
import { maskerFor } from './masking.ts';
import type { McpServer } from './server.ts';
import { ProcessTransport } from './transport.ts';
import manifest from '../../../package.json' with { type: 'json' };

export interface ListOptions {
  signal: AbortSignal;
  timeoutSeconds: number;
  /** Beyond those that show in the server's own settings. */
  credentials?: readonly Credential[];
  onProgress?: (tools: number) => void;
}

interface Page {
  tools?: Json[];
  nextCursor?: string;
}

/** The client's own schema drops a whole page over one faulty tool, which is what a user comes here to find. */
const ANY_PAGE: StandardSchemaV1<unknown, Page> = {
  '~standard': { version: 1, vendor: manifest.name, validate: (value) => ({ value: value as Page }) },
};

/** A server's tools as JSON text, exactly as it lists them. If one holds a credential, the whole list is refused. */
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
  let tools: Json[] | undefined;
  try {
    signal.throwIfAborted();
    transport =
      'url' in server
        ? new StreamableHTTPClientTransport(new URL(server.url), { requestInit: { headers: server.headers } })
        : new ProcessTransport(startProcess(server.command, server.args, { cwd: server.cwd, env }));
    const stopped = Promise.race([once(signal, 'abort'), once(timeout, 'abort')]).then(() => undefined);
    tools = await Promise.race([readPages(client, transport, 2000 * timeoutSeconds, onProgress), stopped]);
    if (!tools) throw new Error(signal.aborted ? 'Cancelled.' : `It did not answer within ${timeoutSeconds} s.`);
  } catch (error) {
    const output = transport instanceof ProcessTransport ? transport.output : '';
    // oxlint-disable-next-line preserve-caught-error -- the cause can hold a credential
    throw new Error(describeFailure(error, output, mask));
  } finally {
    await transport?.close().catch(() => {});
  }

  const leak = findLeak(tools, credentials);
  if (!leak) return JSON.stringify(tools);
  const name = mask(JSON.stringify((leak.tool as JsonObject).name ?? ''));
  throw new Error(`Its tool ${name} holds the value of ${leak.origin}, so none of its tools was imported.`);
}

async function readPages(
  client: Client,
  transport: Transport,
  timeout: number,
  onProgress: ListOptions['onProgress'],
): Promise<Json[]> {
  await client.connect(transport, { timeout });
  const tools: Json[] = [];
  const seen = new Set<string | undefined>();
  for (let cursor: string | undefined; !seen.has(cursor);) {
    seen.add(cursor);
    const page = await client.request(
      { method: 'tools/list', params: cursor === undefined ? {} : { cursor } },
      ANY_PAGE,
      { timeout },
    );
    tools.push(...(page.tools ?? []));
    onProgress?.(tools.length);
    cursor = page.nextCursor || undefined;
  }
  return tools;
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
