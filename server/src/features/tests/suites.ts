// Saved searches as tests: a file is a suite.
import { faultOfList } from '../../rules/searches/invalid-search.ts';
import { searchKey, type SavedSearch, type SearchList } from '../../search/saved/saved-search.ts';
import { toPointer } from '../../shared/json.ts';
import { memoize } from '../../shared/memo.ts';
import { expectationsOf, type SavedTest, type Suite } from '../../shared/tests.ts';
import { isData } from '../../sources/formats.ts';
import type { Document } from '../../workspace/document.ts';
import { prepare } from '../../workspace/folders.ts';
import { NAMES_SEARCHES } from '../../workspace/signs.ts';
import { whyAmbiguous, whyIncomplete } from '../../workspace/unread.ts';
import { FILES_WITH_SEARCHES, meet, walkFolder, type Met } from '../../workspace/walk.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { describeSettingsProblem, findSettingsProblem } from '../writing/settings-problem.ts';

export interface FoundSuite extends Omit<Suite, 'uri'> {
  document: Document;
}

/** A search is known by what it asks, so it keeps its id when others are added above it. */
export const searchesById = memoize(({ searches }: SearchList): Map<string, SavedSearch> => {
  const counts = new Map<string, number>();
  return new Map(
    searches.map((saved) => {
      const key = saved.search ? searchKey(saved.search) : JSON.stringify(saved.written);
      const repeats = counts.get(key) ?? 0;
      counts.set(key, repeats + 1);
      return [`${key}${repeats || ''}`, saved];
    }),
  );
});

/** Nothing for a file that has no searches, and could have none. */
export function suiteOf(
  workspace: Workspace,
  { document, problem: unusable, isRecording }: Met,
): FoundSuite | undefined {
  const { role, source, buffer } = document;
  if (unusable) return { document, problem: unusable, tests: [] };
  if (
    isRecording ||
    !isData(document.format) ||
    role === 'settings' ||
    (role === 'catalog' && !mayHoldSearches(document))
  )
    return undefined;
  const tests = [...searchesById(document.searchList)].map(([id, saved]): SavedTest => {
    const { path, search } = saved;
    const range = buffer.rangeOf(source.locate({ path, anchor: 'whole' }));
    return { id, pointer: toPointer(path), range, search, ...expectationsOf(saved) };
  });
  const problem = whyNoTests(workspace, document);
  return problem || tests.length > 0 ? { document, problem, tests } : undefined;
}

/** Half-typed text can hide them. */
function mayHoldSearches(document: Document): boolean {
  return (
    document.searchList.written !== undefined ||
    (whyIncomplete(document) !== undefined && NAMES_SEARCHES.test(document.buffer.text))
  );
}

/** Of the open documents and, if it is to `walk`, of the workspace's folders too. */
export async function findSuites(workspace: Workspace, walk: boolean): Promise<FoundSuite[]> {
  const open = workspace.openDocuments.filter(({ path }) => !workspace.isExcluded(path));
  const met = [
    ...(
      await Promise.all((walk ? workspace.roots : []).map((root) => walkFolder(workspace, root, FILES_WITH_SEARCHES)))
    ).flat(),
    ...(await Promise.all(open.map((document) => meet(workspace, document, FILES_WITH_SEARCHES)))),
  ];
  const byPath = new Map(met.flatMap((each) => (each ? [[each.document.path, each] as const] : [])));
  for (const { document } of byPath.values()) await prepare(workspace, document);
  return [...byPath.values()].flatMap((each) => suiteOf(workspace, each) ?? []);
}

/** A file that cannot be read seems to hold no searches, which must not pass for all of them passing. */
export function whyNoTests(workspace: Workspace, document: Document): string | undefined {
  const catalog = workspace.catalogOf(document);
  const ofCatalog = catalog && catalog !== document ? whyIncomplete(catalog) : undefined;
  const ofSettings = findSettingsProblem(workspace, document, []);
  return (
    whyIncomplete(document) ??
    whyAmbiguous(document) ??
    (ofCatalog && `Its catalog cannot be used. ${ofCatalog}`) ??
    (ofSettings && describeSettingsProblem(ofSettings)) ??
    faultOfList(document.searchList, document.role !== 'catalog')?.message
  );
}

/** The same for searches that are run on another catalog than their own. */
export function whyNoSearches(document: Document): string | undefined {
  return whyIncomplete(document) ?? whyAmbiguous(document) ?? faultOfList(document.searchList, true)?.message;
}
