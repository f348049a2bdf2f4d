import { findMisses, type Miss } from '../../search/saved/misses.ts';
import { namesIn, type SavedSearch } from '../../search/saved/saved-search.ts';
import type { Searcher } from '../../search/searcher.ts';
import { describeProblem } from '../../search/validate.ts';
import type { SearchProblem } from '../../shared/preview.ts';
import { describeSearch } from '../../shared/search.ts';
import { EVIDENCE } from '../evidence.ts';
import { explainInPanel } from '../follow-ups.ts';
import type { Rule } from '../rule.ts';
import { withSearches } from '../samples.ts';

export const unmetExpectation: Rule = {
  id: 'unmet-expectation',
  severity: 'warning',
  summary: 'Offline, a saved search does not return what it expects, or returns what it rejects.',
  why: 'The message gives the cause. It is a warning because the offline result is a prediction; `toolwright test` fails on it. The editor also shows it on the tool, if the search is kept in another file.',
  evidence: EVIDENCE.savedSearches,
  fixability: 'none',
  samples: {
    bad: withSearches({ query: 'shipment', expect: ['track_parcel'] }),
    good: withSearches({ query: 'parcel', expect: ['track_parcel'] }),
  },
  *checkWithIndex({ searches, searchesElsewhere, searcher, report }): Generator<void> {
    for (const saved of searches) {
      const misses = yield* missesOf(searcher, saved);
      if (Array.isArray(misses)) {
        for (const { path, reason, name } of misses)
          report({ path: [...saved.path, ...path], message: reason, followUp: explainInPanel(saved.search!, name) });
      } else if (misses.couldNotRun) {
        report({ path: [...saved.path, 'pattern'], message: describeProblem(misses), isUnchecked: true });
      }
    }
    for (const { fileName, searches: kept } of searchesElsewhere) {
      for (const saved of kept) {
        const misses = yield* missesOf(searcher, saved);
        for (const { reason, name } of Array.isArray(misses) ? misses : [])
          report({
            entry: searcher.catalog.named(name),
            path: ['name'],
            message: `The ${describeSearch(saved.search!)} in ${fileName} fails. ${reason}`,
            followUp: explainInPanel(saved.search!, name),
          });
      }
    }
  },
};

/** A malformed search, or one that names a tool that is not there, is left to the other rules. */
function* missesOf(searcher: Searcher, saved: SavedSearch): Generator<void, Miss[] | SearchProblem> {
  const { search, expect, expectAny, reject } = saved;
  if (!search || !(expect ?? expectAny ?? reject) || namesIn(saved).some(({ name }) => !searcher.catalog.named(name)))
    return [];
  if (search.mode === 'bm25') yield* searcher.bm25.indexInSteps();
  yield;
  const answer = searcher.rank(search);
  return 'status' in answer ? answer : findMisses(searcher, search, saved, answer.returned, 'offline');
}
