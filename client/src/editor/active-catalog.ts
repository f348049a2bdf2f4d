import * as vscode from 'vscode';
import type { InDocument } from '../../../server/src/shared/protocol.ts';
import { isPanel } from './documents.ts';
import type { LanguageServer } from './language-server.ts';
import { debounced, latestOnly } from './latest.ts';
import { wasDone } from './notify.ts';
import type { Programs } from './programs.ts';

const TYPING_PAUSE_MS = 120;

/** The catalog that was last in an editor, directly or through its saved searches. */
export class ActiveCatalog implements vscode.Disposable {
  uri: string | undefined;
  /** False once the active editor shows neither it nor the panel. */
  isInFront = false;
  readonly #server: LanguageServer;
  readonly #programs: Programs;
  readonly #changed = new vscode.EventEmitter<void>();
  readonly #subscriptions: { dispose: () => unknown }[];
  /** Fires on a switch to another catalog, in the pauses of editing, and when files change on disk. */
  readonly onDidChange = this.#changed.event;
  readonly update = latestOnly(() => this.#follow());

  constructor(server: LanguageServer, programs: Programs) {
    this.#server = server;
    this.#programs = programs;
    this.#subscriptions = [
      this.#changed,
      vscode.window.onDidChangeActiveTextEditor(this.update),
      server.onDidChangeFiles(this.update),
      server.onDidChange(debounced(this.update, TYPING_PAUSE_MS)),
    ];
    void this.update();
  }

  /** The catalog that a command is about: the one it was invoked on, or the active one. */
  async forCommand(target?: vscode.Uri | InDocument): Promise<string | undefined> {
    await this.update();
    const named =
      target &&
      (await this.#server.request('toolwright/catalogOf', {
        uri: target instanceof vscode.Uri ? target.toString() : target.uri,
      }));
    // The catalog that happens to be active must not stand in for one that was named.
    if (target && !wasDone(named ?? null)) return undefined;
    this.uri = named?.uri ?? this.uri;
    if (!this.uri) void vscode.window.showInformationMessage('Open a file that defines tools first.');
    return this.uri;
  }

  /** After a reload, no editor need be active. The panel remembers what it was about. */
  restore(uri: string | undefined): void {
    this.uri ??= uri;
    void this.update();
  }

  dispose(): void {
    for (const subscription of this.#subscriptions) subscription.dispose();
  }

  async #follow(): Promise<void> {
    const document = vscode.window.activeTextEditor?.document;
    // The code of a program may be in a language that the server is never sent.
    const [program] = document ? this.#programs.around(document) : [];
    const uri = program ? vscode.Uri.file(program.folder) : document && this.#server.isOurs(document) && document.uri;
    const found = uri ? await this.#server.request('toolwright/catalogOf', { uri: uri.toString() }) : null;
    this.uri = found?.uri ?? this.uri;
    this.isInFront = found !== null || isPanel(vscode.window.tabGroups.activeTabGroup.activeTab);
    await vscode.commands.executeCommand('setContext', 'toolwright.inCatalog', found !== null);
    this.#changed.fire();
  }
}
