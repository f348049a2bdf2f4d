import { afterToolChanges } from '../../model/added-tools.ts';
import type { Catalog } from '../../model/catalog.ts';
import { ANTHROPIC, type Dialect } from '../../model/dialect.ts';
import { nameOf, type Entry } from '../../model/entry.ts';
import { historyIn, inRequest } from '../../model/request.ts';
import type { EntryContext, Rule } from '../../rules/rule.ts';
import { subschemasOf } from '../../schema/walk.ts';
import { toPointer } from '../../shared/json.ts';
import { mapIncrementally } from '../../shared/list-diff.ts';
import { memoizeLast } from '../../shared/memo.ts';
import { placeInMessage } from './added-tools.ts';
import { forOtherVendor, isAboutSlot } from './doubts.ts';
import {
  groupByEntry,
  ruleFailure,
  runRules,
  toFinding,
  type Finding,
  type FindingsByEntry,
  type RuleSet,
} from './finding.ts';

const NONE: readonly Finding[] = [];

/** Runs the quick rules over one catalog as it changes, and the entry rules only on new entries. */
export class CatalogChecker {
  /** An entry's findings hold for as long as these arguments do. */
  readonly #entryChecker = memoizeLast(
    (ruleSet: RuleSet, inForeignFile: boolean, fileDialect: Dialect | undefined, isGathered: boolean) => {
      const entryRules = entryRulesOf(ruleSet);
      // Among tools from several places, one in the Anthropic format is judged as such whatever the others are in.
      return mapIncrementally((entry: Entry) =>
        checkEntry(entry, entryRules, {
          inForeignFile: inForeignFile && !(isGathered && entry.dialect === ANTHROPIC),
          fileDialect,
        }),
      );
    },
  );
  readonly #addedChecker = memoizeLast((ruleSet: RuleSet) => {
    const entryRules = entryRulesOf(ruleSet);
    return mapIncrementally(({ entry }: { entry: Entry }) =>
      checkEntry(entry, entryRules, { inForeignFile: false, fileDialect: ANTHROPIC }),
    );
  });
  readonly #slowInOrder = memoizeLast((byEntry: FindingsByEntry | undefined) =>
    mapIncrementally((entry: Entry) => byEntry?.get(entry) ?? NONE),
  );
  #checked: { catalog: Catalog; ruleSet: RuleSet; findings: Finding[] } | undefined;

  /** Adds the findings on the catalog's entries, entry by entry: the `wide` ones, each entry's own, and the `slow` ones. */
  collect(
    into: Finding[],
    catalog: Catalog,
    ruleSet: RuleSet,
    wide: FindingsByEntry,
    slow: FindingsByEntry | undefined,
  ): void {
    const { entries, isForeign, audience } = catalog;
    const own = this.#entryChecker(ruleSet, isForeign, audience.dialect, catalog.isGathered)(entries);
    const late = this.#slowInOrder(slow)(entries);
    const start = into.length;
    const hasWide = wide.size > Number(wide.has(undefined));
    for (let index = 0; index < entries.length; index++) {
      if (hasWide) for (const finding of wide.get(entries[index]) ?? NONE) into.push(finding);
      for (const finding of own[index]!) into.push(finding);
      for (const finding of late[index]!) into.push(finding);
    }
    if (catalog.otherVendorsModel !== undefined)
      for (let index = start; index < into.length; index++)
        into[index] = forOtherVendor(catalog, into[index]!, ruleSet);
  }

  ofWhole(catalog: Catalog, ruleSet: RuleSet, textLength: number): readonly Finding[] {
    if (this.#checked?.catalog !== catalog || this.#checked.ruleSet !== ruleSet) {
      const findings = checkCatalog(catalog, ruleSet, textLength);
      const added = this.#ofAddedTools(catalog, ruleSet, textLength);
      const told = [...withoutRepeats(findings, added), ...added].filter((finding) => !isAboutSlot(catalog, finding));
      this.#checked = { catalog, ruleSet, findings: told.map((finding) => forOtherVendor(catalog, finding, ruleSet)) };
    }
    return this.#checked.findings;
  }

  /** The catalog-wide rules see a tool that the history defines beside those that it joins. */
  #ofAddedTools(catalog: Catalog, ruleSet: RuleSet, textLength: number): readonly Finding[] {
    const { definitions } = historyIn(catalog);
    if (definitions.length === 0) return NONE;
    // Advice on the catalog as a whole, such as on its budget, is about the list alone.
    const rules = ruleSet.rules.filter(({ isAbout, apiMessage }) => isAbout !== 'catalog' || apiMessage !== undefined);
    const wide = groupByEntry(checkCatalog(afterToolChanges(catalog), { ...ruleSet, rules }, textLength));
    const own = this.#addedChecker(ruleSet)(definitions);
    return definitions.flatMap(({ entry, path }, index) =>
      [...(wide.get(entry) ?? NONE), ...own[index]!].map((finding) =>
        placeInMessage(catalog, finding, inRequest(catalog, ...path)),
      ),
    );
  }
}

function checkCatalog(catalog: Catalog, ruleSet: RuleSet, textLength: number): Finding[] {
  const { settings } = ruleSet;
  return runRules(ruleSet, (rule, report) => rule.checkCatalog?.({ catalog, settings, textLength, report }));
}

/** A rule about the messages may see the same fault in an added tool as a rule about entries does. */
function withoutRepeats(findings: readonly Finding[], added: readonly Finding[]): readonly Finding[] {
  const placeOf = ({ severity, path }: Finding): string => severity + toPointer(path);
  const taken = new Set(added.map(placeOf));
  return taken.size === 0 ? findings : findings.filter((finding) => finding.entry ?? !taken.has(placeOf(finding)));
}

function entryRulesOf(ruleSet: RuleSet): RuleSet {
  return { ...ruleSet, rules: ruleSet.rules.filter((rule) => rule.checkEntry) };
}

function checkEntry(
  entry: Entry,
  { rules, settings }: RuleSet,
  file: Pick<EntryContext, 'inForeignFile' | 'fileDialect'>,
): readonly Finding[] {
  if (entry.kind === 'broken') return NONE;
  const findings: Finding[] = [];
  let refusedBy: Map<string, Rule> | undefined;
  let current: Rule;
  const context: EntryContext = {
    entry,
    inForeignFile: file.inForeignFile,
    fileDialect: file.fileDialect,
    subject: nameOf(entry),
    subschemas: entry.kind === 'custom' ? subschemasOf(entry.tool.input_schema) : [],
    report(report) {
      const finding = toFinding(current, report, settings, entry);
      if (finding?.severity === 'error') {
        // One fault gives one finding, even where two rules see it.
        const place = toPointer(report.path);
        if (place !== '' && (refusedBy?.get(place) ?? current) !== current) return;
        (refusedBy ??= new Map()).set(place, current);
      }
      if (finding) findings.push(finding);
    },
  };
  for (current of rules) {
    try {
      current.checkEntry!(context);
    } catch (error) {
      findings.push(ruleFailure(current, error, entry));
    }
  }
  return findings.length > 0 ? findings : NONE;
}
