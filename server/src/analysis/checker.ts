import { basename } from 'node:path';
import type { Catalog } from '../catalog/catalog.ts';
import { PerEntry } from '../catalog/entry-diff.ts';
import { labelOf, type Entry } from '../catalog/entry.ts';
import type { Frame } from '../catalog/frame.ts';
import { toPointer } from '../catalog/json.ts';
import type { Span } from '../protocol.ts';
import { RULES } from '../rules/index.ts';
import type { EntryContext, Report, Rule } from '../rules/rule.ts';
import { nameOf } from '../rules/support/wording.ts';
import { subschemasOf } from '../schema/walk.ts';
import type { Settings, Severity } from '../settings/settings.ts';
import type { Document } from './document.ts';

/** A report, with the severity that the project gives it. */
export interface Judged {
  rule: Rule;
  severity: Severity;
  report: Report;
  /** From the start of its entry; kept here because finding it means reading the entry again. */
  span?: Span;
}

export interface Found {
  judged: Judged;
  /** The index of its entry, if it is in one. */
  entry: number | undefined;
}

interface LateFindings {
  byEntry: Map<Entry, Judged[]>;
  inOrder: PerEntry<readonly Judged[]>;
  /** Valid only for the frame that they were found in. */
  inFrame: Judged[];
  frame: Frame | undefined;
  basis: readonly unknown[];
}

const NONE: readonly Judged[] = [];

