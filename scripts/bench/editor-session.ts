import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { text as readAll } from 'node:stream/consumers';
import { createMessageConnection, type Diagnostic, type MessageConnection } from 'vscode-languageserver/node';
import { TextBuffer } from '../../server/src/text/buffer.ts';
import type { TextEdit } from '../../server/src/text/edits.ts';
import { TOOLS_SCHEMA } from './catalog.ts';
import { CLI } from './measure.ts';

export const SERVERS = {
  toolwright: [CLI, 'lsp', '--stdio'],
  baseline: ['node_modules/vscode-langservers-extracted/bin/vscode-json-language-server', '--stdio'],
};

const REPORT_MEMORY =
  "data:text/javascript,import{writeSync}from'node:fs';process.on('exit',()=>writeSync(2,String(process.resourceUsage().maxRSS)))";
const CAPABILITIES = {
  textDocument: { diagnostic: {}, codeAction: { resolveSupport: { properties: ['edit'] } } },
  workspace: { diagnostics: { refreshSupport: true }, applyEdit: true },
};

/** One document in a language server that runs as a real process over stdio, with pull diagnostics. */
export class EditorSession {
  readonly uri: string;
  readonly textDocument: { uri: string };
  readonly connection: MessageConnection;
  buffer = new TextBuffer('');
  readonly #process: ChildProcessWithoutNullStreams;
  #version = 1;
  #onRefresh = (): void => {};

  constructor(server: keyof typeof SERVERS, nodeFlags: string[] = [], uri = 'file:///bench/tools.json') {
    this.uri = uri;
    this.textDocument = { uri };
    this.#process = spawn(process.execPath, [...nodeFlags, '--import', REPORT_MEMORY, ...SERVERS[server]], { env: {} });
    this.connection = createMessageConnection(this.#process.stdout, this.#process.stdin);
    this.connection.onRequest('workspace/diagnostic/refresh', () => this.#onRefresh());
    this.connection.onRequest('workspace/applyEdit', () => ({ applied: true }));
    this.connection.listen();
  }

  async initialize(): Promise<this> {
    await this.connection.sendRequest('initialize', { processId: null, rootUri: null, capabilities: CAPABILITIES });
    await this.connection.sendNotification('initialized', {});
    const json = { validate: { enable: true }, schemas: [{ fileMatch: ['*.json'], schema: TOOLS_SCHEMA }] };
    await this.connection.sendNotification('workspace/didChangeConfiguration', { settings: { json } });
    return this;
  }

  async open(text: string, languageId = 'json'): Promise<Diagnostic[]> {
    this.buffer = new TextBuffer(text);
    void this.connection.sendNotification('textDocument/didOpen', {
      textDocument: { uri: this.uri, languageId, version: 1, text },
    });
    return this.diagnostics();
  }

  /** The edits are sorted, and are sent last first, as an editor sends them. */
  edit(...edits: TextEdit[]): void {
    const contentChanges = edits.map((edit) => ({ range: this.buffer.rangeOf(edit), text: edit.text })).reverse();
    for (const edit of edits.toReversed()) this.buffer.replace(edit, edit.text);
    void this.connection.sendNotification('textDocument/didChange', {
      textDocument: { uri: this.uri, version: ++this.#version },
      contentChanges,
    });
  }

  async diagnostics(): Promise<Diagnostic[]> {
    return (await this.request<{ items: Diagnostic[] }>('textDocument/diagnostic')).items;
  }

  request<Result>(method: string, params: object = {}): Promise<Result> {
    return this.connection.sendRequest(method, { textDocument: this.textDocument, uri: this.uri, ...params });
  }

  /** Resolves when the slow rules have changed the findings. */
  refreshed(): Promise<void> {
    return new Promise((resolve) => (this.#onRefresh = resolve));
  }

  /** Returns the peak memory in megabytes. */
  async stop(): Promise<number> {
    const report = readAll(this.#process.stderr);
    await this.connection.sendRequest('shutdown');
    await this.connection.sendNotification('exit');
    const kilobytes = Number(/\d+$/.exec(await report)?.[0]);
    this.connection.dispose();
    return kilobytes / 1024;
  }
}
