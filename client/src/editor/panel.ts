import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import { PANEL_TYPE, type Form, type PanelState } from '../panel/messages.ts';
import { PanelSession } from './panel-session.ts';
import type { Services } from './services.ts';

/** Opens the one panel, or brings it forward. */
export class Panel implements vscode.WebviewPanelSerializer<PanelState | undefined> {
  readonly #assets: vscode.Uri;
  readonly #icon: vscode.Uri;
  readonly #services: Services;
  #open: { panel: vscode.WebviewPanel; session: PanelSession } | undefined;

  constructor(extensionUri: vscode.Uri, services: Services) {
    this.#assets = vscode.Uri.joinPath(extensionUri, 'dist');
    this.#icon = vscode.Uri.joinPath(extensionUri, 'media', 'icon.png');
    this.#services = services;
  }

  show(form: Partial<Form>): void {
    const { panel, session } =
      this.#open ?? this.#attach(vscode.window.createWebviewPanel(PANEL_TYPE, 'Toolwright', vscode.ViewColumn.Beside));
    panel.reveal();
    session.fillForm(form);
  }

  deserializeWebviewPanel(panel: vscode.WebviewPanel, state: PanelState | undefined): Promise<void> {
    this.#services.catalog.restore(state?.uri);
    if (this.#open) panel.dispose();
    else this.#attach(panel);
    return Promise.resolve();
  }

  #attach(panel: vscode.WebviewPanel): { panel: vscode.WebviewPanel; session: PanelSession } {
    const { webview } = panel;
    const session = new PanelSession(panel, this.#services);
    webview.options = { enableScripts: true, localResourceRoots: [this.#assets] };
    panel.iconPath = this.#icon;
    webview.html = this.#page(webview);
    panel.onDidDispose(() => {
      session.dispose();
      this.#open = undefined;
    });
    return (this.#open = { panel, session });
  }

  #page(webview: vscode.Webview): string {
    const nonce = randomUUID();
    const asset = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(this.#assets, name)).toString();
    return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'; base-uri 'none'; form-action 'none'">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="stylesheet" href="${asset('panel.css')}">
    <title>Toolwright</title>
  </head>
  <body><script nonce="${nonce}" src="${asset('panel.js')}"></script></body>
</html>`;
  }
}
