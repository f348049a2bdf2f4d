import type { Connection, Diagnostic } from 'vscode-languageserver/node';
import { checkerOf, type Document } from '../analysis.ts';
import type { Documents } from './documents.ts';
import { toDiagnostics } from './to-diagnostics.ts';

/**
 * An editor asks only about the files that it has opened here, and a program's findings may stand in any language. So
 * those in all other files are pushed.
 */
export class ProgramFindings {
  readonly #connection: Connection;
  readonly #documents: Documents;
  /** By URI, what was last sent, as JSON. */
  #sent = new Map<string, string>();

  constructor(connection: Connection, documents: Documents) {
    this.#connection = connection;
    this.#documents = documents;
  }

  /** `searchFilesOf` gives the files that keep searches for a package. */
  *pushInSteps(searchFilesOf: (home: Document) => Document[]): Generator<void> {
    const { workspace } = this.#documents;
    const byUri = new Map<string, Diagnostic[]>();
    for (const { document: home } of workspace.packages.all.filter(({ programs }) => programs.length > 0)) {
      const checker = checkerOf(workspace, home);
      yield* checker.settleInSteps(searchFilesOf(home));
      for (const [file, findings] of Map.groupBy(checker.findings(), ({ span }) => home.fileOf(span!))) {
        if (workspace.opened(file.path)?.home === home) continue;
        const uri = this.#documents.uriOf(file.path);
        byUri.set(uri, [...(byUri.get(uri) ?? []), ...toDiagnostics(file, home, findings, 0)]);
      }
    }
    const before = this.#sent;
    this.#sent = new Map(Array.from(byUri, ([uri, diagnostics]) => [uri, JSON.stringify(diagnostics)]));
    for (const uri of new Set([...before.keys(), ...byUri.keys()]))
      if (before.get(uri) !== this.#sent.get(uri))
        void this.#connection.sendDiagnostics({ uri, diagnostics: byUri.get(uri) ?? [] });
  }
}
