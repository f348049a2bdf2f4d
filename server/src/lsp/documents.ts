import { basename, dirname } from 'node:path';
import {
  CreateFile,
  TextDocumentEdit,
  type ClientCapabilities,
  type TextDocumentItem,
  type WorkspaceEdit,
} from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';
import { DISK, Document, formatOf, prepare, Workspace, type FileEdit } from '../analysis.ts';
import type { Location } from '../shared/protocol.ts';
import type { Refusal } from '../shared/refusal.ts';
import type { Place } from '../shared/span.ts';

export interface OpenDocument {
  uri: string;
  version: number;
  document: Document;
  /** An offset near what is on screen, if the editor says. */
  focus: number;
  editedLine: number;
}

/** Ties the protocol's URIs and versions to the workspace's documents. */
export class Documents {
  readonly workspace = new Workspace(DISK);
  /** What the editor has said that it supports. */
  capabilities: ClientCapabilities = {};
  readonly #byPath = new Map<string, OpenDocument>();

  get all(): OpenDocument[] {
    return [...this.#byPath.values()];
  }

  open({ uri, version, text, languageId }: TextDocumentItem): OpenDocument {
    const path = toPath(uri);
    const document = this.workspace.open(new Document(this.workspace, path, text, formatOf(path, languageId)));
    const open = { uri, version, document, focus: 0, editedLine: 0 };
    this.#byPath.set(open.document.path, open);
    return open;
  }

  close(uri: string): void {
    this.#byPath.delete(toPath(uri));
    this.workspace.close(toPath(uri));
  }

  get(uri: string): OpenDocument | undefined {
    return this.#byPath.get(toPath(uri));
  }

  /** Open or not. */
  load(uri: string): Document | undefined {
    return this.workspace.load(toPath(uri));
  }

  /** Once the package that it rests on has been read, after which the document may have closed. */
  async prepared(uri: string): Promise<OpenDocument | undefined> {
    const open = this.get(uri);
    if (open) await prepare(this.workspace, open.document);
    return this.get(uri);
  }

  locationOf(document: Document, place: Place): Location {
    const { path, buffer } = document.fileOf(place);
    return { uri: this.uriOf(path), range: buffer.rangeOf(place) };
  }

  uriOf(path: string): string {
    return this.#byPath.get(path)?.uri ?? URI.file(path).toString();
  }

  /** Where the editor takes them, each edit carries its document's version, so that it is refused once the text has moved on. */
  toWorkspaceEdit(fileEdits: readonly FileEdit[]): WorkspaceEdit | Refusal {
    const { documentChanges: takesVersions, resourceOperations = [] } =
      this.capabilities.workspace?.workspaceEdit ?? {};
    const changes = fileEdits.map(({ document: { path, buffer, stored }, edits }) => ({
      path,
      uri: this.uriOf(path),
      isNew: !stored && !this.#byPath.has(path),
      edits: edits.map((edit) => ({ range: buffer.rangeOf(edit), newText: edit.text })),
    }));
    const created = changes.find(({ isNew }) => isNew);
    if (created && !resourceOperations.includes('create'))
      return {
        refused: `This editor cannot create a file for Toolwright. Create an empty ${basename(created.path)} in ${dirname(created.path)}, and try again.`,
      };
    if (!takesVersions && !created)
      return { changes: Object.fromEntries(changes.map(({ uri, edits }) => [uri, edits])) };
    return {
      documentChanges: changes.flatMap(({ path, uri, isNew, edits }) => [
        ...(isNew ? [CreateFile.create(uri)] : []),
        TextDocumentEdit.create(
          { uri, version: takesVersions ? (this.#byPath.get(path)?.version ?? null) : null },
          edits,
        ),
      ]),
    };
  }
}

export function toPath(uri: string): string {
  return uri.startsWith('file:') ? URI.parse(uri).fsPath : uri;
}
