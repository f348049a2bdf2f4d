import * as vscode from 'vscode';
import { oneOf } from '../../../server/src/shared/prose.ts';
import {
  liveTarget,
  PROVIDER_IDS,
  PROVIDERS,
  type LiveTarget,
  type ProviderId,
} from '../../../server/src/shared/providers.ts';
import type { Refusal } from '../../../server/src/shared/refusal.ts';
import type { Api } from '../claude/api.ts';
import { openConnection, type Connection } from '../claude/providers/connect.ts';
import type { Environment } from '../claude/providers/variables.ts';
import { wasDone } from './notify.ts';

const KEY = 'toolwright.apiKey';
const AGREED_ADDRESS = 'toolwright.agreedAddress';
/** They have machine scope, so no workspace can redirect a catalog or a key. */
const SETTINGS = ['provider', 'baseUrl', 'workspaceId'];

/** The provider, the key, and the user's consent to send catalogs to an address. */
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

  get target(): LiveTarget {
    return liveTarget(chosenProvider() ?? 'anthropic', setting('model'));
  }

  get model(): string {
    return this.target.model;
  }

  async setKey(): Promise<boolean> {
    const prompt = "Kept in VS Code's secret storage, and used only when you run something on the API";
    const key = (
      await vscode.window.showInputBox({ title: 'Anthropic API key', prompt, password: true, ignoreFocusOut: true })
    )?.trim();
    if (!key) return false;
    await this.#context.secrets.store(KEY, key);
    const { platform } = this.target;
    const unused = platform === 'anthropic' ? '' : ` It is not used while toolwright.provider is "${platform}".`;
    void vscode.window.showInformationMessage(`The API key is stored in VS Code's secret storage.${unused}`);
    return true;
  }

  async clearKey(): Promise<void> {
    await this.#context.secrets.delete(KEY);
    const fallback = process.env.ANTHROPIC_API_KEY ? ' ANTHROPIC_API_KEY is set, and is used instead.' : '';
    void vscode.window.showInformationMessage(`The stored API key is removed.${fallback}`);
  }

  async connect(model = this.model): Promise<Api | Refusal | 'no-key' | 'declined'> {
    const platform = chosenProvider();
    if (!platform) return { refused: `The setting toolwright.provider must be ${oneOf(PROVIDER_IDS)}.` };
    // The stored key and the address that is set are for the Claude API alone.
    const environment = platform === 'anthropic' ? await this.#claudeApiVariables() : process.env;
    if (!environment) return 'no-key';
    const connection = await openConnection(platform, environment);
    if ('refused' in connection)
      return {
        refused:
          platform === 'anthropic'
            ? connection.refused.replace('ANTHROPIC_BASE_URL', 'the setting toolwright.baseUrl')
            : `${connection.refused} VS Code reads its environment when it starts.`,
      };
    if (!(await this.#hasConsent(connection))) return 'declined';
    const { Api } = await import('../claude/api.ts');
    return new Api(connection, { model });
  }

  /** Nothing if the user gives no key or no consent, or has been told what else is missing. */
  async connectAskingForKey(model = this.model): Promise<Api | undefined> {
    let api = await this.connect(model);
    if (api === 'no-key' && (await this.setKey())) api = await this.connect(model);
    return typeof api !== 'string' && wasDone(api) ? api : undefined;
  }

  async #claudeApiVariables(): Promise<Environment | undefined> {
    const key = (await this.#context.secrets.get(KEY)) ?? process.env.ANTHROPIC_API_KEY?.trim();
    if (!key) return undefined;
    return {
      ANTHROPIC_API_KEY: key,
      ANTHROPIC_BASE_URL: setting('baseUrl'),
      ANTHROPIC_WORKSPACE_ID: setting('workspaceId') || process.env.ANTHROPIC_WORKSPACE_ID,
    };
  }

  async #hasConsent({ provider, address }: Connection): Promise<boolean> {
    const destination = `${provider} ${address}`;
    if (this.#context.globalState.get(AGREED_ADDRESS) === destination) return true;
    const isClaudeApi = provider === 'anthropic';
    const billing = `Searches and drafts are billed to your ${isClaudeApi ? 'API key' : 'account there'}. No tool is run.`;
    const answer = await vscode.window.showInformationMessage(
      `Send this catalog to ${isClaudeApi ? new URL(address).host : PROVIDERS[provider].name}?`,
      {
        modal: true,
        detail: `The tool definitions and searches go to ${address}\n\n${billing} You are asked again when the provider or the address changes.`,
      },
      'Send',
    );
    if (answer) await this.#context.globalState.update(AGREED_ADDRESS, destination);
    return answer !== undefined;
  }
}

/** Nothing if it is misspelt: the catalog must not then go to the default. */
function chosenProvider(): ProviderId | undefined {
  return PROVIDER_IDS.find((id) => id === setting('provider'));
}

function setting(name: string): string | undefined {
  return vscode.workspace.getConfiguration('toolwright').get<string>(name);
}
