import { isTool, type Entry } from '../catalog/entry.ts';
import type { CatalogEdit } from '../edit/catalog-edit.ts';
import { canDefer, deferChanges, loadChanges, moveBreakpoints } from '../edit/deferral.ts';
import type { Refusal } from '../protocol.ts';
import type { Document } from './document.ts';
import { editOf, type FileEdit } from './file-edit.ts';

export function canToggle(entry: Entry, deferred: boolean): boolean {
  if (entry.loading === 'disabled') return false;
  return deferred ? entry.loading !== 'deferred' && canDefer(entry) : entry.loading !== 'loaded';
}

/** A breakpoint on a tool that is deferred here moves to the last one that stays loaded. */
export function setDeferred(document: Document, indexes: readonly number[], deferred: boolean): FileEdit | Refusal {
  const { entries } = document.source;
  const edits: CatalogEdit[] = indexes.map((entry) => ({
    entry,
    changes: deferred ? deferChanges(entries[entry]!) : loadChanges(entries[entry]!),
  }));
  const chosen = new Set(indexes);
  const target = entries.findLastIndex(
    (entry, index) => isTool(entry) && entry.loading === 'loaded' && !chosen.has(index),
  );
  return editOf(document, deferred && target >= 0 ? [...edits, ...moveBreakpoints(entries, indexes, target)] : edits);
}
