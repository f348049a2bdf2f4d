import {
  DidChangeWatchedFilesNotification,
  FileChangeType,
  WatchKind,
  type ClientCapabilities,
  type Connection,
  type FileEvent,
} from 'vscode-languageserver/node';
import { KNOWN_EXTENSION, SOURCE_FILES } from '../analysis.ts';
import { FILES_CHANGED_NOTIFICATION, type FilesChanged } from '../shared/protocol.ts';
import type { Diagnostics } from './diagnostics.ts';
import { toPath, type Documents } from './documents.ts';

/** A checkout or a build changes many files in a row. */
const PAUSE_MS = 150;
const NEVER_READ = /[\\/](node_modules|\.git)([\\/]|$)/;

/** Keeps findings, and through a notification the client's views, in step with the files that are not open. */
export class DiskWatcher {
  readonly #connection: Connection;
  readonly #documents: Documents;
  readonly #diagnostics: Diagnostics;
  readonly #untold = new Set<string>();
  #timer: NodeJS.Timeout | undefined;

  constructor(connection: Connection, documents: Documents, diagnostics: Diagnostics) {
    this.#connection = connection;
    this.#documents = documents;
    this.#diagnostics = diagnostics;
  }

  start({ workspace: supports }: ClientCapabilities): void {
    const connection = this.#connection;
    const { workspace } = this.#documents;
    connection.onDidChangeWatchedFiles(({ changes }) => {
      const relevant = changes.filter((change) => this.#matters(change));
      if (relevant.some(({ type }) => type !== FileChangeType.Changed)) workspace.relist();
      if (relevant.length > 0) this.changed(relevant.map(({ uri }) => uri));
    });
    if (supports?.didChangeWatchedFiles?.dynamicRegistration) {
      // When a folder comes or goes, nothing is said of the files in it.
      const watchers = [
        { globPattern: `**/*{${SOURCE_FILES.endings.join(',')}}`, kind: WatchKind.Change },
        { globPattern: '**/*', kind: WatchKind.Create | WatchKind.Delete },
      ];
      void connection.client.register(DidChangeWatchedFilesNotification.type, { watchers });
    }
    if (!supports?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      const gone = new Set(removed.map(({ uri }) => toPath(uri)));
      workspace.roots = [...workspace.roots.filter((root) => !gone.has(root)), ...added.map(({ uri }) => toPath(uri))];
      this.changed([]);
    });
  }

  changed(uris: readonly string[]): void {
    for (const uri of uris) this.#untold.add(uri);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#diagnostics.diskChanged();
      void this.#connection.sendNotification(FILES_CHANGED_NOTIFICATION, {
        uris: [...this.#untold],
      } satisfies FilesChanged);
      this.#untold.clear();
    }, PAUSE_MS);
  }

  #matters({ uri, type }: FileEvent): boolean {
    const { workspace } = this.#documents;
    const path = toPath(uri);
    if (NEVER_READ.test(path)) return false;
    if (type === FileChangeType.Changed) return !workspace.opened(path);
    if (KNOWN_EXTENSION.test(path)) return true;
    return type === FileChangeType.Created ? workspace.files.isFolder(path) : workspace.hasReadIn(path);
  }
}
