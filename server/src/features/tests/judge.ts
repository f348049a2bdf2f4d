import { describeMissingCatalog, faultsOfSearch } from '../../rules/searches/invalid-search.ts';
import { outcomeWithout } from '../../search/ranker.ts';
import { findMisses } from '../../search/saved/misses.ts';
import type { SavedSearch } from '../../search/saved/saved-search.ts';
import { needsNoSearch, rankOf } from '../../search/saved/standing.ts';
import type { Searcher } from '../../search/searcher.ts';
import { findInvalidity } from '../../search/validate.ts';
import { quote } from '../../shared/prose.ts';
import { needsOf, type TestOutcome } from '../../shared/tests.ts';
import type { Document } from '../../workspace/document.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { searchesById } from './suites.ts';

/** Judges what another searcher `returned`, or else the offline result. */
export function judgeTest(workspace: Workspace, document: Document, id: string, returned?: string[]): TestOutcome {
  const saved = searchesById(document.searchList).get(id);
  const searcher = workspace.catalogOf(document)?.searcher;
  if (saved && searcher) return judgeSearch(searcher, saved, returned);
  const faults = [
    ...(saved ? whyInvalid(saved) : ['This saved search is gone.']),
    ...(searcher ? [] : [describeMissingCatalog(document.searchList)]),
  ];
  return { status: 'invalid', returned: [], reasons: faults };
}

/** The same on any catalog, whichever its file names. */
export function judgeSearch(searcher: Searcher, saved: SavedSearch, returned?: string[]): TestOutcome {
  const faults = whyInvalid(saved);
  if (faults.length > 0) return { status: 'invalid', returned: [], reasons: faults };

  const { catalog } = searcher;
  const answer = returned ? { returned } : searcher.rank(saved.search!);
  if ('status' in answer) return outcomeWithout(answer);
  const names = answer.returned;

  const needs = needsOf(saved);
  const expected = needs.flat();
  const loaded = expected.filter((name) => needsNoSearch(catalog, name));
  const unmet = needs.filter((need) => !need.some((name) => names.includes(name) || loaded.includes(name)));
  const isStranger = (name: string): boolean => !catalog.indexByName.has(name);
  const unlisted = catalog.hasUnlistedTools && !returned ? unmet.flat().find(isStranger) : undefined;
  if (unlisted)
    return {
      status: 'skipped',
      returned: names,
      reasons: [`${quote(unlisted)} may belong to a toolset, whose tools cannot be previewed.`],
    };

  const isLacking = (name: string): boolean => catalog.surelyLacks(name);
  const misses = findMisses(searcher, saved.search!, saved, names, returned ? 'other' : 'offline');
  const reasons = [
    ...names
      .filter(isLacking)
      .map(
        (name) => `${quote(name)} was returned but is not in the catalog, so the API would refuse the next request.`,
      ),
    ...[...(saved.expectAny ?? []), ...(saved.reject ?? [])]
      .filter((name) => isLacking(name) && !misses.some((miss) => miss.isAbsence && miss.name === name))
      .map((name) => `No tool is named ${quote(name)}.`),
    ...misses.map(({ reason }) => reason),
  ];
  const rankFor = (name: string): number | null =>
    names.indexOf(name) + 1 || (returned ? null : (rankOf(searcher, saved.search!, name) ?? null));
  const plainMisses = misses.filter(({ isAbsence, name }) => isAbsence && !isLacking(name));
  return {
    status: reasons.length === 0 ? 'passed' : 'failed',
    returned: names,
    ranks: Object.fromEntries(expected.map((name) => [name, rankFor(name)])),
    loaded,
    onlyMissed: (reasons.length > 0 && plainMisses.length === reasons.length) || undefined,
    reasons,
  };
}

function whyInvalid(saved: SavedSearch): string[] {
  const faults = faultsOfSearch(saved).map(({ message }) => message);
  const excess = saved.search && findInvalidity(saved.search);
  return faults.length === 0 && excess ? [excess.message] : faults;
}
