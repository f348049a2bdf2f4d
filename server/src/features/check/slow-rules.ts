import { basename } from 'node:path';
import type { Report } from '../../rules/rule.ts';
import type { Searcher } from '../../search/searcher.ts';
import type { Document } from '../../workspace/document.ts';
import { ruleFailure, toFinding, type Finding, type RuleSet } from './finding.ts';

/** Runs the rules that need the search index. `searcher` is over the document's catalog, or the one that it names. */
export function* runSlowRules(
  document: Document,
  searcher: Searcher,
  searchFiles: readonly Document[],
  { rules, settings }: RuleSet,
): Generator<void, Finding[]> {
  const ownsCatalog = document.role === 'catalog';
  const searchesElsewhere = searchFiles.map(({ path, searchList }) => ({
    fileName: basename(path),
    searches: searchList.searches,
  }));
  const contexts = [
    { searcher, searches: document.searchList.searches, searchesElsewhere },
    ...document.catalogs
      .filter((catalog) => catalog !== searcher.catalog)
      .map((catalog) => ({ searcher: document.searcherOf(catalog), searches: [], searchesElsewhere: [] })),
  ];

  const findings: Finding[] = [];
  for (const rule of rules.filter(({ checkWithIndex }) => checkWithIndex)) {
    const report = (reported: Report): void => {
      const finding = toFinding(rule, reported, settings);
      if (finding) findings.push(finding);
    };
    try {
      for (const context of contexts)
        yield* rule.checkWithIndex!({ ...context, catalog: context.searcher.catalog, ownsCatalog, report });
    } catch (error) {
      findings.push(ruleFailure(rule, error));
    }
  }
  return findings;
}
