import * as vscode from 'vscode';
import type { Range } from '../../../server/src/shared/span.ts';
import { PANEL_TYPE } from '../panel/messages.ts';

export function toRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

export function fileNameOf(uri: string): string {
  return vscode.Uri.parse(uri).path.split('/').at(-1)!;
}

/** The group that has the document already, or else the first; but never one in which it would cover the panel. */
function columnFor(uri: string): vscode.ViewColumn {
  const { all } = vscode.window.tabGroups;
  const free = all.filter(({ activeTab }) => !isPanel(activeTab));

  return (
    (free.find(({ tabs }) => tabs.some((tab) => shows(tab, uri))) ?? free[0])?.viewColumn ?? vscode.ViewColumn.Beside
  );
}

function shows({ input }: vscode.Tab, uri: string): boolean {
  return input instanceof vscode.TabInputText && input.uri.toString() === uri;
}

export function hasTab(uri: string): boolean {
  return vscode.window.tabGroups.all.some(({ tabs }) => tabs.some((tab) => shows(tab, uri)));
}

export function isPanel(tab: vscode.Tab | undefined): boolean {
  return tab?.input instanceof vscode.TabInputWebview && tab.input.viewType.endsWith(PANEL_TYPE);
}

export async function reveal(uri: string, range?: Range, preserveFocus = false): Promise<void> {
  const viewColumn = columnFor(uri);
  const editor = await vscode.window.showTextDocument(await vscode.workspace.openTextDocument(vscode.Uri.parse(uri)), {
    viewColumn,
    preserveFocus,
    preview: false,
  });
  if (!range) return;
  editor.selection = new vscode.Selection(toRange(range).start, toRange(range).end);
  editor.revealRange(toRange(range), vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}

/** Returns whether the file now holds the document's text. */
export async function saveDocument(uri: string): Promise<boolean> {
  const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(uri));
  if (document.isDirty) await document.save();
  return !document.isDirty;
}
