import type { Catalog } from '../../catalog/catalog.ts';
import type { Path } from '../../catalog/json.ts';
import { suggest } from '../../prose.ts';
import { namesIn, type SavedSearch } from '../../search/saved.ts';
import type { Fix } from '../rule.ts';
import { changeTo } from './shape-faults.ts';

export function renameFixes(catalog: Catalog, path: Path, name: string): Fix[] {
  const suggestion = suggest(name, [...catalog.indexByName.keys()]);
  return suggestion ? [changeTo(path, suggestion.text, false)] : [];
}

/** The names in a saved search that are surely not in the catalog. */
export function unknownNames(catalog: Catalog, saved: SavedSearch): { path: Path; name: string }[] {
  if (!catalog.isComplete && !catalog.source.isSingleTool) return [];
  return namesIn(saved).filter(({ name }) => catalog.surelyLacks(name));
}
