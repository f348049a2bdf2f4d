import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import {
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  LanguageClient,
  TransportKind,
  type Middleware,
} from 'vscode-languageclient/node';
import { isLockFile, isNamedForTools, isOwnFile } from '../../../server/src/shared/files.ts';
import {
  FILES_CHANGED_NOTIFICATION,
  TUNING_NOTIFICATION,
  VIEWPORT_NOTIFICATION,
  type ClientSettings,
  type FilesChanged,
  type ParamsOf,
  type Requests,
  type ResultOf,
  type Viewport,
} from '../../../server/src/shared/protocol.ts';
import type { TuningStage } from '../../../server/src/shared/tuning.ts';
import { formatOf, isCode, LANGUAGES } from '../../../server/src/sources/formats.ts';
import { MARK_LENGTH } from '../../../server/src/sources/source.ts';
import { isWithheld } from '../processes/environment.ts';
import { hasTab } from './documents.ts';

/** Diff views and the like would double every finding. */
const SCHEMES = ['file', 'untitled'];

/** Starts the server when the first document of ours opens, and sends it no other file. */
export class LanguageServer implements vscode.Disposable {
  readonly #client: LanguageClient;
  readonly #ours = new WeakSet<vscode.TextDocument>();
  readonly #sent = new Set<vscode.TextDocument>();
  readonly #deleted = new WeakSet<vscode.TextDocument>();
  readonly #changed = new vscode.EventEmitter<vscode.TextDocument>();
  readonly #filesChanged = new vscode.EventEmitter<FilesChanged>();
  readonly #subscriptions: { dispose: () => unknown }[];
  #started: Promise<void> | undefined;
  /** Fires when a document of ours opens or changes. */
  readonly onDidChange = this.#changed.event;
  /** Fires when files that are not open change, and when one of ours closes. */
  readonly onDidChangeFiles = this.#filesChanged.event;

