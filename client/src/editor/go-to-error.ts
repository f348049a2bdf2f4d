import * as vscode from 'vscode';
import { asPlainText } from '../../../server/src/shared/plain-text.ts';
import type { Located } from '../../../server/src/shared/protocol.ts';
import { reveal, toRange } from './documents.ts';
import { wasDone } from './notify.ts';
import type { Services } from './services.ts';

const LONG_LINE = 1000;

export async function goToApiError({ server, catalog }: Services, given?: unknown): Promise<void> {
  const uri = await catalog.forCommand();
  if (!uri) return;
  const message =
    typeof given === 'string'
      ? given
      : await vscode.window.showInputBox({
          title: 'Go to API error',
          prompt: "Paste the API's error message or its whole response",
          placeHolder: 'tools.106.custom.input_schema: JSON schema is invalid…',
          ignoreFocusOut: true,
        });
  if (!message) return;
  const found = await server.request('toolwright/locateApiError', { uri, message });
  if (!found) return void wasDone(found);
  if ('refused' in found) return showInFull(found.refused);
  await reveal(found.uri, found.range);
  if (hoverWillShow(found)) await vscode.commands.executeCommand('editor.action.showHover');
  else showInFull(found.message);
}

/** The hover has the quick fixes too. But it shows only what is underlined, and nothing in a line that is not drawn whole. */
function hoverWillShow({ uri, range, message }: Located): boolean {
  const line = vscode.window.activeTextEditor?.document.lineAt(range.start.line);
  const isUnderlined = vscode.languages
    .getDiagnostics(vscode.Uri.parse(uri))
    .some((diagnostic) => diagnostic.message === message && diagnostic.range.isEqual(toRange(range)));
  return isUnderlined && line !== undefined && line.text.length < LONG_LINE;
}

/** A notification without a button is cut to one line, and soon goes away. */
function showInFull(message: string): void {
  void vscode.window.showWarningMessage(asPlainText(message), 'Close');
}
