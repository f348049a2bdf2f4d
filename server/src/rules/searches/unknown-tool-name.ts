import { quote } from '../../prose.ts';
import type { Rule } from '../rule.ts';
import { renameFixes, unknownNames } from '../support/names.ts';
import { withSearches } from '../support/samples.ts';
import { SOURCES } from '../support/sources.ts';

export const unknownToolName: Rule = {
  id: 'unknown-tool-name',
  severity: 'error',
  summary: 'A saved search expects or rejects a tool that is not in the catalog.',
  why: 'It could never pass, or never fail. With a toolset in the catalog the name may be one of its tools, so nothing is reported.',
  source: SOURCES.savedSearches,
  samples: {
    bad: withSearches({ query: 'parcel', expect: ['trace_parcel'] }),
    good: withSearches({ query: 'parcel', expect: ['track_parcel'] }),
  },
  checkSearches({ searches, catalog, report }): void {
    if (!catalog) return;
    for (const saved of searches) {
      for (const { path, name } of unknownNames(catalog, saved))
        report({
          path,
          message: `The catalog has no tool named ${quote(name)}.`,
          fixes: () => renameFixes(catalog, path, name),
        });
    }
  },
};