  constructor(context: vscode.ExtensionContext) {
    const initializationOptions = (): ClientSettings => ({
      isExtension: true,
      codeLens: vscode.workspace.getConfiguration('toolwright').get('codeLens'),
    });
    // An undefined value takes a variable out of what the server inherits.
    const env = Object.fromEntries(
      Object.keys(process.env)
        .filter(isWithheld)
        .map((name) => [name, undefined]),
    );
    this.#client = new LanguageClient(
      'toolwright',
      'Toolwright',
      { module: context.asAbsolutePath('dist/server.cjs'), transport: TransportKind.ipc, options: { env } },
      {
        documentSelector: SCHEMES.flatMap((scheme) => LANGUAGES.map((language) => ({ scheme, language }))),
        initializationOptions,
        synchronize: { configurationSection: 'toolwright.codeLens' },
        middleware: this.#onlyOurs(),
      },
    );
    this.#subscriptions = [
      this.#changed,
      this.#filesChanged,
      this.#client.onNotification(FILES_CHANGED_NOTIFICATION, (changed: FilesChanged) =>
        this.#filesChanged.fire(changed),
      ),
      vscode.workspace.onDidOpenTextDocument((document) => this.#consider(document)),
      vscode.workspace.onDidChangeTextDocument(
        ({ document, contentChanges }) => contentChanges.length > 0 && this.#consider(document, contentChanges),
      ),
      this.onDidChangeFiles(() => this.#followDeletions()),
      vscode.window.tabGroups.onDidChangeTabs(() => this.#followDeletions()),
      vscode.window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => this.#reportViewport(textEditor)),
    ];
    for (const document of vscode.workspace.textDocuments) this.#consider(document);
  }

  isOurs(document: vscode.TextDocument): boolean {
    return this.#ours.has(document);
  }

  async request<Method extends keyof Requests>(
    method: Method,
    params: ParamsOf<Method>,
    token?: vscode.CancellationToken,
  ): Promise<ResultOf<Method>> {
    await this.#start();
    return this.#client.sendRequest(method, params, token);
  }

  onTuningStage(listener: (stage: TuningStage) => void): vscode.Disposable {
    return this.#client.onNotification(TUNING_NOTIFICATION, ({ stage }: { stage: TuningStage }) => listener(stage));
  }

  async dispose(): Promise<void> {
    for (const subscription of this.#subscriptions) subscription.dispose();
    await this.#client.dispose();
  }

  #start(): Promise<void> {
    return (this.#started ??= this.#client.start());
  }

  #consider(document: vscode.TextDocument, changes?: readonly vscode.TextDocumentContentChangeEvent[]): void {
    if (!this.#recognise(document, changes)) return;
    void this.#start();
    this.#changed.fire(document);
  }

  /** After an edit only the text around it is read, so a large file of another kind stays cheap. */
  #recognise(document: vscode.TextDocument, changes?: readonly vscode.TextDocumentContentChangeEvent[]): boolean {
    if (!LANGUAGES.includes(document.languageId) || !SCHEMES.includes(document.uri.scheme)) return false;
    const format = formatOf(document.uri.path, document.languageId);
    // Any code may hold a constant that a tool uses. It starts no server, but one that is running follows its text.
    if (this.#started && isCode(format)) this.#ours.add(document);
    if (this.#ours.has(document)) return true;
    const around = ({ rangeOffset, text }: vscode.TextDocumentContentChangeEvent): string =>
      document.getText(
        new vscode.Range(
          document.positionAt(rangeOffset - MARK_LENGTH),
          document.positionAt(rangeOffset + text.length + MARK_LENGTH),
        ),
      );
    const { path } = document.uri;
    const text = changes?.length === 1 ? around(changes[0]!) : document.getText();
    // A new file is sent before it shows any tool, so that its first one can be completed.
    const isBegun =
      !isCode(format) &&
      isNamedForTools(path) &&
      document.offsetAt(new vscode.Position(document.lineCount, 0)) < MARK_LENGTH;
    const isOurs = isOwnFile(path) || isLockFile(path) || isBegun || format.mark.test(text);
    if (isOurs) this.#ours.add(document);
    return isOurs;
  }

  #onlyOurs(): Middleware {
    return {
      didOpen: async (document, next) => {
        if (!this.#recognise(document)) return;
        this.#sent.add(document);
        await next(document);
      },
      didChange: async (event, next) => {
        const { document, contentChanges } = event;
        if (this.#sent.has(document)) return next(event);
        if (!this.#recognise(document, contentChanges)) return;
        await this.#sendOpening(document);
      },
      didClose: async (document, next) => {
        if (this.#sent.delete(document)) await next(document);
      },
    };
  }

  /** The client pulls diagnostics only after an opening that went through this feature. */
  async #sendOpening(document: vscode.TextDocument): Promise<void> {
    await this.#client.getFeature(DidOpenTextDocumentNotification.method).getProvider(document)?.send(document);
  }

  /** VS Code keeps a document for minutes after its tab has closed, even when its file is deleted. */
  #followDeletions(): void {
    if (!this.#client.isRunning()) return;
    for (const document of vscode.workspace.textDocuments.filter((each) => this.#ours.has(each))) {
      const { uri } = document;
      const isGone = uri.scheme === 'file' && !document.isDirty && !hasTab(uri.toString()) && !existsSync(uri.fsPath);
      if (isGone && this.#sent.has(document)) {
        this.#deleted.add(document);
        void this.#client.getFeature(DidCloseTextDocumentNotification.method).getProvider(document)?.send(document);
      } else if (!isGone && this.#deleted.delete(document) && !this.#sent.has(document)) {
        void this.#sendOpening(document);
      }
    }
  }

  #reportViewport({ document, visibleRanges: [visible] }: vscode.TextEditor): void {
    if (!visible || !this.#sent.has(document) || !this.#client.isRunning()) return;
    void this.#client.sendNotification(VIEWPORT_NOTIFICATION, {
      uri: document.uri.toString(),
      line: visible.start.line,
    } satisfies Viewport);
  }
}
