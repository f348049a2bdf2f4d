import * as vscode from 'vscode';
import type { Range } from '../../../server/src/protocol.ts';

export function toRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

export function fileNameOf(uri: string): string {
  return vscode.Uri.parse(uri).path.split('/').at(-1)!;
}

/** Shows a document in the group where it already is, so that it never covers the panel. */
export async function reveal(uri: string, range?: Range, preserveFocus = false): Promise<void> {
  const shows = ({ input }: vscode.Tab): boolean =>
    input instanceof vscode.TabInputText && input.uri.toString() === uri;
  const viewColumn =
    vscode.window.tabGroups.all.find(({ tabs }) => tabs.some(shows))?.viewColumn ?? vscode.ViewColumn.One;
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
