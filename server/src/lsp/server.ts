import { TextDocumentSyncKind, type Connection, type ServerCapabilities } from 'vscode-languageserver/node';
import { checkerOf, isData, LENS_RADIUS } from '../analysis.ts';
import { VIEWPORT_NOTIFICATION, type ClientSettings, type Viewport } from '../shared/protocol.ts';
import { CODE_ACTION_KINDS, serveCodeActions } from './code-actions.ts';
import { serveCodeLenses, TOGGLE_COMMAND } from './code-lenses.ts';
import { Diagnostics } from './diagnostics.ts';
import { DiskWatcher } from './disk-watcher.ts';
import { toPath, type Documents, type OpenDocument } from './documents.ts';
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

export function serve(connection: Connection, documents: Documents): void {
  connection.onInitialize(({ capabilities, initializationOptions, workspaceFolders }) => {
    const settings: ClientSettings = { ...(initializationOptions as ClientSettings | null) };
    documents.capabilities = capabilities;
    documents.workspace.roots = (workspaceFolders ?? [])
      .filter(({ uri }) => uri.startsWith('file:'))
      .map(({ uri }) => toPath(uri));

    const diagnostics = new Diagnostics(connection, documents, capabilities);
    const lenses = serveCodeLenses(connection, documents, capabilities, settings);
    serveCodeActions(connection, documents, capabilities, settings);
    serveEditing(connection, documents);
    const disk = new DiskWatcher(connection, documents, diagnostics);
    // An editor without the focus, as beside the panel, does not ask for lenses by itself.
    serveRequests(connection, documents, lenses.refresh, () => {
      disk.changed([]);
      lenses.refresh();
    });
    followDocuments(connection, documents, diagnostics, disk, settings);
    followViewport(connection, documents, (open) => {
      lenses.refresh();
      diagnostics.scrolled(open);
    });
    connection.onInitialized(() => disk.start(capabilities));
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
  disk: DiskWatcher,
  settings: ClientSettings,
): void {
  connection.onDidOpenTextDocument(({ textDocument }) => {
    const open = documents.open(textDocument);
    if (isData(open.document.format) && open.document.format.checkedByEditors.includes(textDocument.languageId))
      checkerOf(documents.workspace, open.document).omit([
        'syntax-error',
        ...(settings.isExtension ? ['duplicate-key'] : []),
      ]);
    diagnostics.changed(open);
  });
  connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges }) => {
    const open = documents.get(uri);
    if (!open) return;
    open.version = version;
    open.document.edit(contentChanges);
    const last = contentChanges.at(-1);
    if (last && 'range' in last) open.editedLine = last.range.start.line;
    diagnostics.changed(open);
  });
  connection.onDidCloseTextDocument(({ textDocument: { uri } }) => {
    documents.close(uri);
    diagnostics.closed(uri);
    disk.changed([uri]);
  });
}

function followViewport(connection: Connection, documents: Documents, onMovedFar: (open: OpenDocument) => void): void {
  connection.onNotification(VIEWPORT_NOTIFICATION, ({ uri, line }: Viewport) => {
    const open = documents.get(uri);
    if (!open) return;
    const { document } = open;
    const offset = document.buffer.offsetAt({ line, character: 0 });
    if (Math.abs(document.countEntriesBefore(offset) - document.countEntriesBefore(open.focus)) < LENS_RADIUS / 4)
      return;
    open.focus = offset;
    onMovedFar(open);
  });
}
