import { featureGapOn } from '../api/platforms.ts';
import type { Catalog } from '../model/catalog.ts';
import type { Entry } from '../model/entry.ts';

/** True unless the catalog has chosen regex search alone, or is sent where there is no tool search. */
export function mayBeSearchedByWords(catalog: Catalog): boolean {
  const { searchModes, envelope, platform, model, audience, isComplete } = catalog;
  if (searchModes.length > 0) return searchModes.includes('bm25');
  const gap = featureGapOn(platform, 'bm25', model);
  if (gap?.certain || model?.toolSearch === false || audience.dialect?.id === 'bedrock') return false;
  // A bare list may get its search tool later, but a request is sent as it stands.
  return !(envelope?.value.messages !== undefined && isComplete);
}

/** A file in another dialect has no flags, and is judged as if it were all deferred. */
export function isHiddenUntilFound(catalog: Catalog, entry: Entry): boolean {
  const { kind, name, loading } = entry;
  return kind === 'custom' && name !== undefined && (loading === 'deferred' || !catalog.hasFlagFor(entry));
}
