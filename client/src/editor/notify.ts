import * as vscode from 'vscode';
import { asPlainText } from '../../../server/src/shared/plain-text.ts';
import type { Refusal } from '../../../server/src/shared/refusal.ts';

/** Shows the reason if the server refused. */
export function wasDone<Result extends object>(outcome: Result | Refusal | null): outcome is Result {
  if (outcome && !('refused' in outcome)) return true;
  void vscode.window.showWarningMessage(asPlainText(outcome?.refused ?? 'This file no longer holds a catalog.'));
  return false;
}
