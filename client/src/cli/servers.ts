// Reads the MCP servers that the command line names.
import pMap from 'p-map';
import type { ImportSource } from '../../../server/src/shared/import.ts';
import { plural, quote } from '../../../server/src/shared/prose.ts';
import { parseHeader, readMcpConfig, serverFromAddress } from '../mcp/config.ts';
import type { Input, McpServer } from '../mcp/server.ts';
import { withVariables } from '../mcp/variables.ts';
import { variableForChild } from '../processes/environment.ts';
import { browserIfAttended } from './browser.ts';
import { originOfServer } from '../workflows/import-origin.ts';
import { readText } from './read.ts';
import { interruption, note } from './terminal.ts';

export interface ServerOptions {
  mcp?: string[];
  header?: string[];
  mcpConfig?: string;
  server?: string[];
  prefix?: string;
  timeout: number;
}

export type Attempt = (source: Omit<ImportSource, 'text'>, read: () => Promise<string>) => Promise<ImportSource[]>;

const SERVERS_AT_ONCE = 4;

export async function readServers(
  { mcp = [], header = [], mcpConfig, server: chosen, prefix, timeout }: ServerOptions,
  attempt: Attempt,
): Promise<ImportSource[]> {
  const configured = mcpConfig ? readMcpConfig(await readText(mcpConfig), mcpConfig) : [];
  const unknown = chosen?.find((name) => !configured.some((server) => server.name === name));
  if (mcpConfig && configured.length === 0) throw new Error(`${mcpConfig} has no "servers" or "mcpServers".`);
  if (unknown !== undefined) throw new Error(`There is no server named ${quote(unknown)} in the config.`);
  if (!header.every(parseHeader)) throw new Error('A header is written "Name: value".');
  const headers = Object.fromEntries(header.flatMap((line) => Object.entries(parseHeader(line)!)));
  const servers = [
    ...mcp.map((address) => serverFromAddress(address, { headers })),
    ...configured.filter(({ name, disabled }) => chosen?.includes(name) ?? !disabled),
  ];
  for (const { name } of chosen ? [] : configured.filter(({ disabled }) => disabled))
    note(`${name}: skipped, since the config disables it`);
  if (servers.length === 0) return [];

  const { listMcpTools } = await import('../mcp/client.ts');
  const signal = interruption();
  const read = (written: McpServer): Promise<ImportSource[]> => {
    const isConfigured = configured.includes(written);
    return attempt(
      { label: written.name, origin: originOfServer(written, isConfigured ? 'configured' : 'server'), prefix },
      async () => {
        const { server, credentials } = isConfigured
          ? withVariables(written, mcpConfig!, inputFromEnvironment)
          : { server: written, credentials: [] };
        note(`${server.name}: connecting`);
        return listMcpTools(server, {
          signal,
          credentials,
          timeoutSeconds: timeout,
          openBrowser: browserIfAttended(),
          onProgress: (count) => note(`${server.name}: ${plural(count, 'tool')}`),
        });
      },
    );
  };
  const sources = await pMap(servers, read, { concurrency: SERVERS_AT_ONCE });
  if (signal.aborted) throw new Error('Cancelled; nothing was written.');
  return sources.flat();
}

/** The command line cannot ask for `${input:api-key}`, so it reads `API_KEY`. */
function inputFromEnvironment(input: Input): string {
  const variable = input.id.toUpperCase().replace(/\W/g, '_');
  const value = variableForChild(variable, input.default);
  if (value !== undefined) return value;
  const about = input.description ? ` (${input.description})` : '';
  throw new Error(`It needs the input ${quote(input.id)}${about}. Set the variable ${variable}.`);
}
