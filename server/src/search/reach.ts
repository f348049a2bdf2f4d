import type { Catalog } from '../model/catalog.ts';
import type { Entry } from '../model/entry.ts';

/** True unless the catalog has chosen regex search alone. */
export function mayBeSearchedByWords({ searchModes }: Catalog): boolean {
  return searchModes.length === 0 || searchModes.includes('bm25');
}

/** A file in another dialect has no flags, and is judged as if it were all deferred. */
export function isHiddenUntilFound(catalog: Catalog, entry: Entry): boolean {
  const { kind, name, loading } = entry;
  return kind === 'custom' && name !== undefined && (loading === 'deferred' || !catalog.hasFlagFor(entry));
}