/** Runs the rules over a document, each as seldom as it can. */
export class Checker {
  /** Rules that something else answers for, such as the editor's own JSON support. */
  omitted: ReadonlySet<string> = new Set();
  rules = RULES;
  readonly #document: Document;
  #entryFindings = {
    basis: [] as readonly unknown[],
    rules: [] as Rule[],
    byEntry: new PerEntry<readonly Judged[]>(),
  };
  #late: LateFindings = { byEntry: new Map(), inOrder: new PerEntry(), inFrame: [], frame: undefined, basis: [] };
  #latest: { basis: readonly unknown[]; found: Found[] } | undefined;

  constructor(document: Document) {
    this.#document = document;
  }

  /** Whether the rules that need the search index have seen the document as it is now. */
  get isSettled(): boolean {
    return !this.#isActive() || same(this.#late.basis, this.#basis());
  }

  /** Until it is settled, this holds the slow rules' earlier findings for the entries that have not changed. */
  found(): readonly Found[] {
    if (!this.#isActive()) return [];
    const basis = [...this.#basis(), this.#late];
    if (!this.#latest || !same(this.#latest.basis, basis)) this.#latest = { basis, found: this.#check() };
    return this.#latest.found;
  }

  settle(): this {
    const steps = this.settleInSteps();
    while (!steps.next().done);
    return this;
  }

  /** Drop it after an edit. Returns whether the findings have changed. */
  *settleInSteps(): Generator<void, boolean> {
    if (this.isSettled) return false;
    const document = this.#document;
    const { settings, source } = document;
    const late: LateFindings = {
      byEntry: new Map(),
      inOrder: new PerEntry(),
      inFrame: [],
      frame: source.frame,
      basis: this.#basis(),
    };
    const target = document.workspace.catalogOf(document);
    const context = target && {
      catalog: target.catalog,
      ownsCatalog: target === document,
      searches: document.savedSearches,
      searcher: target.searcher,
    };
    for (const rule of context ? this.#enabled(settings) : []) {
      const report = (reported: Report): void => {
        const entry = reported.entry === undefined ? undefined : source.entries[reported.entry];
        const judged = judge(rule, reported, entry, settings);
        if (judged && entry) late.byEntry.set(entry, [...(late.byEntry.get(entry) ?? []), judged]);
        else if (judged) late.inFrame.push(judged);
      };
      try {
        yield* rule.checkWithIndex?.({ ...context!, report }) ?? [];
      } catch (error) {
        late.inFrame.push(failure(rule, error));
      }
    }
    const before = this.#late;
    let changed = !readAlike(before.frame === source.frame ? before.inFrame : NONE, late.inFrame);
    for (const entry of source.entries) {
      if (changed) break;
      changed = !readAlike(before.byEntry.get(entry), late.byEntry.get(entry));
      yield;
    }
    this.#late = late;
    return changed;
  }

  #isActive(): boolean {
    const { role, refusal, workspace, path } = this.#document;
    return role !== 'other' && refusal === undefined && !workspace.isExcluded(path);
  }

  /** A `Catalog` is made anew on every edit and every change of settings, so it stands for both. */
  #basis(): unknown[] {
    const document = this.#document;
    return [document.catalog, document.workspace.catalogOf(document)?.catalog];
  }

  #enabled(settings: Settings): Rule[] {
    return this.rules.filter(({ id }) => settings.levels.get(id) !== 'off' && !this.omitted.has(id));
  }

  #check(): Found[] {
    const document = this.#document;
    const { source, settings, catalog, role } = document;
    const found: Found[] = [];
    const file = { source, fileName: basename(document.path), isSettings: role === 'settings', rules: this.rules };
    const searches = {
      source,
      searches: document.savedSearches,
      catalog: document.workspace.catalogOf(document)?.catalog,
    };
    for (const rule of this.#enabled(settings)) {
      const report = (reported: Report): void => {
        const judged = judge(rule, reported, source.entries[reported.entry ?? -1], settings);
        if (judged) found.push({ judged, entry: reported.entry });
      };
      try {
        rule.checkFile?.({ ...file, report });
        if (role === 'catalog') rule.checkCatalog?.({ catalog, settings, report });
        if (role !== 'settings') rule.checkSearches?.({ ...searches, report });
      } catch (error) {
        found.push({ judged: failure(rule, error), entry: undefined });
      }
    }
    if (role === 'catalog') this.#addEntryFindings(found, settings, catalog);
    if (this.#late.frame === source.frame)
      for (const judged of this.#late.inFrame) found.push({ judged, entry: undefined });
    return found;
  }

  #addEntryFindings(found: Found[], settings: Settings, catalog: Catalog): void {
    const { entries } = catalog;
    const basis = [settings, catalog.isForeign, catalog.dialect];
    if (!same(this.#entryFindings.basis, basis)) {
      this.#entryFindings = {
        basis,
        rules: this.#enabled(settings).filter((rule) => rule.checkEntry),
        byEntry: new PerEntry(),
      };
    }
    const { byEntry, inOrder } = this.#late;
    const quick = this.#entryFindings.byEntry.sync(entries, (entry, index) =>
      this.#checkEntry(entry, index, settings, catalog),
    );
    const late = inOrder.sync(entries, (entry) => byEntry.get(entry) ?? NONE);
    for (let index = 0; index < entries.length; index++) {
      for (const judged of quick[index]!) found.push({ judged, entry: index });
      for (const judged of late[index]!) found.push({ judged, entry: index });
    }
  }

  #checkEntry(entry: Entry, index: number, settings: Settings, catalog: Catalog): readonly Judged[] {
    if (entry.kind === 'broken') return NONE;
    const findings: Judged[] = [];
    let refusedBy: Map<string, Rule> | undefined;
    let current: Rule;
    const context: EntryContext = {
      entry,
      inForeignFile: catalog.isForeign,
      fileDialect: catalog.dialect,
      subject: nameOf(entry),
      subschemas: entry.kind === 'custom' ? subschemasOf(entry.tool.input_schema) : [],
      text: () => this.#document.source.entryText(index),
      report(reported) {
        const judged = judge(current, reported, entry, settings);
        if (judged?.severity === 'error') {
          // One fault gives one finding, even where two rules see it.
          const place = toPointer(reported.path);
          if (place !== '' && (refusedBy?.get(place) ?? current) !== current) return;
          (refusedBy ??= new Map()).set(place, current);
        }
        if (judged) findings.push(judged);
      },
    };
    for (current of this.#entryFindings.rules) {
      try {
        current.checkEntry!(context);
      } catch (error) {
        findings.push(failure(current, error));
      }
    }
    return findings.length > 0 ? findings : NONE;
  }
}

function judge(
  rule: Rule,
  report: Report,
  entry: Entry | undefined,
  { levels, ignores }: Settings,
): Judged | undefined {
  const severity = levels.get(rule.id) ?? report.severity ?? rule.severity;
  return severity === 'off' || (entry && ignores.get(rule.id)?.(labelOf(entry)))
    ? undefined
    : { rule, severity, report };
}

function failure(rule: Rule, error: unknown): Judged {
  const message = `The rule ${rule.id} failed here, so it may have missed something: ${String(error)}. This is a fault in Toolwright.`;
  return { rule, severity: 'warning', report: { path: [], message, isUnchecked: true } };
}

function readAlike(a = NONE, b = NONE): boolean {
  return (
    a.length === b.length &&
    a.every(
      ({ severity, report }, index) => severity === b[index]!.severity && report.message === b[index]!.report.message,
    )
  );
}

function same(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}
