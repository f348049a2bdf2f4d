import { fromPointer, toPointer } from '../catalog/json.ts';
import { quote } from '../prose.ts';
import type { Expectations, SavedTest, TestOutcome } from '../protocol.ts';
import { describeMissingCatalog, faultOfList, faultsOfSearch } from '../rules/searches/invalid-search.ts';
import { findMisses, type SavedSearch } from '../search/saved.ts';
import { findInvalidity } from '../search/validate.ts';
import type { Document } from './document.ts';
import { describeSettingsProblem, findSettingsProblem } from './settings-problem.ts';
import { whyAmbiguous, whyIncomplete } from './unread.ts';

export function listTests({ source, savedSearches }: Document): SavedTest[] {
  return savedSearches.map(({ path, search, expect, reject }) => {
    const range = source.buffer.rangeOf(source.fromFrame(source.frame.tree.find(path)!));
    return { pointer: toPointer(path), range, search, expect, reject };
  });
}

/** A file that cannot be read seems to hold no searches, which must not pass for all of them passing. */
export function whyNoTests(document: Document): string | undefined {
  const { role, source, workspace } = document;
  if (role === 'catalog' && !source.buffer.text.includes('"searches"')) return undefined;
  const catalog = workspace.catalogOf(document);
  const ofCatalog = catalog && catalog !== document ? whyIncomplete(catalog) : undefined;
  const ofSettings = findSettingsProblem(document, []);
  return (
    whyIncomplete(document) ??
    whyAmbiguous(document) ??
    (ofCatalog && `Its catalog cannot be used. ${ofCatalog}`) ??
    (ofSettings && describeSettingsProblem(ofSettings)) ??
    faultOfList(source, role !== 'catalog')?.message
  );
}

/** An outcome if the search cannot run anywhere. */
export function findInvalidTest(document: Document, pointer: string): TestOutcome | undefined {
  const saved = savedAt(document, pointer);
  const reasons = saved ? faultsOfSearch(saved).map(({ message }) => message) : ['This saved search is gone.'];
  const excess = saved?.search && findInvalidity(saved.search);
  if (reasons.length === 0 && excess) reasons.push(excess.message);
  if (!document.workspace.catalogOf(document)) reasons.push(describeMissingCatalog(document.source));
  return reasons.length > 0 ? { status: 'invalid', returned: [], reasons } : undefined;
}

/** Judges what another searcher `returned`, or else the offline result. */
export function runTest(document: Document, pointer: string, returned?: string[]): TestOutcome {
  const invalid = findInvalidTest(document, pointer);
  if (invalid) return invalid;
  const saved = savedAt(document, pointer)!;
  const { searcher, catalog } = document.workspace.catalogOf(document)!;
  const names = returned ?? searcher.names(saved.search!);
  if (!Array.isArray(names))
    return { status: 'skipped', returned: [], reasons: [names.message], couldNotRun: names.timedOut };

  const isStranger = (name: string): boolean => !catalog.indexByName.has(name);
  const unlisted = catalog.hasUnlistedTools && !returned ? saved.expect?.find(isStranger) : undefined;
  if (unlisted)
    return {
      status: 'skipped',
      returned: names,
      reasons: [`${quote(unlisted)} may belong to a toolset, whose tools cannot be previewed.`],
    };
  const reasons = [
    ...names
      .filter((name) => catalog.surelyLacks(name))
      .map(
        (name) => `${quote(name)} was returned but is not in the catalog, so the API would refuse the next request.`,
      ),
    ...(saved.reject ?? [])
      .filter((name) => catalog.surelyLacks(name))
      .map((name) => `No tool is named ${quote(name)}.`),
    ...findMisses(searcher, saved.search!, saved, names, returned ? 'other' : 'offline').map(({ reason }) => reason),
  ];
  return { status: reasons.length === 0 ? 'passed' : 'failed', returned: names, reasons };
}

function savedAt({ savedSearches }: Document, pointer: string): SavedSearch | undefined {
  return savedSearches[Number(fromPointer(pointer).at(-1))];
}

export interface Scores {
  /** How many searches expect a tool; the others have no part in these figures. */
  searches: number;
  recallAt5: number;
  meanReciprocalRank: number;
}

export function scoreTests(results: readonly (Expectations & TestOutcome)[]): Scores {
  const scored = results.filter(({ status, expect }) => (status === 'passed' || status === 'failed') && expect?.length);
  const mean = (measure: (expect: string[], returned: string[]) => number): number =>
    scored.reduce((sum, { expect, returned }) => sum + measure(expect!, returned), 0) / scored.length;
  return {
    searches: scored.length,
    recallAt5: mean(
      (expect, returned) => expect.filter((name) => returned.slice(0, 5).includes(name)).length / expect.length,
    ),
    meanReciprocalRank: mean(
      (expect, returned) => 1 / (returned.findIndex((name) => expect.includes(name)) + 1 || Infinity),
    ),
  };
}
