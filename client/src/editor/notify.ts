import * as vscode from 'vscode';
import type { Refusal } from '../../../server/src/protocol.ts';

/** Notifications turn `[text](command:…)` into a link, and quick picks `$(name)` into an icon. */
export function asPlainText(text: string): string {
  return text.replaceAll('](', ']\u200b(').replaceAll('$(', '$\u200b(');
}

/** Shows the reason if the server refused. */
export function wasDone<Result extends object>(outcome: Result | Refusal | null): outcome is Result {
  if (outcome && !('refused' in outcome)) return true;
  void vscode.window.showWarningMessage(asPlainText(outcome?.refused ?? 'This file no longer holds a catalog.'));
  return false;
}
