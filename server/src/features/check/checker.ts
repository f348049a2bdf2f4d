import { restsOnUnknown } from '../../model/entry.ts';
import { entriesOf } from '../../model/tool-list.ts';
import { RULES } from '../../rules/index.ts';
import type { Rule } from '../../rules/rule.ts';
import type { SearchList } from '../../search/saved/saved-search.ts';
import type { Searcher } from '../../search/searcher.ts';
import type { Settings } from '../../settings/settings.ts';
import { haveSameItems } from '../../shared/list-diff.ts';
import { memoizeLast } from '../../shared/memo.ts';
import { finish } from '../../shared/steps.ts';
import { isCode } from '../../sources/formats.ts';
import type { Outer } from '../../sources/source.ts';
import type { Document } from '../../workspace/document.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { CatalogChecker } from './catalog-checker.ts';
import { groupByEntry, runRules, type Finding, type FindingsByEntry, type RuleSet } from './finding.ts';
import { runSlowRules } from './slow-rules.ts';
import { mergeTwins, withTwins } from './twins.ts';

/** All that a document's findings depend on. It is another object as soon as any of that has changed. */
interface Inputs {
  /** A file's revision, or a package's lists. */
  revision: unknown;
  ruleSet: RuleSet;
  /** Over the document's catalog, or the one that it names. */
  searcher: Searcher | undefined;
}

/** What the rules that need the search index found last. */
interface SlowResult {
  inputs: Inputs;
  searchLists: readonly SearchList[];
  /** The findings that are in no entry hold only for this. */
  outer: Outer;
  byEntry: FindingsByEntry;
}

const NONE: readonly Finding[] = [];
const checkers = new WeakMap<Document, Checker>();

export function checkerOf(workspace: Workspace, document: Document): Checker {
  if (!checkers.has(document)) checkers.set(document, new Checker(workspace, document));
  return checkers.get(document)!;
}

