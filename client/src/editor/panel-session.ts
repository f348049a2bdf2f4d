import * as vscode from 'vscode';
import { isOwnFile } from '../../../server/src/shared/files.ts';
import type { Form, ToHost, ToPanel, View } from '../panel/messages.ts';
import { fileNameOf, reveal } from './documents.ts';
import { latestOnly } from './latest.ts';
import { wasDone } from './notify.ts';
import { PanelCalls } from './panel-calls.ts';
import { PanelCoverage } from './panel-coverage.ts';
import { PanelTuning } from './panel-tuning.ts';
import { saveAsTest } from './save-as-test.ts';
import type { Services } from './services.ts';
import { toolItems } from './tool-items.ts';

const CHARTED_TOOLS = 100;

/** Answers one open panel: keeps its view in step with the form and the catalog, and carries out what is clicked. */
export class PanelSession implements vscode.Disposable {
  readonly #panel: vscode.WebviewPanel;
  readonly #services: Services;
  readonly #calls: PanelCalls;
  readonly #coverage: PanelCoverage;
  readonly #tuning: PanelTuning;
  readonly #subscriptions: vscode.Disposable[];
  readonly #refresh = latestOnly(() => this.#compute());
  #form: Form | undefined;
  #view: View = {};
  #uri: string | undefined;
  /** A hidden panel loses its page, so what is meant for the form waits until a new page is ready. */
  #unsent: Partial<Form> | undefined;
  #isReady = false;

