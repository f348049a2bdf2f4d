import {
  DiagnosticSeverity,
  type ClientCapabilities,
  type Connection,
  type Diagnostic,
} from 'vscode-languageserver/node';
import type { Document } from '../analysis/document.ts';
import { findingsOf, mostPressing, type Finding } from '../analysis/findings.ts';
import { findSettingsProblem } from '../analysis/settings-problem.ts';
import { plural } from '../prose.ts';
import { SETTINGS_FILE } from '../protocol.ts';
import type { Documents, OpenDocument } from './documents.ts';
import { linkTo } from './rule-links.ts';

/** VS Code drops any more without a word. */
const MAX_SHOWN = 1000;
/** And it underlines only the first so many, so past this their order matters. */
const MAX_UNDERLINED = 500;
const PAUSE_BEFORE_SLOW_RULES_MS = 150;
const SLICE_MS = 1;
const SOURCE = 'toolwright';
const START = { start: { line: 0, character: 0 }, end: { line: 0, character: 1 } };
const SEVERITY = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

export function toDiagnostic({ source }: Document, { rule, severity, message, span }: Finding): Diagnostic {
  return {
    range: source.buffer.rangeOf(span),
    severity: SEVERITY[severity],
    code: rule,
    codeDescription: linkTo(rule),
    source: SOURCE,
    message,
  };
}

function diagnose(open: OpenDocument, documents: Documents): Diagnostic[] {
  return [...aboutSettings(open.document, documents), ...aboutContent(open)];
}

/** The settings are seldom open, so a mistake that cancels them shows on each file that they govern. */
function aboutSettings(document: Document, documents: Documents): Diagnostic[] {
  const problem = document.role === 'other' ? undefined : findSettingsProblem(document);
  if (!problem) return [];
  const { settings, span, cause } = problem;
  const location = { uri: documents.uriOf(settings.path), range: settings.source.buffer.rangeOf(span) };
  const rule = 'invalid-settings';
  return [
    {
      range: START,
      severity: SEVERITY.error,
      code: rule,
      codeDescription: linkTo(rule),
      source: SOURCE,
      message: `Fixes and edits are off here, because of a mistake in ${SETTINGS_FILE}. ${cause}`,
      relatedInformation: [{ location, message: 'The mistake is here.' }],
    },
  ];
}

function aboutContent({ document, focus }: OpenDocument): Diagnostic[] {
  const { refusal } = document;
  if (refusal)
    return [
      { range: START, severity: SEVERITY.warning, source: SOURCE, message: `This file is not checked. ${refusal}` },
    ];
  const found = document.checker.found();
  // The Problems view leaves hints out, so one that is not underlined is seen nowhere.
  const listed = found.reduce((count, { judged }) => count + Number(judged.severity !== 'hint'), 0);
  const limit = Math.min(Math.max(listed, MAX_UNDERLINED), MAX_SHOWN - 1);
  const findings = found.length <= MAX_UNDERLINED ? findingsOf(document) : mostPressing(document, limit, focus);
  const diagnostics = findings.map((finding) => toDiagnostic(document, finding));
  if (diagnostics.length === found.length) return diagnostics;
  const message = `${plural(found.length - diagnostics.length, 'more finding')} left out: the least severe, and the farthest from view. "toolwright check" lists all.`;
  return [...diagnostics, { range: START, severity: SEVERITY.info, source: SOURCE, message }];
}

/** Answers pulls, or pushes to a client that cannot pull, and runs the slow rules in the pauses between edits. */
export class Diagnostics {
  readonly #connection: Connection;
  readonly #documents: Documents;
  readonly #pulls: boolean;
  readonly #refreshes: boolean;
  readonly #unpushed = new Set<OpenDocument>();
  #stopSlowRules = (): void => {};

  constructor(connection: Connection, documents: Documents, capabilities: ClientCapabilities) {
    this.#connection = connection;
    this.#documents = documents;
    this.#pulls = capabilities.textDocument?.diagnostic !== undefined;
    this.#refreshes = capabilities.workspace?.diagnostics?.refreshSupport === true;
    connection.languages.diagnostics.on(({ textDocument }) => {
      const open = documents.get(textDocument.uri);
      return { kind: 'full', items: open ? diagnose(open, documents) : [] };
    });
  }

  /** Without a document, anything may have changed. */
  changed(open?: OpenDocument): void {
    const affectsOthers = !open || open.document.isSettings;
    if (affectsOthers) this.#announce(this.#documents.all);
    else if (!this.#pulls) this.#announce([open]);
    this.#stopSlowRules();
    const timer = setTimeout(() => this.#runSlice(this.#settleAll(open)), PAUSE_BEFORE_SLOW_RULES_MS);
    this.#stopSlowRules = () => clearTimeout(timer);
  }

  scrolled(open: OpenDocument): void {
    if (open.document.checker.found().length > MAX_UNDERLINED) this.#announce([open]);
  }

  closed(uri: string): void {
    if (!this.#pulls) void this.#connection.sendDiagnostics({ uri, diagnostics: [] });
    this.changed();
  }

  *#settleAll(edited: OpenDocument | undefined): Generator<void> {
    for (const open of this.#documents.all) {
      const { checker, role } = open.document;
      if (checker.isSettled) continue;
      // Saved searches also have quick findings that depend on the catalog.
      if ((yield* checker.settleInSteps()) || (role === 'searches' && open !== edited)) this.#announce([open]);
      yield* open.document.searcher.indexInSteps();
    }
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
    if (this.#unpushed.size === 0) setImmediate(() => this.#push());
    for (const open of documents) this.#unpushed.add(open);
  }

  #push(): void {
    for (const open of this.#unpushed) {
      const { uri, version } = open;
      if (this.#documents.get(uri) === open)
        void this.#connection.sendDiagnostics({ uri, version, diagnostics: diagnose(open, this.#documents) });
    }
    this.#unpushed.clear();
  }
}
