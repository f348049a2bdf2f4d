import * as vscode from 'vscode';
import { DEFAULT_BASE_URL, DEFAULT_MODEL } from '../../../server/src/shared/defaults.ts';
import type { Api } from '../claude/api.ts';

const KEY = 'toolwright.apiKey';
const AGREED_ADDRESS = 'toolwright.agreedAddress';
const SETTINGS = ['provider', 'baseUrl', 'workspaceId'];

/** The key, and the user's consent to send catalogs to an address. */
export class Account implements vscode.Disposable {
  readonly #changes = new vscode.EventEmitter<void>();
  /** Fires when the key, the provider or the address has changed, in this window or another. */
  readonly onDidChange = this.#changes.event;
  readonly #listeners: vscode.Disposable[];
  readonly #context: vscode.ExtensionContext;

  constructor(context: vscode.ExtensionContext) {
    this.#context = context;
    this.#listeners = [
      context.secrets.onDidChange(({ key }) => key === KEY && this.#changes.fire()),
      vscode.workspace.onDidChangeConfiguration(
        (event) => SETTINGS.some((name) => event.affectsConfiguration(`toolwright.${name}`)) && this.#changes.fire(),
      ),
    ];
  }

  dispose(): void {
    vscode.Disposable.from(...this.#listeners, this.#changes).dispose();
  }

  get model(): string {
    return vscode.workspace.getConfiguration('toolwright').get<string>('model') || DEFAULT_MODEL;
  }

  async setKey(): Promise<boolean> {
    const prompt = "Kept in VS Code's secret storage, and used only when you run something on the API";
    const key = (
      await vscode.window.showInputBox({ title: 'Anthropic API key', prompt, password: true, ignoreFocusOut: true })
    )?.trim();
    if (!key) return false;
    await this.#context.secrets.store(KEY, key);
    void vscode.window.showInformationMessage("The API key is stored in VS Code's secret storage.");
    return true;
  }

  async clearKey(): Promise<void> {
    await this.#context.secrets.delete(KEY);
    const fallback = process.env.ANTHROPIC_API_KEY ? ' ANTHROPIC_API_KEY is set, and is used instead.' : '';
    void vscode.window.showInformationMessage(`The stored API key is removed.${fallback}`);
  }

  async connect(model = this.model): Promise<Api | 'no-key' | 'declined'> {
    const apiKey = (await this.#context.secrets.get(KEY)) ?? process.env.ANTHROPIC_API_KEY?.trim();
    if (!apiKey) return 'no-key';
    // The setting has machine scope, so no workspace can redirect the key.
    const baseUrl = vscode.workspace.getConfiguration('toolwright').get<string>('baseUrl') || DEFAULT_BASE_URL;
    if (!(await this.#hasConsent(baseUrl))) return 'declined';
    const { Api } = await import('../claude/api.ts');
    return new Api({ apiKey, baseUrl }, { model });
  }

  /** Nothing if the user gives no key, or no consent. */
  async connectAskingForKey(model = this.model): Promise<Api | undefined> {
    let api = await this.connect(model);
    if (api === 'no-key' && (await this.setKey())) api = await this.connect(model);
    return typeof api === 'string' ? undefined : api;
  }

  async #hasConsent(address: string): Promise<boolean> {
    if (this.#context.globalState.get(AGREED_ADDRESS) === address) return true;
    const detail =
      'The tool definitions and searches are sent there, and each request is billed to your API key. No tool is run. You are asked once for each address.';
    const answer = await vscode.window.showInformationMessage(
      `Send this catalog to ${address}?`,
      { modal: true, detail },
      'Send',
    );
    if (answer) await this.#context.globalState.update(AGREED_ADDRESS, address);
    return answer !== undefined;
  }
}
