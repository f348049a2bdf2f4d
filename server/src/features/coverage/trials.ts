// Runs all the saved searches of a catalog offline, without holding up a language server.
import type { Catalog } from '../../model/catalog.ts';
import type { SavedSearch } from '../../search/saved/saved-search.ts';
import type { Searcher } from '../../search/searcher.ts';
import { haveSameItems } from '../../shared/list-diff.ts';
import { memoize } from '../../shared/memo.ts';
import type { TestOutcome } from '../../shared/tests.ts';
import type { Document } from '../../workspace/document.ts';
import { searchFilesOf } from '../../workspace/related.ts';
import { whyIncomplete } from '../../workspace/unread.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { inSlices } from '../slices.ts';
import { judgeSearch } from '../tests/judge.ts';
import { whyNoSearches } from '../tests/suites.ts';

export interface Trial {
  document: Document;
  saved: SavedSearch;
  outcome: TestOutcome;
}

export interface Trials {
  catalog: Catalog;
  trials: Trial[];
  /** The files that could not be read in full. */
  problems: { document: Document; message: string }[];
}

/** By a search as it is written, so that an edit to one search runs only that one again. */
const outcomesOn = memoize((_searcher: Searcher) => new Map<string, TestOutcome>());

/** By catalog. While nothing changes the result is the same object, so what is worked out from it can be kept too. */
const latest = new WeakMap<Document, { key: readonly unknown[]; result: Trials }>();

/** An edit to the catalog or its searches starts the run anew, so the result is about the text as it is now. */
export async function runTrials(workspace: Workspace, home: Document): Promise<Trials> {
  for (;;) {
    const documents = [...(home.gathering ? [] : [home]), ...(await searchFilesOf(workspace, home))];
    const inputsNow = (): unknown[] => [home.searcher, ...documents.map(({ searchList }) => searchList)];
    const inputs = inputsNow();
    const problems = problemsOf(home, documents);
    const key = [...inputs, ...problems.map(({ message }) => message)];
    const known = latest.get(home);
    if (known && haveSameItems(known.key, key)) return known.result;
    const trials = await inSlices(judgeAll(home.searcher, documents), () => haveSameItems(inputs, inputsNow()));
    if (!trials) continue;
    const result = { catalog: home.catalog, trials, problems };
    latest.set(home, { key, result });
    return result;
  }
}

function* judgeAll(searcher: Searcher, documents: readonly Document[]): Generator<void, Trial[]> {
  const outcomes = outcomesOn(searcher);
  const trials: Trial[] = [];
  for (const document of documents) {
    for (const saved of document.searchList.searches) {
      const key = JSON.stringify(saved.written);
      if (!outcomes.has(key)) {
        if (saved.search?.mode === 'bm25') yield* searcher.bm25.indexInSteps();
        outcomes.set(key, judgeSearch(searcher, saved));
      }
      trials.push({ document, saved, outcome: outcomes.get(key)! });
      yield;
    }
  }
  return trials;
}

function problemsOf(home: Document, documents: readonly Document[]): Trials['problems'] {
  return documents.flatMap((document) => {
    const needsList = document !== home || home.searchList.written !== undefined;
    const message = needsList ? whyNoSearches(document) : whyIncomplete(document);
    return message ? [{ document, message }] : [];
  });
}
