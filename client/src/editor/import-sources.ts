// Asks the user what to import.
import { readdir, readFile } from 'node:fs/promises';
import { basename, extname, join } from 'node:path';
import * as vscode from 'vscode';
import { decode, exactText } from '../../../server/src/shared/encoding.ts';
import { EMPTY_FOLDER, suggestPrefix } from '../../../server/src/shared/import.ts';
import { asPlainText } from '../../../server/src/shared/plain-text.ts';
import { IMPORTED_EXTENSIONS } from '../../../server/src/sources/formats.ts';
import { askServer, configuredServers, pickConfigured, type PickedServer } from './server-picks.ts';

export interface PickedPath {
  label: string;
  prefix: string;
  path: string;
  isFolder: boolean;
}
export type PickedSource = PickedPath | PickedServer;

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
              pick: () => pickConfigured(configured, IMPORT_TITLE),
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
  const server = await askServer(IMPORT_TITLE);
  if (!server) return [];
  const prefix = await askPrefix(server.name);
  return prefix === undefined ? [] : [{ label: server.name, prefix, server }];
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
