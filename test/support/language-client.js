import { spawn } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { onTestFinished } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { createMessageConnection } from 'vscode-languageserver/node';
import { toText } from './documents.js';
import { cleanEnvironment } from './environment.js';
import { CLI, project } from './project.js';

const PULLING = {
  textDocument: {
    diagnostic: {},
    codeAction: { resolveSupport: { properties: ['edit'] } },
    completion: { completionItem: { snippetSupport: true } },
  },
  workspace: {
    diagnostics: { refreshSupport: true },
    applyEdit: true,
    workspaceEdit: { documentChanges: true, resourceOperations: ['create'] },
  },
};

/** Talks to `toolwright lsp --stdio` as an editor would, in a project of its own. */
export async function startEditor({ files, capabilities = PULLING, initializationOptions, nodeFlags = [] } = {}) {
  const folder = project(files);
  const server = spawn(process.execPath, [...nodeFlags, CLI, 'lsp', '--stdio'], { env: cleanEnvironment() });
  const connection = createMessageConnection(server.stdout, server.stdin);
  const uri = (name) => pathToFileURL(folder.path(name)).href;
  const open = new Map();
  /** @type {{ pushed: any[], refreshes: number, edits: any[], messages: string[] }} */
  const received = { pushed: [], refreshes: 0, edits: [], messages: [] };
  connection.onNotification('window/showMessage', ({ message }) => void received.messages.push(message));
  connection.onNotification('textDocument/publishDiagnostics', (params) => void received.pushed.push(params));
  connection.onRequest('workspace/diagnostic/refresh', () => {
    received.refreshes++;
  });
  connection.onRequest('workspace/applyEdit', ({ edit }) => ({ applied: received.edits.push(edit) > 0 }));
  connection.listen();
  onTestFinished(() => {
    connection.dispose();
    server.kill();
  });
  await connection.sendRequest('initialize', {
    processId: null,
    capabilities,
    initializationOptions,
    workspaceFolders: [{ uri: uri(''), name: 'project' }],
  });
  await connection.sendNotification('initialized', {});

  const editor = {
    ...folder,
    connection,
    server,
    received,
    uri,
    open(name, content, languageId = 'json') {
      const text = content === undefined ? folder.read(name) : toText(content);
      open.set(name, TextDocument.create(uri(name), languageId, 1, text));
      return connection.sendNotification('textDocument/didOpen', {
        textDocument: { uri: uri(name), languageId, version: 1, text },
      });
    },
    close: (name) => connection.sendNotification('textDocument/didClose', { textDocument: { uri: uri(name) } }),
    rangeOf(name, text) {
      const document = open.get(name);
      const start = document.getText().indexOf(text);
      return { start: document.positionAt(start), end: document.positionAt(start + text.length) };
    },
    replace(name, old, text) {
      const document = open.get(name);
      const contentChanges = [{ range: editor.rangeOf(name, old), text }];
      TextDocument.update(document, contentChanges, document.version + 1);
      return connection.sendNotification('textDocument/didChange', {
        textDocument: { uri: uri(name), version: document.version },
        contentChanges,
      });
    },
    /** With `at`, the request is about the place where that text starts. */
    ask(method, name, { at, ...params } = {}) {
      const range = at && editor.rangeOf(name, at);
      return connection.sendRequest(method, {
        textDocument: { uri: uri(name) },
        uri: uri(name),
        position: range?.start,
        range,
        ...params,
      });
    },
    diagnostics: async (name) => (await editor.ask('textDocument/diagnostic', name)).items,
    codes: async (name) => (await editor.diagnostics(name)).map(({ code }) => code),
    /** The text that a file would have after a workspace edit. */
    after({ documentChanges }, name) {
      const { edits } = documentChanges.find(({ textDocument }) => textDocument?.uri === uri(name));
      const isNew = documentChanges.some(({ kind }) => kind === 'create');
      return TextDocument.applyEdits(
        open.get(name) ?? TextDocument.create('', '', 0, isNew ? '' : folder.read(name)),
        edits,
      );
    },
  };
  return editor;
}
