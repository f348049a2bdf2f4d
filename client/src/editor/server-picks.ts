// Asks the user which MCP servers to read.
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { decode, exactText } from '../../../server/src/shared/encoding.ts';
import { suggestPrefix } from '../../../server/src/shared/import.ts';
import { asPlainText } from '../../../server/src/shared/plain-text.ts';
import { findConfigs } from '../mcp/config-paths.ts';
import { parseHeader, readMcpConfig, serverFromAddress } from '../mcp/config.ts';
import { describeServer } from '../mcp/masking.ts';
import type { McpServer } from '../mcp/server.ts';
import { wasDone } from './notify.ts';

export interface PickedServer {
  label: string;
  prefix: string;
  server: McpServer;
  configPath?: string;
}
type ConfiguredServer = Required<PickedServer>;

export async function configuredServers(): Promise<ConfiguredServer[]> {
  const folders = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath);
  const configs = findConfigs(folders).map(async (configPath) => {
    try {
      return readMcpConfig(exactText(decode(await readFile(configPath)), basename(configPath)), configPath).map(
        (server) => ({
          label: server.name,
          prefix: suggestPrefix(server.name),
          server,
          configPath,
        }),
      );
    } catch (error) {
      wasDone({ refused: (error as Error).message });
      return [];
    }
  });
  return (await Promise.all(configs)).flat();
}

export async function pickConfigured(sources: readonly ConfiguredServer[], title: string): Promise<PickedServer[]> {
  const items = sources.map((source) => ({
    source,
    label: asPlainText(source.label),
    description: vscode.workspace.asRelativePath(source.configPath),
    detail: asPlainText(describeServer(source.server)),
  }));
  const picked = await vscode.window.showQuickPick(items, {
    title,
    placeHolder: "Each server's name becomes the prefix of its tools",
    canPickMany: true,
    ignoreFocusOut: true,
  });
  return picked?.map(({ source }) => source) ?? [];
}

export async function askServer(title: string): Promise<McpServer | undefined> {
  const address = await vscode.window.showInputBox({
    title,
    prompt: 'A command that starts the server, or its URL',
    placeHolder: 'npx -y @modelcontextprotocol/server-memory',
    ignoreFocusOut: true,
  });
  if (!address?.trim()) return undefined;
  const server = serverFromAddress(address.trim(), { cwd: vscode.workspace.workspaceFolders?.[0]?.uri.fsPath });
  if ('url' in server && !(await askHeaders(server.headers, title))) return undefined;
  return server;
}

/** Adds to `headers`, and returns false if the user backs out. */
async function askHeaders(headers: Record<string, string>, title: string): Promise<boolean> {
  const line = await vscode.window.showInputBox({
    title,
    prompt: 'A header such as "Authorization: Bearer …", or nothing to go on. A server with OAuth needs none',
    password: true,
    ignoreFocusOut: true,
    validateInput: (text) => (text === '' || parseHeader(text) ? undefined : 'A header is written "Name: value".'),
  });
  return line ? askHeaders(Object.assign(headers, parseHeader(line)), title) : line !== undefined;
}
