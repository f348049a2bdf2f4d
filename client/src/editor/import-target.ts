// Asks the user which catalog to import into.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import * as vscode from 'vscode';
import { IS_A_LOCK, isLockFile } from '../../../server/src/shared/files.ts';
import { asPlainText } from '../../../server/src/shared/plain-text.ts';
import { EXTENSIONS } from '../../../server/src/sources/formats.ts';
import { IMPORT_TITLE } from './import-sources.ts';
import type { Services } from './services.ts';

type Choice = vscode.QuickPickItem & { pick: () => Promise<vscode.Uri | undefined> };

const MERGES = 'keeps your flags and descriptions';

/** No save dialog is used, since it would warn of overwriting a file that is only merged into. */
export async function pickTarget(services: Services): Promise<vscode.Uri | undefined> {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? homedir();
  const active = await activeTarget(services);
  const choices: Choice[] = [
    { label: '$(new-file) A new catalog…', pick: () => askNewFile(folder) },
    { label: '$(go-to-file) Merge into a catalog…', description: MERGES, pick: () => chooseFile(folder) },
  ];
  if (active) {
    const label = `$(git-merge) Merge into ${asPlainText(vscode.workspace.asRelativePath(active))}`;
    choices.unshift({ label, description: MERGES, pick: () => Promise.resolve(active) });
  }
  const choice = await vscode.window.showQuickPick(choices, {
    title: IMPORT_TITLE,
    placeHolder: 'Where should the tools go?',
    ignoreFocusOut: true,
  });
  return choice?.pick();
}

/** A document without a file, such as the walkthrough's example, has no place for a lock. */
async function activeTarget({ server, catalog: { uri } }: Services): Promise<vscode.Uri | undefined> {
  if (!uri?.startsWith('file:')) return undefined;
  const summary = await server.request('toolwright/summary', { uri });
  const target = vscode.Uri.parse(uri);
  return summary && !summary.notDeferrable && isDataFile(target.fsPath) ? target : undefined;
}

async function chooseFile(folder: string): Promise<vscode.Uri | undefined> {
  const uris = await vscode.window.showOpenDialog({
    title: 'Choose the catalog to merge into',
    openLabel: 'Merge',
    defaultUri: vscode.Uri.file(folder),
    filters: { Catalogs: EXTENSIONS },
  });
  return uris?.[0] && vscode.Uri.file(uris[0].fsPath);
}

async function askNewFile(folder: string): Promise<vscode.Uri | undefined> {
  let value = 'tools.json';
  for (let count = 2; existsSync(join(folder, value)); count++) value = `tools-${count}.json`;
  const name = await vscode.window.showInputBox({
    title: IMPORT_TITLE,
    prompt: asPlainText(`A name for the new catalog, in the folder ${basename(folder)}`),
    value,
    valueSelection: [0, value.lastIndexOf('.')],
    validateInput: (text) => remarkOn(resolve(folder, text.trim())),
    ignoreFocusOut: true,
  });
  return name === undefined ? undefined : vscode.Uri.file(resolve(folder, name.trim()));
}

function remarkOn(path: string): string | vscode.InputBoxValidationMessage | undefined {
  if (isLockFile(path)) return IS_A_LOCK;
  if (!isDataFile(path)) return 'End the name with .json, .jsonl or .yaml.';
  const message = 'This file exists, so the tools will be merged into it.';
  return existsSync(path) ? { message, severity: vscode.InputBoxValidationSeverity.Info } : undefined;
}

function isDataFile(path: string): boolean {
  return EXTENSIONS.some((extension) => path.endsWith(`.${extension}`));
}
