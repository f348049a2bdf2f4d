import { type ClientCapabilities, type Connection } from 'vscode-languageserver/node';
import { checkerOf, searchFilesAmong, searchFilesOf, type Document } from '../analysis.ts';
import { haveSameItems } from '../shared/list-diff.ts';
import type { Documents, OpenDocument } from './documents.ts';
import { ProgramFindings } from './program-findings.ts';
import { diagnose, MAX_UNDERLINED } from './to-diagnostics.ts';

const PAUSE_BEFORE_SLOW_RULES_MS = 150;
const SLICE_MS = 1;
/** Answers pulls, or pushes to a client that cannot pull, and runs the slow rules in the pauses between edits. */
export class Diagnostics {
  readonly #connection: Connection;
  readonly #documents: Documents;
  readonly #pulls: boolean;
  readonly #refreshes: boolean;
  readonly #ofPrograms: ProgramFindings;
  /** By a catalog, the paths of the files that keep its searches, once they have been looked for. */
  readonly #searchFiles = new WeakMap<Document, { paths: string[]; lookedAt: number }>();
  #diskChanges = 0;
  readonly #unpushed = new Set<OpenDocument>();
  #stopSlowRules = (): void => {};

  constructor(connection: Connection, documents: Documents, capabilities: ClientCapabilities) {
    this.#connection = connection;
    this.#documents = documents;
    this.#ofPrograms = new ProgramFindings(connection, documents);
    this.#pulls = capabilities.textDocument?.diagnostic !== undefined;
    this.#refreshes = capabilities.workspace?.diagnostics?.refreshSupport === true;
    connection.languages.diagnostics.on(async ({ textDocument }) => {
      const open = await documents.prepared(textDocument.uri);
      return { kind: 'full', items: open ? diagnose(open, documents) : [] };
    });
  }

  /** Without a document, anything may have changed. */
  changed(open?: OpenDocument): void {
    const affectsOthers = !open || open.document.isSettings;
    if (affectsOthers) this.#announce(this.#documents.all);
    else if (!this.#pulls) this.#announce(this.#withSiblings(open));
    this.#settleSoon(open);
  }

  diskChanged(): void {
    this.#documents.workspace.recheck();
    this.#documents.workspace.packages.outdate();
    this.#diskChanges++;
    this.changed();
  }

  scrolled(open: OpenDocument): void {
    if (checkerOf(this.#documents.workspace, open.document).findings().length > MAX_UNDERLINED) this.#announce([open]);
  }

  closed(uri: string): void {
    if (!this.#pulls) void this.#connection.sendDiagnostics({ uri, diagnostics: [] });
  }

  #settleSoon(edited: OpenDocument | undefined): void {
    this.#stopSlowRules();
    let isStopped = false;
    const start = async (): Promise<void> => {
      const { packages } = this.#documents.workspace;
      for (const { uri } of this.#documents.all) await this.#documents.prepared(uri);
      for (const { folder } of packages.all.filter(({ programs }) => programs.length > 0)) await packages.open(folder);
      if (!isStopped) this.#runSlice(this.#settleAll(edited));
    };
    const timer = setTimeout(() => void start(), PAUSE_BEFORE_SLOW_RULES_MS);
    this.#stopSlowRules = () => {
      isStopped = true;
      clearTimeout(timer);
    };
  }

  /** The open files of a package share their findings. */
  #withSiblings(open: OpenDocument): OpenDocument[] {
    return this.#documents.all.filter(({ document }) => document.home === open.document.home);
  }

  *#settleAll(edited: OpenDocument | undefined): Generator<void> {
    for (const open of this.#documents.all) {
      const { document } = open;
      const hasChanged = yield* checkerOf(this.#documents.workspace, document).settleInSteps(
        this.#searchFilesOf(document.home),
      );
      // Saved searches also have quick findings that depend on the catalog.
      if (hasChanged || (document.role === 'searches' && edited?.document.role === 'catalog'))
        this.#announce(this.#withSiblings(open));
      if (document.role === 'catalog' && !document.refusal) yield* document.searcher.bm25.indexInSteps();
    }
    yield* this.#ofPrograms.pushInSteps((home) => this.#searchFilesOf(home));
  }

  /** As far as they are known. The project is searched in the background, after which the slow rules run again. */
  #searchFilesOf(home: Document): Document[] {
    const { workspace } = this.#documents;
    if (home.role !== 'catalog') return [];
    const known = this.#searchFiles.get(home) ?? { paths: [], lookedAt: -1 };
    this.#searchFiles.set(home, known);
    if (known.lookedAt !== this.#diskChanges) {
      known.lookedAt = this.#diskChanges;
      void searchFilesOf(workspace, home).then((files) => {
        const paths = files.map(({ path }) => path);
        if (!haveSameItems(paths, known.paths)) this.#settleSoon(undefined);
        known.paths = paths;
      });
    }
    const candidates = [...workspace.openDocuments, ...known.paths.flatMap((path) => workspace.load(path) ?? [])];
    return searchFilesAmong(
      workspace,
      home,
      candidates.filter(({ role }) => role === 'searches'),
    );
  }

  #runSlice(steps: Generator<void>): void {
    for (const end = performance.now() + SLICE_MS; performance.now() < end;) if (steps.next().done) return;
    const next = setImmediate(() => this.#runSlice(steps));
    this.#stopSlowRules = () => clearImmediate(next);
  }

  #announce(documents: readonly OpenDocument[]): void {
    if (this.#pulls) {
      if (this.#refreshes) void Promise.resolve(this.#connection.languages.diagnostics.refresh()).catch(() => {});
      return;
    }
    // Edits that are already waiting are read first, so that a burst of them gets one answer.
    if (this.#unpushed.size === 0) setImmediate(() => void this.#push());
    for (const open of documents) this.#unpushed.add(open);
  }

  async #push(): Promise<void> {
    for (const { uri } of this.#unpushed) await this.#documents.prepared(uri);
    for (const open of this.#unpushed) {
      const { uri, version } = open;
      if (this.#documents.get(uri) === open)
        void this.#connection.sendDiagnostics({ uri, version, diagnostics: diagnose(open, this.#documents) });
    }
    this.#unpushed.clear();
  }
}
