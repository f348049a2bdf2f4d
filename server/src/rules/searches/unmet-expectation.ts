import { findMisses, namesIn } from '../../search/saved.ts';
import { describeProblem } from '../../search/validate.ts';
import type { Rule } from '../rule.ts';
import { withSearches } from '../support/samples.ts';
import { SOURCES } from '../support/sources.ts';
import { explainInPanel } from '../support/wording.ts';

export const unmetExpectation: Rule = {
  id: 'unmet-expectation',
  severity: 'warning',
  summary: 'Offline, a saved search does not return what it expects, or returns what it rejects.',
  why: 'The message gives the cause. It is a warning because the offline result is a prediction; `toolwright test` fails on it.',
  source: SOURCES.savedSearches,
  samples: {
    bad: withSearches({ query: 'shipment', expect: ['track_parcel'] }),
    good: withSearches({ query: 'parcel', expect: ['track_parcel'] }),
  },
  *checkWithIndex({ catalog, searches, searcher, report }): Generator<void> {
    for (const saved of searches) {
      const { search, expect, reject } = saved;
      if (!search || !(expect ?? reject) || namesIn(saved).some(({ name }) => !catalog.indexByName.has(name))) continue;
      yield* search.mode === 'bm25' ? searcher.indexInSteps() : [];
      yield;
      const returned = searcher.names(search);
      if (!Array.isArray(returned)) {
        if (returned.timedOut)
          report({ path: [...saved.path, 'pattern'], message: describeProblem(returned), isUnchecked: true });
        continue;
      }
      for (const { path, reason, name } of findMisses(searcher, search, saved, returned, 'offline')) {
        report({ path: [...saved.path, ...path], message: reason, followUp: explainInPanel(search, name) });
      }
    }
  },
};
