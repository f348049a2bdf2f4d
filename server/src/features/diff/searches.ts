// Saved searches that passed and now fail, and the reverse.
import { findMisses } from '../../search/saved/misses.ts';
import type { SavedSearch } from '../../search/saved/saved-search.ts';
import type { Searcher } from '../../search/searcher.ts';
import { whyNot } from '../../search/why-not.ts';
import { pairOff } from '../../shared/pair-off.ts';
import { needsOf, type TestOutcome } from '../../shared/tests.ts';
import type { Document } from '../../workspace/document.ts';
import { judgeSearch } from '../tests/judge.ts';
import { searchesById } from '../tests/suites.ts';
import { holdsTools, type Pair } from './pairing.ts';
import type { Gap, Part } from './side.ts';

/** A saved search, and the file that keeps it. */
export interface KeptSearch {
  document: Document;
  id: string;
  saved: SavedSearch;
}

export interface ChangedSearch extends KeptSearch {
  /** Only the later version has it. */
  isNew: boolean;
  returnedBefore: string[];
  returned: string[];
  /** Why it fails now. */
  reasons: string[];
  /** The tools that have come into the result, and pushed an expected one out. */
  displacedBy: string[];
}

export interface SearchesDiff {
  broken: ChangedSearch[];
  mended: ChangedSearch[];
  /** How many have no offline result to judge. */
  skipped: number;
  gaps: { before: Gap[]; after: Gap[] };
}

export function searchesIn(documents: readonly Document[]): KeptSearch[] {
  return documents
    .filter(({ gathering, isSettings }) => !gathering && !isSettings)
    .flatMap((document) => Array.from(searchesById(document.searchList), ([id, saved]) => ({ document, id, saved })));
}

export function searchesOf(part: Part | undefined): KeptSearch[] {
  return part && holdsTools(part) ? searchesIn([part.document, ...part.searchFiles]) : [];
}

/** Each side is tested with its own searches, unless there are `shared` ones. One that was deleted is not missed. */
export function diffSearches({ before, after }: Pair, shared?: readonly KeptSearch[]): SearchesDiff {
  const diff: SearchesDiff = { broken: [], mended: [], skipped: 0, gaps: { before: [], after: [] } };
  const searches = shared ?? searchesOf(after);
  if (!after || !holdsTools(after) || searches.length === 0) return diff;
  const { pairs } = pairOff(shared ?? searchesOf(before), searches, [
    ({ saved }) => JSON.stringify(saved.written),
    ({ id }) => id,
  ]);
  const earlierVersions = new Map(pairs.map(([old, now]) => [now, old.saved]));
  const [earlier, { searcher }] = [before?.document.searcher, after.document];

  for (const kept of searches) {
    const { document, saved } = kept;
    const old = earlierVersions.get(kept);
    const was = earlier && judgeSearch(earlier, old ?? saved);
    const now = judgeSearch(searcher, saved);
    if (was?.couldNotRun && old) diff.gaps.before.push({ document, reason: was.reasons[0]! });
    if (now.couldNotRun) diff.gaps.after.push({ document, reason: now.reasons[0]! });
    else if (now.status === 'skipped') diff.skipped++;

    const { returned, reasons } = now;
    const change = { ...kept, isNew: !old, returnedBefore: was?.returned ?? [], returned, reasons, displacedBy: [] };
    if (!old || !was || !hasFailed(was)) {
      if (hasFailed(now)) diff.broken.push({ ...change, displacedBy: findDisplacers(searcher, change) });
    } else if (now.status === 'passed') diff.mended.push(change);
    else {
      const missedBefore = missedNames(earlier, old, was);
      if (missedNames(searcher, saved, now).some((name) => !missedBefore.includes(name)))
        diff.broken.push({ ...change, displacedBy: findDisplacers(searcher, change) });
    }
  }
  return diff;
}

function hasFailed({ status }: TestOutcome): boolean {
  return status === 'failed' || status === 'invalid';
}

/** A search that failed already is worse if it misses something more. `expectAny` is one thing, whichever tool is nearest. */
function missedNames(searcher: Searcher, saved: SavedSearch, { status, returned }: TestOutcome): string[] {
  return status === 'failed'
    ? findMisses(searcher, saved.search!, saved, returned, 'offline').map(({ name, path }) =>
        path[0] === 'expectAny' ? '' : name,
      )
    : [];
}

/** Nothing displaced a tool that is gone, or that no longer matches at all. */
function findDisplacers(searcher: Searcher, { saved, returnedBefore, returned }: ChangedSearch): string[] {
  const needs = needsOf(saved);
  const lost = needs
    .filter((need) => !need.some((name) => returned.includes(name)))
    .flat()
    .filter((name) => returnedBefore.includes(name));
  const isOutranked = lost.some((name) => saved.search && whyNot(searcher, saved.search, name).rank !== undefined);
  return isOutranked ? returned.filter((name) => !returnedBefore.includes(name) && !needs.flat().includes(name)) : [];
}
