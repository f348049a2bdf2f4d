import {
  DidChangeWatchedFilesNotification,
  TextDocumentSyncKind,
  type ClientCapabilities,
  type Connection,
  type ServerCapabilities,
} from 'vscode-languageserver/node';
import { LENS_RADIUS } from '../analysis/lenses.ts';
import { SETTINGS_FILE, VIEWPORT_NOTIFICATION, type ClientSettings, type Viewport } from '../protocol.ts';
import { CODE_ACTION_KINDS, serveCodeActions } from './code-actions.ts';
import { serveCodeLenses, TOGGLE_COMMAND } from './code-lenses.ts';
import { Diagnostics } from './diagnostics.ts';
import { Documents, toPath, type OpenDocument } from './documents.ts';
import { serveEditing } from './editing.ts';
import { REFUSE_COMMAND } from './refusals.ts';
import { serveRequests } from './requests.ts';

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
  diagnosticProvider: { interFileDependencies: true, workspaceDiagnostics: false },
  codeActionProvider: { codeActionKinds: CODE_ACTION_KINDS, resolveProvider: true },
  completionProvider: { triggerCharacters: ['"'] },
  hoverProvider: true,
  documentSymbolProvider: { label: 'Tools' },
  workspaceSymbolProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  renameProvider: { prepareProvider: true },
  codeLensProvider: {},
  executeCommandProvider: { commands: [TOGGLE_COMMAND, REFUSE_COMMAND] },
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};

export function serve(connection: Connection): void {
  connection.onInitialize(({ capabilities, initializationOptions, workspaceFolders }) => {
    const documents = new Documents();
    const settings: ClientSettings = { ...(initializationOptions as ClientSettings | null) };
    documents.workspace.roots = (workspaceFolders ?? [])
      .filter(({ uri }) => uri.startsWith('file:'))
      .map(({ uri }) => toPath(uri));

    const diagnostics = new Diagnostics(connection, documents, capabilities);
    const lenses = serveCodeLenses(connection, documents, capabilities, settings);
    serveCodeActions(connection, documents, capabilities, settings);
    serveEditing(connection, documents);
    // An editor without the focus, as beside the panel, does not ask for lenses by itself.
    serveRequests(connection, documents, lenses.refresh);
    followDocuments(connection, documents, diagnostics, settings);
    followViewport(connection, documents, (open) => {
      lenses.refresh();
      diagnostics.scrolled(open);
    });
    connection.onInitialized(() => followWorkspace(connection, documents, diagnostics, capabilities));
    connection.onDidChangeConfiguration((change) => {
      settings.codeLens =
        (change.settings as { toolwright?: ClientSettings } | null)?.toolwright?.codeLens ?? settings.codeLens;
      lenses.refresh();
    });
    return { capabilities: CAPABILITIES, serverInfo: { name: 'Toolwright' } };
  });
  connection.listen();
}

function followDocuments(
  connection: Connection,
  documents: Documents,
  diagnostics: Diagnostics,
  settings: ClientSettings,
): void {
  connection.onDidOpenTextDocument(({ textDocument: { uri, version, text, languageId } }) => {
    const open = documents.open(uri, version, text);
    // An editor's own JSON support reports these, except in JSON Lines.
    if (languageId !== 'jsonl')
      open.document.checker.omitted = new Set(['syntax-error', ...(settings.isExtension ? ['duplicate-key'] : [])]);
    diagnostics.changed(open);
  });
  connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges }) => {
    const open = documents.get(uri);
    if (!open) return;
    open.version = version;
    open.document.source.edit(contentChanges);
    const last = contentChanges.at(-1);
    if (last && 'range' in last) open.editedLine = last.range.start.line;
    diagnostics.changed(open);
  });
  connection.onDidCloseTextDocument(({ textDocument: { uri } }) => {
    documents.close(uri);
    diagnostics.closed(uri);
  });
}

function followViewport(connection: Connection, documents: Documents, onMovedFar: (open: OpenDocument) => void): void {
  connection.onNotification(VIEWPORT_NOTIFICATION, ({ uri, line }: Viewport) => {
    const open = documents.get(uri);
    const list = open?.document.source.list;
    if (!open || !list) return;
    const offset = open.document.source.buffer.offsetAt({ line, character: 0 });
    if (Math.abs(list.indexAt(offset) - list.indexAt(open.focus)) < LENS_RADIUS / 4) return;
    open.focus = offset;
    onMovedFar(open);
  });
}

function followWorkspace(
  connection: Connection,
  documents: Documents,
  diagnostics: Diagnostics,
  { workspace: supports }: ClientCapabilities,
): void {
  const { workspace } = documents;
  connection.onDidChangeWatchedFiles(({ changes }) => {
    const matters = (path: string): boolean =>
      !workspace.opened(path) &&
      (path.endsWith(SETTINGS_FILE) || workspace.openDocuments.some(({ role }) => role === 'searches'));
    if (changes.some(({ uri }) => matters(toPath(uri)))) diagnostics.changed();
  });
  if (supports?.didChangeWatchedFiles?.dynamicRegistration) {
    void connection.client.register(DidChangeWatchedFilesNotification.type, {
      watchers: [{ globPattern: '**/*.{json,jsonc,jsonl}' }],
    });
  }
  if (!supports?.workspaceFolders) return;
  connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
    const gone = new Set(removed.map(({ uri }) => toPath(uri)));
    workspace.roots = [...workspace.roots.filter((root) => !gone.has(root)), ...added.map(({ uri }) => toPath(uri))];
  });
}
