import * as vscode from 'vscode';
import { asPlainText } from '../../../server/src/shared/plain-text.ts';
import { reveal } from './documents.ts';
import { wasDone } from './notify.ts';
import type { Services } from './services.ts';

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
  if (!wasDone(found)) return;
  await reveal(found.uri, found.range);
  // The hover shows our finding where it stands, with its quick fixes.
  if (found.hasFinding) await vscode.commands.executeCommand('editor.action.showHover');
  else void vscode.window.showInformationMessage(asPlainText(found.message));
}
