// Asks the user what to import.
import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { basename, extname, join } from 'node:path';
import * as vscode from 'vscode';
import { decode, exactText } from '../../../server/src/shared/encoding.ts';
import { EMPTY_FOLDER, suggestPrefix } from '../../../server/src/shared/import.ts';
import { asPlainText } from '../../../server/src/shared/plain-text.ts';
import { IMPORTED_EXTENSIONS } from '../../../server/src/sources/formats.ts';
import { desktopConfigPath, parseHeader, readMcpConfig, serverFromAddress } from '../mcp/config.ts';
import { describeServer } from '../mcp/masking.ts';
import type { McpServer } from '../mcp/server.ts';
import { wasDone } from './notify.ts';

interface Labelled {
  label: string;
  prefix: string;
}
export type PickedPath = Labelled & { path: string; isFolder: boolean };
export type PickedSource = PickedPath | (Labelled & { server: McpServer; configPath?: string });

type Choice = vscode.QuickPickItem & { pick?: () => Promise<PickedSource[]> };

export const IMPORT_TITLE = 'Import tools';

export async function readTextFile(path: string): Promise<string> {
  return exactText(decode(await readFile(path)), basename(path));
}

/** A folder that holds no tools in code stands for the files in it, as when each tool has its own. */
export async function filesIn(folder: string): Promise<string[]> {
  const names = (await readdir(folder)).filter((name) => IMPORTED_EXTENSIONS.includes(extname(name).slice(1)));
  if (names.length === 0) throw new Error(EMPTY_FOLDER);
  return names.sort().map((name) => join(folder, name));
}

/** Sources are added one kind at a time, until the user says that the list is complete. */
export async function pickSources(): Promise<PickedSource[] | undefined> {
  const picked: PickedSource[] = [];
  const configured = await configuredServers();
  for (;;) {
    const choices: Choice[] = [
      ...(picked.length > 0
        ? [{ label: '$(check) Import', description: asPlainText(picked.map(({ label }) => label).join(', ')) }]
        : []),
      ...(configured.length > 0
        ? [
            {
              label: '$(server) Configured MCP servers…',
              description: asPlainText(configured.map(({ label }) => label).join(', ')),
              pick: () => pickConfigured(configured),
            },
          ]
        : []),
      {
        label: '$(file) Files…',
        description: 'JSON, YAML, TypeScript or Python',
        pick: () => pickPaths('files'),
      },
      {
        label: '$(folder) A folder…',
        description: 'a package of code, or one file a tool',
        pick: () => pickPaths('folder'),
      },
      { label: '$(terminal) An MCP server by command or URL…', pick: pickAddress },
    ];
    const choice = await vscode.window.showQuickPick(choices, {
      title: IMPORT_TITLE,
      placeHolder: picked.length > 0 ? 'Import these, or add more' : 'Where are the tools?',
      ignoreFocusOut: true,
    });
    if (!choice?.pick) return choice && picked;
    picked.push(...(await choice.pick()));
  }
}

async function configuredServers(): Promise<(PickedSource & { server: McpServer; configPath: string })[]> {
  const inFolders = (vscode.workspace.workspaceFolders ?? []).flatMap(({ uri }) => [
    join(uri.fsPath, '.vscode', 'mcp.json'),
    join(uri.fsPath, '.mcp.json'),
  ]);
  const configs = [...inFolders, desktopConfigPath()]
    .filter((path) => existsSync(path))
    .map(async (configPath) => {
      try {
        return readMcpConfig(await readTextFile(configPath), configPath).map((server) => ({
          label: server.name,
          prefix: suggestPrefix(server.name),
          server,
          configPath,
        }));
      } catch (error) {
        wasDone({ refused: (error as Error).message });
        return [];
      }
    });
  return (await Promise.all(configs)).flat();
}

async function pickConfigured(sources: Awaited<ReturnType<typeof configuredServers>>): Promise<PickedSource[]> {
  const items = sources.map((source) => ({
    source,
    label: asPlainText(source.label),
    description: vscode.workspace.asRelativePath(source.configPath),
    detail: asPlainText(describeServer(source.server)),
  }));
  const picked = await vscode.window.showQuickPick(items, {
    title: IMPORT_TITLE,
    placeHolder: "Each server's name becomes the prefix of its tools",
    canPickMany: true,
    ignoreFocusOut: true,
  });
  return picked?.map(({ source }) => source) ?? [];
}

async function pickPaths(kind: 'files' | 'folder'): Promise<PickedSource[]> {
  const isFolder = kind === 'folder';
  const uris = await vscode.window.showOpenDialog({
    title: IMPORT_TITLE,
    canSelectMany: !isFolder,
    canSelectFiles: !isFolder,
    canSelectFolders: isFolder,
    defaultUri: vscode.workspace.workspaceFolders?.[0]?.uri,
  });
  const sources: PickedSource[] = [];
  for (const { fsPath } of uris ?? []) {
    const prefix = await askPrefix(basename(fsPath));
    if (prefix !== undefined) sources.push({ label: basename(fsPath), prefix, path: fsPath, isFolder });
  }
  return sources;
}

async function pickAddress(): Promise<PickedSource[]> {
  const address = await vscode.window.showInputBox({
    title: IMPORT_TITLE,
    prompt: 'A command that starts the server, or its Streamable HTTP URL',
    placeHolder: 'npx -y @modelcontextprotocol/server-memory',
    ignoreFocusOut: true,
  });
  if (!address?.trim()) return [];
  const server = serverFromAddress(address.trim(), { cwd: vscode.workspace.workspaceFolders?.[0]?.uri.fsPath });
  if ('url' in server && !(await askHeaders(server.headers))) return [];
  const prefix = await askPrefix(server.name);
  return prefix === undefined ? [] : [{ label: server.name, prefix, server }];
}

/** Adds to `headers`, and returns false if the user backs out. */
async function askHeaders(headers: Record<string, string>): Promise<boolean> {
  const line = await vscode.window.showInputBox({
    title: IMPORT_TITLE,
    prompt: 'A header such as "Authorization: Bearer …", or nothing to go on',
    password: true,
    ignoreFocusOut: true,
    validateInput: (text) => (text === '' || parseHeader(text) ? undefined : 'A header is written "Name: value".'),
  });
  return line ? askHeaders(Object.assign(headers, parseHeader(line))) : line !== undefined;
}

function askPrefix(label: string): Thenable<string | undefined> {
  const validateInput = (text: string): string | undefined =>
    /^[\w-]*$/.test(text) ? undefined : 'Use letters, digits, "_" and "-".';
  return vscode.window.showInputBox({
    title: IMPORT_TITLE,
    prompt: asPlainText(`A prefix for the tools of ${label}, or nothing`),
    value: suggestPrefix(label),
    validateInput,
    ignoreFocusOut: true,
  });
}