/** Runs the rules over a document, each as seldom as it can. */
export class Checker {
  rules = RULES;
  readonly #workspace: Workspace;
  readonly #document: Document;
  readonly #settingsOf: typeof ownSettings;
  /** By the place of their catalog in the file. */
  readonly #catalogCheckers: CatalogChecker[] = [];
  #slow: SlowResult | undefined;
  readonly #ruleSetOf = memoizeLast((rules: readonly Rule[], settings: Settings): RuleSet => ({
    rules: rules.filter(({ id }) => settings.levels.get(id) !== 'off'),
    settings,
  }));
  readonly #inputsOf = memoizeLast((revision: unknown, ruleSet: RuleSet, searcher: Searcher | undefined): Inputs => ({
    revision,
    ruleSet,
    searcher,
  }));
  readonly #findingsFor = memoizeLast((inputs: Inputs, slow: SlowResult | undefined) => this.#check(inputs, slow));

  readonly #shareOf = memoizeLast((inputs: Inputs, ofPackage: readonly Finding[]) => {
    const { path, format, home } = this.#document;
    const isHere = ({ entry }: Finding): boolean => entry !== undefined && home.source.extentOf(entry).file === path;
    return [
      ...(isCode(format) ? [] : this.#checkFile(inputs)),
      ...ofPackage.filter((finding) => finding.span!.file === path || withTwins(finding).some(isHere)),
    ];
  });

  /** `settingsOf` gives the settings to check by, or nothing for a document that is to be left alone. */
  constructor(workspace: Workspace, document: Document, settingsOf = ownSettings) {
    this.#settingsOf = settingsOf;
    this.#workspace = workspace;
    this.#document = document;
  }

  /**
   * Those in no entry first, then entry by entry. Until it is settled, the slow rules' earlier findings stay on the
   * entries that have not changed. A file of a package has those that stand in it, and those about its own tools.
   */
  findings(): readonly Finding[] {
    const inputs = this.#inputs();
    if (!inputs) return NONE;
    const { home } = this.#document;
    return home === this.#document
      ? this.#findingsFor(inputs, this.#slow)
      : this.#shareOf(inputs, checkerOf(this.#workspace, home).findings());
  }

  /** For rules that something else answers for, such as the editor's own JSON support. */
  omit(ids: readonly string[]): void {
    this.rules = this.rules.filter(({ id }) => !ids.includes(id));
  }

  /** Runs the slow rules too. */
  settle(searchFiles: readonly Document[] = []): this {
    finish(this.settleInSteps(searchFiles));
    return this;
  }

  /** Drop it after an edit. `searchFiles` keep searches for this catalog. Returns whether the findings have changed. */
  *settleInSteps(searchFiles: readonly Document[] = []): Generator<void, boolean> {
    const { home } = this.#document;
    if (home !== this.#document) return yield* checkerOf(this.#workspace, home).settleInSteps(searchFiles);
    const inputs = this.#inputs();
    const searchLists = searchFiles.map(({ searchList }) => searchList);
    const before = this.#slow;
    if (!inputs || (before?.inputs === inputs && haveSameItems(before.searchLists, searchLists))) return false;

    const { searcher, ruleSet } = inputs;
    const { outer } = this.#document.source;
    const byEntry = groupByEntry(searcher ? yield* runSlowRules(this.#document, searcher, searchFiles, ruleSet) : []);
    let hasChanged = !readAlike(before?.outer === outer ? before.byEntry.get(undefined) : NONE, byEntry.get(undefined));
    for (const entry of entriesOf(this.#document.lists)) {
      if (hasChanged) break;
      hasChanged = !readAlike(before?.byEntry.get(entry), byEntry.get(entry));
      yield;
    }
    this.#slow = { inputs, searchLists, outer, byEntry };
    return hasChanged;
  }

  /** Nothing for a document that is not checked. */
  #inputs(): Inputs | undefined {
    const document = this.#document;
    const isIdle = document.role === 'other' && !document.gathering;
    const settings = isIdle || document.refusal ? undefined : this.#settingsOf(this.#workspace, document);
    if (!settings) return undefined;
    const searcher = this.#workspace.catalogOf(document)?.searcher;
    return this.#inputsOf(
      document.gathering ? document.source.lists : document.revision,
      this.#ruleSetOf(this.rules, settings),
      searcher,
    );
  }

  #check(inputs: Inputs, slow: SlowResult | undefined): Finding[] {
    const { ruleSet } = inputs;
    const { catalogs, source, buffer } = this.#document;
    const { outer } = source;
    this.#catalogCheckers.length = catalogs.length;
    const checkerAt = (index: number): CatalogChecker => (this.#catalogCheckers[index] ??= new CatalogChecker());
    const wide = groupByEntry([
      ...this.#checkFile(inputs),
      ...catalogs.flatMap((catalog, index) => checkerAt(index).ofWhole(catalog, ruleSet, buffer.length)),
    ]);

    const findings = [wide.get(undefined), slow?.outer === outer ? slow.byEntry.get(undefined) : NONE]
      .flatMap((group) => group ?? [])
      .filter(({ path }) => !restsOnUnknown(outer, outer.value, path));
    for (const [index, catalog] of catalogs.entries())
      checkerAt(index).collect(findings, catalog, ruleSet, wide, slow?.byEntry);
    return source.sharesText ? mergeTwins(source, findings) : findings;
  }

  #checkFile({ ruleSet, searcher }: Inputs): Finding[] {
    const { source, format, role, isSettings, searchList } = this.#document;
    const { value } = source.outer;
    const file = { value, problems: source.problems, syntax: format.name, isSettings, rules: RULES };
    const searches = { ...searchList, namesCatalog: role === 'searches', catalog: searcher?.catalog };
    return runRules(ruleSet, (rule, report) => {
      rule.checkFile?.({ ...file, report });
      if (!isSettings && !this.#document.gathering && value !== undefined)
        rule.checkSearches?.({ ...searches, report });
    });
  }
}

/** A package has left out its excluded files already, by the settings that are nearest to each. */
function ownSettings(workspace: Workspace, document: Document): Settings | undefined {
  return !document.gathering && workspace.isExcluded(document.path) ? undefined : document.settings;
}

function readAlike(a = NONE, b = NONE): boolean {
  const isAlike = ({ severity, message }: Finding, index: number): boolean =>
    severity === b[index]!.severity && message === b[index]!.message;
  return a.length === b.length && a.every(isAlike);
}