  constructor(panel: vscode.WebviewPanel, services: Services) {
    this.#panel = panel;
    this.#services = services;
    this.#calls = new PanelCalls(services, { onChange: () => this.#render(), onConnect: () => this.#keepFocus() });
    this.#coverage = new PanelCoverage(services.server, () => this.#render());
    this.#tuning = new PanelTuning(services.server, () => this.#render());
    this.#subscriptions = [
      panel.webview.onDidReceiveMessage((message: ToHost) => this.#receive(message)),
      panel.onDidChangeViewState(() => (this.#isReady &&= panel.visible)),
      services.catalog.onDidChange(this.#refresh),
      services.server.onDidChange(({ uri }) => this.#filesTouched([uri.toString()])),
      services.server.onDidChangeFiles(({ uris }) => this.#filesTouched(uris)),
      services.account.onDidChange(() => {
        this.#calls.accountChanged();
        this.#render();
      }),
    ];
  }

  fillForm(form: Partial<Form>): void {
    this.#unsent = this.#isReady ? undefined : form;
    this.#post({ type: 'form', form });
  }

  dispose(): void {
    this.#isReady = false;
    this.#calls.dispose();
    this.#coverage.stop();
    this.#tuning.dismiss();
    for (const subscription of this.#subscriptions) subscription.dispose();
  }

  /** A package goes by its folder. */
  #filesTouched(files: readonly string[]): void {
    this.#calls.catalogsTouched((uri) =>
      files.some((file) => file === uri || (file.startsWith(`${uri}/`) && !isOwnFile(file))),
    );
  }

  #post(message: ToPanel): void {
    if (this.#isReady) void this.#panel.webview.postMessage(message);
  }

  #render(): void {
    const { catalog, budget } = this.#view;
    const live = catalog && this.#form && this.#calls.liveFor(catalog.uri, this.#form.search);
    const count = catalog && budget && this.#calls.countFor(catalog.uri, budget);
    const { coverage, isUpdating: isCoverageUpdating } = this.#coverage;
    this.#post({
      type: 'view',
      view: { ...this.#view, live, count, coverage, isCoverageUpdating, tuning: this.#tuning.run },
    });
  }

  /** A quick pick gives the focus back to the panel, but not to anything in its page. */
  #takeFocus(): void {
    this.#panel.reveal();
    this.fillForm({});
  }

  /** The same goes for a dialog, but there may have been none, so the focus stays on what had it. */
  #keepFocus(): void {
    if (this.#isReady && this.#panel.active) this.#post({ type: 'refocus' });
  }

  async #compute(): Promise<void> {
    const { server, catalog } = this.#services;
    const { uri } = catalog;
    if (uri !== this.#uri) this.#tuning.dismiss();
    this.#uri = uri;
    if (!this.#form || !this.#isReady) return;
    const { tab, search, subject } = this.#form;
    const searches = tab === 'search' && search.text !== '' && search.mode !== 'task';
    const [summary, preview, verdict, budget] = !uri
      ? []
      : await Promise.all([
          server.request('toolwright/summary', { uri }),
          searches ? server.request('toolwright/preview', { uri, search }) : null,
          searches && subject ? server.request('toolwright/whyNot', { uri, search, name: subject }) : null,
          tab === 'budget' ? server.request('toolwright/budget', { uri, heaviest: CHARTED_TOOLS }) : null,
          this.#calls.verify(uri),
        ]);
    this.#view =
      uri && summary
        ? {
            catalog: { ...summary, name: fileNameOf(uri), uri },
            preview: preview ?? undefined,
            verdict: verdict ?? undefined,
            budget: budget ?? undefined,
          }
        : {};
    if (uri && summary && tab === 'coverage') void this.#coverage.follow(uri, this.#form.coverage ?? {});
    else this.#coverage.stop();
    this.#render();
  }

  async #receive(message: ToHost): Promise<unknown> {
    switch (message.type) {
      case 'ready':
        this.#isReady = true;
        return this.#unsent && this.fillForm(this.#unsent);
      case 'form':
        // A call that is no longer shown could not be cancelled.
        if (this.#uri && !this.#calls.liveFor(this.#uri, message.form.search)) this.#calls.cancel(this.#uri, 'search');
        this.#form = message.form;
        return this.#refresh();
      case 'dismissTuning':
        this.#tuning.dismiss();
        return this.#render();
      case 'open':
        return reveal(message.uri, message.range);
      case 'openSettings':
        return vscode.commands.executeCommand('workbench.action.openSettings', 'toolwright');
      case 'import':
        return vscode.commands.executeCommand('toolwright.import');
      default:
        return this.#uri && this.#form && this.#act(message, this.#uri, this.#form);
    }
  }

  async #act(message: ToHost, uri: string, form: Form): Promise<unknown> {
    const { server, account } = this.#services;
    switch (message.type) {
      case 'reveal': {
        const found = await server.request('toolwright/locateTool', { ...message, uri });
        return found && reveal(found.uri, found.range, true);
      }
      case 'toggle':
        return wasDone(await server.request('toolwright/setDeferred', { ...message, uri }));
      case 'setUp':
        return vscode.commands.executeCommand('toolwright.setUpSearch', { uri });
      case 'tune':
        return this.#tuning.start(uri);
      case 'draft':
        return vscode.commands.executeCommand('toolwright.draft', { uri });
      case 'save':
        return saveAsTest(server, uri, form, this.#view.preview, this.#calls.liveFor(uri, form.search), () =>
          this.#takeFocus(),
        );
      case 'pickSubject': {
        const picked = await vscode.window.showQuickPick(toolItems(server, uri), {
          title: 'Why not this tool?',
          placeHolder: 'The tool that you expected',
        });
        return this.fillForm(picked ? { subject: picked.name } : {});
      }
      case 'setKey': {
        const isSet = await account.setKey();
        this.#takeFocus();
        return isSet && this.#act({ type: form.tab === 'search' ? 'run' : 'count' }, uri, form);
      }
      case 'cancel':
        for (const kind of message.kinds) this.#calls.cancel(uri, kind);
        return this.#render();
      case 'run':
        return this.#calls.runSearch(uri, form.search);
      case 'count':
        return this.#view.budget && this.#calls.countTokens(uri, this.#view.budget);
      default:
        return undefined;
    }
  }
}
