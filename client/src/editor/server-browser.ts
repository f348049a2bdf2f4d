import { once } from 'node:events';
import * as vscode from 'vscode';
import { asPlainText } from '../../../server/src/shared/plain-text.ts';

/** VS Code asks first, unless the user already trusts the address's domain. */
export async function openBrowser(url: URL, serverName: string, over: AbortSignal): Promise<void> {
  const title = asPlainText(`Sign in to ${serverName} in your browser.`);
  const ended = once(over, 'abort');
  void vscode.window.withProgress({ location: vscode.ProgressLocation.Notification, title }, () => ended);
  // A `Uri` would decode the query's `%26` and `%2B`. VS Code opens a string as it is written.
  if (!(await vscode.env.openExternal(url.href as unknown as vscode.Uri))) throw new Error('The page was not opened.');
}
