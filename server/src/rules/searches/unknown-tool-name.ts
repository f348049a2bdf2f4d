import type { Catalog } from '../../model/catalog.ts';
import { namesIn, type SavedSearch } from '../../search/saved/saved-search.ts';
import type { Path } from '../../shared/json.ts';
import { quote } from '../../shared/prose.ts';
import { renameFixes } from '../common-fixes.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { withSearches } from '../samples.ts';

export const unknownToolName: Rule = {
  id: 'unknown-tool-name',
  severity: 'error',
  summary: 'A saved search expects or rejects a tool that is not in the catalog.',
  why: 'It could never pass, or never fail. With a toolset in the catalog the name may be one of its tools, so nothing is reported.',
  evidence: EVIDENCE.savedSearches,
  fixability: 'unsafe',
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

/** The names in a saved search that are surely not in the catalog. */
function unknownNames(catalog: Catalog, saved: SavedSearch): { path: Path; name: string }[] {
  if (!catalog.showsAllNames) return [];
  return namesIn(saved).filter(({ name }) => catalog.surelyLacks(name));
}
